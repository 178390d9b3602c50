/* Ops that report to the memory model. They are only emitted while memory_model.is_observed, next
 * to the op that does the work, and have its operands. One that comes before its op reports only if
 * that op is sure to succeed. Otherwise both run again, from the slow path.
 *
 * `op->steps` is what the budget has been charged for the bytecodes after this one. */
#include "engine/heap/arrays.h"
#include "engine/interpreter/code.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/spin_loops.h"
#include "engine/memory_model/accesses.h"
#include "engine/memory_model/final_fields.h"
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

static inline Access access_by(const Op *op, int64_t budget, const Frame *frame)
{
    return (Access){step_limit - budget - op->steps, machine.thread->id, frame->method->id, op->pc};
}

/* NULL for null, and for an object in the system space or off the heap. */
static inline Shadow *program_shadow(const Object *object)
{
    return in_program_heap(object) ? shadow_find(object) : NULL;
}

static inline Object *field_holder(const Op *op, const Slot *slots)
{
    const Field *field = op->pointer;
    return field->access & ACC_STATIC ? field->owner->mirror : slots[op->a].ref;
}

G_GNUC_NO_INLINE static OP(observe_get)
{
    Object *holder = field_holder(op, slots);
    if (!holder || awaits_load_barrier(holder, op->pointer))
        NEXT;
    make_exact(op, budget, frame);
    if (report_read(holder, op->pointer, op->class_id >> ROLE_BITS, op->class_id % (1 << ROLE_BITS),
                    &slots[op->result]))
        RUN(op + 2);
    NEXT;
}

G_GNUC_NO_INLINE static OP(observe_put)
{
    Object *holder = field_holder(op, slots);
    make_exact(op, budget, frame);
    if (holder)
        report_write(holder, op->pointer, op->class_id >> ROLE_BITS,
                     op->class_id % (1 << ROLE_BITS), slots[op->b]);
    NEXT;
}

/* For ROLE_PROGRAM. */
#define QUICK_FIELD_OP(name, shadow, writes, otherwise)                                     \
    static OP(name)                                                                         \
    {                                                                                       \
        if (access_quickly(shadow, op->class_id >> ROLE_BITS, access_by(op, budget, frame), \
                           writes))                                                         \
            NEXT;                                                                           \
        return otherwise(OP_ARGUMENTS);                                                     \
    }

static inline Shadow *statics_shadow(const Op *op)
{
    const ClassShadow *class = class_shadows[((const Field *)op->pointer)->owner->id];
    return class ? class->statics : NULL;
}

QUICK_FIELD_OP(observe_get_static, statics_shadow(op), false, observe_get)
QUICK_FIELD_OP(observe_put_static, statics_shadow(op), true, observe_put)
QUICK_FIELD_OP(observe_get_field, program_shadow(slots[op->a].ref), false, observe_get)
QUICK_FIELD_OP(observe_put_field, program_shadow(slots[op->a].ref), true, observe_put)

static OP(observe_get_final)
{
    const Shadow *shadow = program_shadow(slots[op->a].ref);
    if (G_UNLIKELY(shadow && shadow->publication.step))
        final_fields_note_read(slots[op->a].ref);
    NEXT;
}

static OpHandler field_observer(AccessRole role, uint8_t opcode)
{
    static const OpHandler programs[] = {observe_get_static, observe_put_static, observe_get_field,
                                         observe_put_field};
    bool writes = opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD;
    switch (role) {
    case ROLE_NONE:
        return observe_nothing;
    case ROLE_PROGRAM:
        return programs[opcode - OP_GETSTATIC];
    case ROLE_FINAL:
        return writes ? observe_nothing : observe_get_final;
    case ROLE_LIBRARY:
        return writes ? observe_put : observe_nothing;
    default:
        return writes ? observe_put : observe_get;
    }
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
    Field *field = constant_of(op, frame->method)->field;
    AccessRole role = field_role(frame->method, field);
    Op *linked = (Op *)op;
    linked->handler = field_observer(role, frame->method->info->code[op->pc]);
    linked->pointer = field;
    linked->class_id = field_cell_index(field) << ROLE_BITS | role;
    RUN(op);
}

/* For elements, `op->class_id` is the role. */

G_GNUC_NO_INLINE static OP(observe_load)
{
    Object *array = slots[op->a].ref;
    if (object_class(array)->element_kind == 'L' &&
        heap_load_is_slow(element_slot(array, slots[op->b].i)))
        NEXT;
    make_exact(op, budget, frame);
    if (report_read(array, NULL, slots[op->b].i, op->class_id, &slots[op->result]))
        RUN(op + 2);
    NEXT;
}

G_GNUC_NO_INLINE static OP(observe_store)
{
    Object *array = slots[op->a].ref;
    make_exact(op, budget, frame);
    if (object_class(array)->element_kind != 'L' || array_accepts(array, slots[op->result].ref))
        report_write(array, NULL, slots[op->b].i, op->class_id, slots[op->result]);
    NEXT;
}

/* Whether nothing more is to be done for the access. */
static inline __attribute__((always_inline)) bool observe_element_quickly(OP_PARAMETERS,
                                                                          bool writes)
{
    const Object *array = slots[op->a].ref;
    uint32_t index = slots[op->b].i;
    if (!array || index >= (uint32_t)array->length)
        return true;
    if (op->class_id == ROLE_LIBRARY)
        return !mark_is_own_array(array->mark) && !shadow_find(array);
    return op->class_id == ROLE_PROGRAM &&
           access_quickly(program_shadow(array), index, access_by(op, budget, frame), writes);
}

OP(op_observe_load)
{
    if (observe_element_quickly(OP_ARGUMENTS, false))
        NEXT;
    return observe_load(OP_ARGUMENTS);
}

OP(op_observe_store)
{
    if (observe_element_quickly(OP_ARGUMENTS, true))
        NEXT;
    return observe_store(OP_ARGUMENTS);
}

OP(op_observe_reference_store)
{
    const Object *array = slots[op->a].ref, *value = slots[op->result].ref;
    if (!array || (uint32_t)slots[op->b].i >= (uint32_t)array->length)
        NEXT;
    bool surely_fits = !value || object_class(value) == object_class(array)->component;
    bool may_be_quick = surely_fits && op->class_id == ROLE_PROGRAM;
    return may_be_quick ? op_observe_store(OP_ARGUMENTS) : observe_store(OP_ARGUMENTS);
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

/* A round that has just been made in one piece shows what the others will do. But until the method
 * counts as compiled, each round adds to its profile. */
OP(op_skip_rounds)
{
    static const Op *previous;
    uint64_t step = step_limit - budget - op->steps, rounds = 0;
    if (op == previous && step == memory_model.spun_at + op->class_id &&
        (!tiers.is_on || frame_is_compiled(frame)))
        rounds = (uint64_t)budget / op->class_id;
    /* The last round is left, so that its reads are noted at their true steps. */
    rounds -= rounds > 0;
    budget -= (int64_t)(rounds * op->class_id);
    if (op->value.i)
        slots[op->a] = int_slot((int32_t)(slots[op->a].i + rounds * op->value.i));
    previous = op;
    memory_model.spun_at = step + rounds * op->class_id;
    NEXT;
}
