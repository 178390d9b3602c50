/* x86-64 instructions, encoded by Zydis:
 *
 *     ASM(ADD, reg(RAX, 4), at(RSI, 16, 4));      add eax, dword [rsi+16]
 *
 * The engine is not position independent, so each of its variables has a 32-bit address. */
#pragma once

#include <Zydis/Zydis.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15, NO_REGISTER,
       RIP };
/* clang-format on */

typedef enum {
    OPERAND_NONE,
    OPERAND_REGISTER,
    OPERAND_FLOAT_REGISTER,
    OPERAND_MEMORY,
    OPERAND_IMMEDIATE,
} OperandType;

typedef struct {
    uint8_t type, size;
    uint8_t base; /* or the register itself */
    uint8_t index, scale;
    uint8_t unused[3];
    int64_t value; /* a displacement, or an immediate */
} Operand;

typedef uint32_t CodeLabel;

typedef struct {
    GByteArray *bytes;
    GArray *labels; /* their offsets */
    GArray *jumps;
    struct Memo *memos;
} Assembler;

static inline Operand reg(int number, int size)
{
    return (Operand){OPERAND_REGISTER, size, number, .value = 0};
}

static inline Operand xmm(int number)
{
    return (Operand){OPERAND_FLOAT_REGISTER, 8, number, .value = 0};
}

static inline Operand indexed(int base, int index, int scale, int64_t offset, int size)
{
    return (Operand){OPERAND_MEMORY, size, base, index, scale, .value = offset};
}

static inline Operand at(int base, int64_t offset, int size)
{
    return indexed(base, NO_REGISTER, 0, offset, size);
}

static inline Operand global(const void *address, int size)
{
    return at(NO_REGISTER, (intptr_t)address, size);
}

static inline Operand imm(int64_t value)
{
    return (Operand){OPERAND_IMMEDIATE, .value = value};
}

static inline Operand resized(Operand operand, int size)
{
    operand.size = size;
    return operand;
}

static inline Operand displaced(Operand memory, int64_t offset, int size)
{
    memory.value += offset;
    return resized(memory, size);
}

Assembler assembler_new(bool is_in_background);
/* Settles the jumps, and returns the bytes. */
GByteArray *assembler_finish(Assembler *assembler);

enum {
    MAX_OPERANDS = 3
};

void assemble(Assembler *assembler, ZydisMnemonic mnemonic, const Operand operands[MAX_OPERANDS]);
/* Always ten bytes, so that the size of code does not depend on where the host put things. */
void assemble_address(Assembler *assembler, int number, const void *address);

CodeLabel label_new(Assembler *assembler);
void label_place(Assembler *assembler, CodeLabel label);
/* With a 32-bit distance, however near the label is. */
void assemble_jump(Assembler *assembler, ZydisMnemonic mnemonic, CodeLabel label);
void assemble_label_address(Assembler *assembler, int number, CodeLabel label);
