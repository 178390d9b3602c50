/* Leaving machine code: from registers to the frames that the interpreter would have had. */
#include "engine/heap/locals.h"
#include "engine/interpreter/code.h"
#include "engine/jit/compiler.h"

uint64_t machine_code_exits;

static Slot read_value(const ExitValue *value, const ExitDetail *detail, const Slot *slots)
{
    const Slot *const storages[] = {
        [IN_REGISTER] = scratch.registers,
        [IN_SLOT] = slots,
        [IN_FLOAT_REGISTER] = scratch.float_registers,
        [IN_SPILL] = scratch.spills,
        [IN_CONSTANT] = NULL,
    };
    const Slot *storage = storages[value->location.storage];
    if (!storage)
        return value->has_detail ? detail->constant : (Slot){.bits = value->location.index};
    Slot slot = storage[value->location.index];
    if (value->is_compressed)
        slot.bits <<= COMPRESSION_SHIFT;
    return value->kind == 'I' || value->kind == 'F' ? int_slot(slot.i) : slot;
}

/* All are read before any is written, since one slot's value may still be in another. */
static void write_slots(const MachineCode *code, const ExitPoint *exit, Slot *slots,
                        const Frame *frame)
{
    const ExitValue *values = &g_array_index(code->exit_values, ExitValue, exit->first_value);
    const ExitDetail *details = &g_array_index(code->exit_details, ExitDetail, exit->first_detail);
    Slot read[exit->value_count + 1];
    for (uint32_t i = 0, next = 0; i < exit->value_count; next += values[i++].has_detail)
        read[i] = read_value(&values[i], &details[next], slots);
    for (uint32_t i = 0; i < exit->value_count; i++) {
        const ExitDetail *detail = values[i].has_detail ? details++ : NULL;
        Slot *slot = &slots[values[i].slot];
        if (!detail || !detail->site)
            *slot = read[i];
        else if (!detail->field)
            slot->ref = local_object_new(detail->site, frame - detail->depth);
        else if (detail->field->kind == 'L')
            heap_slot_set(field_slot(slot->ref, detail->field->offset), read[i].ref);
        else
            value_store_primitive(object_at(slot->ref, detail->field->offset), detail->field->kind,
                                  read[i]);
    }
}

static void write_frames(const Scope *innermost, uint32_t pc, Slot *slots, Frame *frame)
{
    const Op *call = NULL;
    for (const Scope *scope = innermost; scope; scope = scope->caller) {
        frame[-scope->depth] = (Frame){
            scope->method,      slots + scope->base, call, pc, .saved = frame[-scope->depth].saved,
            .is_compiled = true};
        if (scope->caller)
            call = method_call_op(scope->caller->method, scope->call_pc);
    }
}

void jit_write_inlined_frames(Frame *innermost)
{
    const MachineCode *code = innermost->op->pointer;
    const Scope *scope = code->dependencies->scopes->pdata[innermost->op->scope];
    Slot *slots = innermost[scope->depth].slots;
    for (Frame *frame = innermost; scope->caller; frame++, scope = scope->caller) {
        frame->method = scope->method;
        frame->slots = slots + scope->base;
        frame->is_compiled = true;
        frame[1].op = inlined_call_op(code, scope);
    }
}

/* Apart, so that its caller can end in a tail call. */
G_GNUC_NO_INLINE static Frame *take_exit(const MachineCode *code, const ExitPoint *exit,
                                         Slot *slots, Frame *frame)
{
    write_slots(code, exit, slots, frame);
    write_frames(exit->scope, exit->pc, slots, frame);
    machine.thread->frame = frame - exit->scope->depth;
    machine_code_exits++;
    return machine.thread->frame;
}

OP(op_leave_machine_code)
{
    const MachineCode *code = (const MachineCode *)op;
    const ExitPoint *exit = &g_array_index(code->exits, ExitPoint, scratch.exit);
    bool is_at_loop = exit->reason == LEAVE_OUTER_LOOP;
    budget += exit->refund;
    frame = take_exit(code, exit, slots, frame);
    if (is_at_loop)
        return op_resume_loop(frame->pc, slots, budget, frame);
    budget_close(budget, frame);
    return EXIT_BETWEEN;
}

OP(op_return_to_interpreter)
{
    op = method_call_op(frame->method, op[-1].pc);
    budget -= op->steps;
    if (budget < 0)
        return op_leave_at(op->result, slots, budget, frame);
    NEXT;
}
