/* Reading bytecode. Everything that walks instructions decodes them here. */
#pragma once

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

/* The code must be well formed: verified, or the JDK's own. */
Instruction instruction_decode(const uint8_t *code, uint32_t pc);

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
