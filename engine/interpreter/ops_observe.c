/* Ops that report to the memory model. They are only emitted while memory_model.is_observed, next
 * to the op that does the work, and have its operands. One that comes before its op reports only if
 * that op is sure to succeed. Otherwise both run again, from the slow path.
 *
 * `op->steps` is what the budget has been charged for the bytecodes after this one. */
#include "engine/heap/arrays.h"
#include "engine/interpreter/code.h"
#include "engine/memory_model/accesses.h"
#include "engine/memory_model/synchronization.h"

/* A field's op keeps its role and the index of its cell in `op->class_id`. */
enum {
    ROLE_BITS = 3
};

static inline void make_exact(const Op *op, int64_t budget, Frame *frame)
{
    frame->op = NULL;
    frame->pc = op->pc;
    budget_close(budget + op->steps, frame);
}

/* These are not inlined, since passing the address of a local would spoil the tail calls. */

G_GNUC_NO_INLINE static bool report_read(Object *holder, const Field *field, uint32_t index,
                                         AccessRole role, Slot *result)
{
    return access_read(&(Variable){holder, field, index}, role, result);
}

G_GNUC_NO_INLINE static void report_write(Object *holder, const Field *field, uint32_t index,
                                          AccessRole role, Slot value)
{
    access_write(&(Variable){holder, field, index}, role, value);
}

static OP(observe_nothing)
{
    NEXT;
}

static inline bool awaits_load_barrier(const Object *holder, const Field *field)
{
    return field->kind == 'L' &&
           heap_load_is_slow(field->address ?: field_slot(holder, field->offset));
}

static inline Exit observe_field(OP_PARAMETERS, Object *holder, bool writes)
{
    if (!holder || (!writes && awaits_load_barrier(holder, op->pointer)))
        NEXT;
    make_exact(op, budget, frame);
    uint32_t index = op->class_id >> ROLE_BITS;
    AccessRole role = op->class_id % (1 << ROLE_BITS);
    if (writes)
        report_write(holder, op->pointer, index, role, slots[op->b]);
    else if (report_read(holder, op->pointer, index, role, &slots[op->result]))
        RUN(op + 2);
    NEXT;
}

static OP(observe_get_field)
{
    return observe_field(OP_ARGUMENTS, slots[op->a].ref, false);
}

static OP(observe_put_field)
{
    return observe_field(OP_ARGUMENTS, slots[op->a].ref, true);
}

static OP(observe_get_static)
{
    return observe_field(OP_ARGUMENTS, ((const Field *)op->pointer)->owner->mirror, false);
}

static OP(observe_put_static)
{
    return observe_field(OP_ARGUMENTS, ((const Field *)op->pointer)->owner->mirror, true);
}

static const Resolved *constant_of(const Op *op, const Method *method)
{
    const uint8_t *code = method->info->code + op->pc;
    return &method->owner->resolved[code[1] << 8 | code[2]];
}

OP(op_observe_field)
{
    if (op[1].handler == op_unlinked && !op_quicken((Op *)op + 1, frame->method, false))
        NEXT;
    static const OpHandler handlers[] = {observe_get_static, observe_put_static, observe_get_field,
                                         observe_put_field};
    uint8_t opcode = frame->method->info->code[op->pc];
    Field *field = constant_of(op, frame->method)->field;
    AccessRole role = field_role(frame->method, field);
    Op *linked = (Op *)op;
    linked->handler = role == ROLE_NONE ? observe_nothing : handlers[opcode - OP_GETSTATIC];
    linked->pointer = field;
    linked->class_id = field_cell_index(field) << ROLE_BITS | role;
    RUN(op);
}

/* `op->class_id` is the role. */
OP(op_observe_load)
{
    Object *array = slots[op->a].ref;
    uint32_t index = slots[op->b].i;
    if (!array || index >= (uint32_t)array->length ||
        (object_class(array)->element_kind == 'L' && heap_load_is_slow(element_slot(array, index))))
        NEXT;
    make_exact(op, budget, frame);
    if (report_read(array, NULL, index, op->class_id, &slots[op->result]))
        RUN(op + 2);
    NEXT;
}

OP(op_observe_store)
{
    Object *array = slots[op->a].ref;
    uint32_t index = slots[op->b].i;
    if (!array || index >= (uint32_t)array->length ||
        (object_class(array)->element_kind == 'L' && !array_accepts(array, slots[op->result].ref)))
        NEXT;
    make_exact(op, budget, frame);
    report_write(array, NULL, index, op->class_id, slots[op->result]);
    NEXT;
}

/* Comes first for an instruction that needs a class to be initialised. If it has yet to be, the
 * slow path sees to it. `op->pointer` is the class, once it is known. */
OP(op_observe_class_use)
{
    if (!op->pointer) {
        const Resolved *constant = constant_of(op, frame->method);
        if (!constant->any)
            NEXT;
        Class *class =
            frame->method->info->code[op->pc] == OP_NEW ? constant->class : constant->field->owner;
        ((Op *)op)->pointer = class;
        if (!sync_class_matters(class))
            ((Op *)op)->handler = observe_nothing;
    }
    make_exact(op, budget, frame);
    sync_class_used(op->pointer);
    NEXT;
}

OP(op_observe_call_static)
{
    frame->op = op;
    budget_close(budget, frame);
    sync_class_used(((const Method *)op->pointer)->owner);
    return op_call_static(OP_ARGUMENTS);
}

/* These two come after their op. */

OP(op_observe_lock)
{
    make_exact(op, budget, frame);
    sync_lock(slots[op->a].ref);
    NEXT;
}

OP(op_observe_unlock)
{
    make_exact(op, budget, frame);
    sync_unlock(slots[op->a].ref);
    NEXT;
}

OP(op_leave_if_preempted)
{
    if (G_UNLIKELY(scheduler_slice_end < step_limit))
        return op_leave(OP_ARGUMENTS);
    NEXT;
}
