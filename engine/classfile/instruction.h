/* Reading bytecode. Everything that walks instructions decodes them here. */
#pragma once

#include "engine/classfile/classfile.h"
#include "engine/classfile/opcodes.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t opcode;  /* as written; for `wide`, the opcode that it widens */
    uint8_t general; /* the general form: iload for iload_2, sipush for bipush and iconst_1, ldc
                        for ldc_w and ldc2_w, goto for goto_w, jsr for jsr_w; otherwise `opcode` */
    uint16_t index;  /* a local slot, also when the opcode implies it, or a constant */
    int32_t value;   /* an immediate: of an iconst, lconst, fconst, dconst, push or iinc; newarray's
                        type; multianewarray's dimensions; the number of a switch's cases */
    uint32_t pc;
    uint32_t next;   /* the pc after it */
    uint32_t target; /* of a branch; a switch's default */
} Instruction;

/* Decodes a switch or `wide`, the instructions whose length varies. */
Instruction instruction_decode_varying(const uint8_t *code, uint32_t pc);

/* The code must be well formed: verified, or the JDK's own. This is inline because
 * translation, and so start-up, calls it for every instruction. */
G_ALWAYS_INLINE static inline Instruction instruction_decode(const uint8_t *code, uint32_t pc)
{
    const OpcodeInfo *info = &opcode_info[code[pc]];
    const uint8_t *operands = code + pc + 1;
    Instruction instruction = {
        .opcode = code[pc], .general = info->general, .pc = pc, .next = pc + info->length};
    switch ((OperandFormat)info->format) {
    case FORMAT_NONE:
        if (info->family == FAMILY_CONSTANT)
            instruction.value = (int32_t)info->implied;
        else
            instruction.index = (uint8_t)info->implied;
        break;
    case FORMAT_BYTE:
    case FORMAT_ARRAY_TYPE:
        instruction.value = (int32_t)(int8_t)operands[0];
        break;
    case FORMAT_SHORT:
        instruction.value = (int16_t)read_u2(operands);
        break;
    case FORMAT_IINC:
        instruction.value = (int32_t)(int8_t)operands[1];
        /* fall through */
    case FORMAT_LOCAL:
    case FORMAT_CONSTANT_BYTE:
        instruction.index = operands[0];
        break;
    case FORMAT_DIMENSIONS:
    case FORMAT_INTERFACE_CALL:
        instruction.value = operands[2];
        /* fall through */
    case FORMAT_CONSTANT:
    case FORMAT_DYNAMIC_CALL:
        instruction.index = read_u2(operands);
        break;
    case FORMAT_BRANCH:
        instruction.target = pc + (int16_t)read_u2(operands);
        break;
    case FORMAT_BRANCH_WIDE:
        instruction.target = pc + read_u4(operands);
        break;
    case FORMAT_TABLE_SWITCH:
    case FORMAT_LOOKUP_SWITCH:
    case FORMAT_WIDE:
        return instruction_decode_varying(code, pc);
    }
    return instruction;
}

/* For walks that need no operands: just the `opcode`, or just the `next`, of a decoding. */
static inline uint8_t instruction_opcode(const uint8_t *code, uint32_t pc)
{
    return code[pc] == OP_WIDE ? code[pc + 1] : code[pc];
}

static inline uint32_t instruction_next(const uint8_t *code, uint32_t pc)
{
    uint8_t length = opcode_info[code[pc]].length;
    return length ? pc + length : instruction_decode_varying(code, pc).next;
}

/* Case `number` of a tableswitch or lookupswitch, in ascending order of key. Returns its target. */
uint32_t instruction_switch_case(const uint8_t *code, const Instruction *instruction,
                                 int32_t number, int32_t *key);

/* The length of the instruction at `pc` in code that nobody has checked, or 0 if it is no
 * instruction or runs past the end. When it is not 0, the instruction may be decoded. */
uint32_t instruction_checked_length(const uint8_t *code, uint32_t code_length, uint32_t pc);

/* Where a branch or switch may go: its target, and then each case. */
static inline int instruction_target_count(const Instruction *instruction)
{
    uint8_t flags = opcode_info[instruction->opcode].flags;
    return flags & OPCODE_SWITCHES ? instruction->value + 1 : (flags & OPCODE_JUMPS) != 0;
}

static inline uint32_t instruction_target(const uint8_t *code, const Instruction *instruction,
                                          int number)
{
    return number ? instruction_switch_case(code, instruction, number - 1, NULL)
                  : instruction->target;
}
