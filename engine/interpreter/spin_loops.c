#include "engine/interpreter/spin_loops.h"

#include "engine/interpreter/code.h"

/* Whether it gives the same result in every round, and changes nothing. */
static bool is_invariant(const Instruction *instruction, const SpinLoop *loop)
{
    switch (opcode_info[instruction->opcode].family) {
    case FAMILY_LOAD:
        return loop->increment == 0 || instruction->index != loop->counter;
    case FAMILY_CONSTANT:
    case FAMILY_COMPARISON:
        return true;
    default:
        return instruction->opcode == OP_GETSTATIC || instruction->opcode == OP_GETFIELD ||
               instruction->opcode == OP_IALOAD || instruction->opcode == OP_BALOAD;
    }
}

bool spin_loop_at(const Method *method, uint32_t pc, SpinLoop *loop)
{
    const uint8_t *code = method->info->code;
    Instruction last = instruction_decode(code, pc);
    *loop = (SpinLoop){.steps = 1};
    if (last.general == OP_IINC) {
        *loop = (SpinLoop){2, last.index, last.value};
        last = instruction_decode(code, last.next);
    }
    if (last.general != OP_GOTO || last.target >= pc || is_watched(method, pc) ||
        is_watched(method, last.pc))
        return false;

    /* The condition is straight-line code, and one branch that leaves the loop. */
    for (uint32_t at = last.target; !is_watched(method, at); loop->steps++) {
        Instruction instruction = instruction_decode(code, at);
        at = instruction.next;
        if (at >= pc) {
            loop->steps++;
            return at == pc && opcode_info[instruction.opcode].family == FAMILY_BRANCH &&
                   instruction_target_count(&instruction) == 1 &&
                   (opcode_info[instruction.opcode].flags & OPCODE_CONTINUES) &&
                   instruction.general != OP_JSR && instruction.target > last.pc;
        }
        if (!is_invariant(&instruction, loop))
            break;
    }
    return false;
}
