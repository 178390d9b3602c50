/* Verification by type inference (JVMS 4.10.2), for files from before stack maps: follow every
 * path, merge the types where paths meet, and go round again until nothing changes. As in flow.c,
 * a subroutine is followed once for each caller. */
#include "engine/classfile/subroutines.h"
#include "engine/verifier/checker.h"

static bool same_callers(const TypeState *a, const TypeState *b)
{
    for (uint32_t i = 0; i < a->size; i++)
        if ((a->types[i].tag == TYPE_RETURN_ADDRESS || b->types[i].tag == TYPE_RETURN_ADDRESS) &&
            !type_equals(a->types[i], b->types[i]))
            return false;
    return true;
}

static void forget_return_addresses(Checker *checker, TypeState *state)
{
    count_work(checker, checker->method->max_locals);
    for (uint32_t i = 0; i < checker->method->max_locals; i++)
        if (state->types[i].tag == TYPE_RETURN_ADDRESS)
            state->types[i] = plain_type(TYPE_TOP);
}

/* The present types, as they are once control has passed to `pc`. */
static const TypeState *arriving_at(Checker *checker, uint32_t pc)
{
    if (!checker->in_subroutine || checker->in_subroutine[pc])
        return checker->now;
    memcpy(checker->spare, checker->now, sizeof(TypeState) + checker->now->size * sizeof(Type));
    forget_return_addresses(checker, checker->spare);
    return checker->spare;
}

static bool merge_into(Checker *checker, TypeState *known, const TypeState *now)
{
    bool changed = now->this_uninitialized && !known->this_uninitialized;
    known->this_uninitialized |= now->this_uninitialized;
    for (uint32_t i = 0; i < now->size; i++) {
        Type merged = type_merge(checker, known->types[i], now->types[i]);
        if (merged.tag == TYPE_TOP && i >= checker->method->max_locals)
            reject_type(checker, i, known->types[i], "Mismatched stack types");
        changed |= !type_equals(merged, known->types[i]);
        known->types[i] = merged;
    }
    return changed;
}

static void merge(Checker *checker, uint32_t pc, Edge edge)
{
    if (pc == checker->method->code_length)
        reject(checker, "Falling off the end of the code");
    TypeState *known = checker->states[pc];
    if (known && known->size != checker->now->size)
        reject(checker, "Inconsistent stack height %u != %u",
               checker->now->size - checker->method->max_locals,
               known->size - checker->method->max_locals);
    const TypeState *arriving = arriving_at(checker, pc);
    for (; known; known = known->other) {
        count_work(checker, known->size);
        if (same_callers(known, arriving))
            break;
    }
    if (!known) {
        known = type_state_copy(checker, arriving, arriving->size);
        known->pc = pc;
        known->other = checker->states[pc];
        checker->states[pc] = known;
    } else if (!merge_into(checker, known, arriving) || known->is_pending) {
        return;
    }
    known->is_pending = true;
    g_ptr_array_add(checker->pending, known);
}

static void follow(Checker *checker, const TypeState *start)
{
    type_state_restore(checker, start);
    uint32_t pc = start->pc;
    do {
        Instruction instruction = instruction_decode(checker->method->code, pc);
        count_work(checker, 1);
        if (instruction.general == OP_JSR && !checker->in_subroutine[pc])
            forget_return_addresses(checker, checker->now);
        check_instruction(checker, &instruction);
        if (instruction.general == OP_JSR ||
            !(opcode_info[instruction.opcode].flags & OPCODE_CONTINUES))
            return;
        pc = instruction.next;
    } while (pc < checker->method->code_length && !checker->is_target[pc]);
    merge(checker, pc, EDGE_FALLS);
}

void infer_types(Checker *checker)
{
    const MethodInfo *method = checker->method;
    checker->reach = merge;
    for (int i = 0; i < method->handler_count; i++)
        checker->is_target[method->handlers[i].handler] = true;
    for (uint32_t pc = 0; pc < method->code_length;) {
        Instruction instruction = instruction_decode(method->code, pc);
        check_operands(checker, &instruction);
        for (int i = 0; i < instruction_target_count(&instruction); i++) {
            uint32_t target = instruction_target(method->code, &instruction, i);
            if (!starts_instruction(checker, target))
                reject(checker, "Illegal target of jump or branch");
            checker->is_target[target] = true;
        }
        pc = instruction.next;
    }
    count_work(checker, (size_t)method->handler_count * method->code_length);
    checker->in_subroutine = subroutine_interiors(method);
    g_ptr_array_add(checker->allocations, checker->in_subroutine);
    checker->spare =
        type_state_copy(checker, checker->now, method->max_locals + method->max_stack + 1);
    merge(checker, 0, EDGE_FALLS);
    while (checker->pending->len) {
        TypeState *start = g_ptr_array_steal_index(checker->pending, checker->pending->len - 1);
        start->is_pending = false;
        follow(checker, start);
    }
}
