#include "engine/classfile/instruction.h"

/* A switch's operands start at a multiple of four. */
static uint32_t switch_operands(uint32_t pc)
{
    return (pc + 4) & ~3U;
}

static void decode_switch(const uint8_t *code, Instruction *instruction)
{
    uint32_t at = switch_operands(instruction->pc);
    instruction->target = instruction->pc + read_u4(code + at);
    if (instruction->opcode == OP_TABLESWITCH) {
        instruction->value = (int32_t)(read_u4(code + at + 8) - read_u4(code + at + 4) + 1);
        instruction->next = at + 12 + 4 * instruction->value;
    } else {
        instruction->value = (int32_t)read_u4(code + at + 4);
        instruction->next = at + 8 + 8 * instruction->value;
    }
}

static void decode_wide(const uint8_t *operands, Instruction *instruction)
{
    instruction->opcode = instruction->general = operands[0];
    instruction->index = read_u2(operands + 1);
    instruction->next = instruction->pc + 4;
    if (instruction->opcode == OP_IINC) {
        instruction->value = (int16_t)read_u2(operands + 3);
        instruction->next += 2;
    }
}

Instruction instruction_decode_varying(const uint8_t *code, uint32_t pc)
{
    Instruction instruction = {.opcode = code[pc], .general = code[pc], .pc = pc};
    if (code[pc] == OP_WIDE)
        decode_wide(code + pc + 1, &instruction);
    else
        decode_switch(code, &instruction);
    return instruction;
}

uint32_t instruction_switch_case(const uint8_t *code, const Instruction *instruction,
                                 int32_t number, int32_t *key)
{
    const uint8_t *operands = code + switch_operands(instruction->pc);
    bool table = instruction->opcode == OP_TABLESWITCH;
    if (key)
        *key =
            (int32_t)(table ? read_u4(operands + 4) + number : read_u4(operands + 8 + 8 * number));
    return instruction->pc + read_u4(operands + 12 + (table ? 4 : 8) * number);
}

/* Where a switch ends, or 0 if its header is cut short or makes no sense. */
static int64_t checked_switch_end(const uint8_t *code, uint32_t code_length, uint32_t pc)
{
    int64_t at = switch_operands(pc);
    bool table = code[pc] == OP_TABLESWITCH;
    if (at + (table ? 12 : 8) > code_length)
        return 0;
    int64_t first = (int32_t)read_u4(code + at + 4);
    if (!table)
        return first < 0 ? 0 : at + 8 + 8 * first;
    int64_t last = (int32_t)read_u4(code + at + 8);
    return first > last ? 0 : at + 12 + 4 * (last - first + 1);
}

uint32_t instruction_checked_length(const uint8_t *code, uint32_t code_length, uint32_t pc)
{
    const OpcodeInfo *info = &opcode_info[code[pc]];
    int64_t end = pc + info->length;
    if (info->flags & OPCODE_SWITCHES) {
        end = checked_switch_end(code, code_length, pc);
    } else if (code[pc] == OP_WIDE && pc + 1 < code_length) {
        uint8_t widened = opcode_info[code[pc + 1]].format;
        end = widened == FORMAT_IINC ? pc + 6 : widened == FORMAT_LOCAL ? pc + 4 : 0;
    }
    return end > pc && end <= code_length ? (uint32_t)(end - pc) : 0;
}
