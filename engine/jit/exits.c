/* Leaving machine code: from registers to the frames that the interpreter would have had. */
#include "engine/heap/locals.h"
#include "engine/interpreter/code.h"
#include "engine/jit/compiler.h"

uint64_t machine_code_exits;

static Slot read_value(const ExitValue *value, const Slot *slots)
{
    const Slot *const storages[] = {
        [IN_NOTHING] = &value->constant,
        [IN_REGISTER] = scratch.registers,
        [IN_SLOT] = slots,
        [IN_FLOAT_REGISTER] = scratch.float_registers,
        [IN_SPILL] = scratch.spills,
        [IN_CONSTANT] = &value->constant,
    };
    Slot slot = storages[value->location.storage][value->location.index];
    if (value->is_compressed)
        slot.bits <<= COMPRESSION_SHIFT;
    return value->kind == 'I' || value->kind == 'F' ? int_slot(slot.i) : slot;
}

/* All are read before any is written, since one slot's value may still be in another. */
static void write_slots(const ExitValue *values, uint32_t count, Slot *slots, const Frame *frame)
{
    Slot read[count + 1];
    for (uint32_t i = 0; i < count; i++)
        read[i] = read_value(&values[i], slots);
    for (uint32_t i = 0; i < count; i++) {
        const ExitValue *value = &values[i];
        Slot *slot = &slots[value->slot];
        if (!value->site)
            *slot = read[i];
        else if (!value->field)
            slot->ref = local_object_new(value->site, frame - value->depth);
        else if (value->field->kind == 'L')
            heap_slot_set(field_slot(slot->ref, value->field->offset), read[i].ref);
        else
            value_store_primitive(object_at(slot->ref, value->field->offset), value->field->kind,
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

/* Apart, so that its caller can end in a tail call. */
G_GNUC_NO_INLINE static Frame *take_exit(const MachineCode *code, const ExitPoint *exit,
                                         Slot *slots, Frame *frame)
{
    write_slots((const ExitValue *)code->exit_values->data + exit->first_value, exit->value_count,
                slots, frame);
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
        return op_leave_after_call(OP_ARGUMENTS);
    NEXT;
}
