/* Ops that call and return. A call's arguments start at slot a; its result takes their place. */
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"
#include "engine/loader/resolution.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/thread/stack_lock.h"

static inline Exit enter(const Method *method, Slot *slots, int64_t budget, Frame *frame)
{
    budget -= method->entry_steps;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(0, slots, budget, frame);
    RUN(method->entry);
}

OP(op_enter)
{
    return enter(frame->method, slots, budget, frame);
}

static inline Exit call(OP_PARAMETERS, Method *method)
{
    Slot *args = slots + op->a;
    REQUIRE(frame_fits(frame - 1, args, method));
    frame->op = op;
    frame--;
    frame->method = method;
    frame->slots = args;
    return enter(method, args, budget, frame);
}

OP(op_call_static)
{
    return call(OP_ARGUMENTS, op->pointer);
}

OP(op_call_direct)
{
    REQUIRE(slots[op->a].ref);
    return call(OP_ARGUMENTS, op->pointer);
}

OP(op_call_virtual)
{
    const Object *receiver = slots[op->a].ref;
    REQUIRE(receiver);
    Method *method = object_class(receiver)->vtable[op->number];
    REQUIRE(!(method->access & ACC_ABSTRACT));
    return call(OP_ARGUMENTS, method);
}

G_GNUC_NO_INLINE static OP(call_interface_selecting)
{
    Method *method = selection_make(op->number | slots[op->a].ref->class_id);
    REQUIRE(method);
    return call(OP_ARGUMENTS, method);
}

OP(op_call_interface)
{
    const Object *receiver = slots[op->a].ref;
    REQUIRE(receiver);
    uint64_t key = op->number | receiver->class_id;
    const Selection *selection = &selections[selection_index(key)];
    if (G_UNLIKELY(selection->key != key))
        return call_interface_selecting(OP_ARGUMENTS);
    return call(OP_ARGUMENTS, selection->method);
}

/* Whether the call adds nothing to the profile. `op->class_id` is the last class that did not. */
G_GNUC_NO_INLINE static OP(call_checking_receiver)
{
    const Profile *profile = frame->method->profile;
    const Site *site = profile->sites ? profile->sites[op->pc] : NULL;
    uint32_t class_id = slots[op->a].ref->class_id;
    REQUIRE(!profile->speculates || (site && site_expects(site, class_id)));
    ((Op *)op)->class_id = class_id;
    bool is_virtual = op->handler == op_call_virtual_profiled;
    OpHandler plain = is_virtual ? op_call_virtual : op_call_interface;
    if (!profile->speculates || site->receiver_count > MAX_RECEIVERS)
        ((Op *)op)->handler = plain;
    return plain(OP_ARGUMENTS);
}

/* While nothing overrides the method there is nothing to look up, and nothing to learn. */
OP(op_call_not_overridden)
{
    const Method *method = op->pointer;
    if (G_LIKELY(!method->is_overridden))
        return op_call_direct(OP_ARGUMENTS);
    ((Op *)op)->handler = op_call_virtual_profiled;
    ((Op *)op)->number = method->vtable_index;
    return op_call_virtual_profiled(OP_ARGUMENTS);
}

OP(op_call_virtual_profiled)
{
    const Object *receiver = slots[op->a].ref;
    REQUIRE(receiver);
    if (G_UNLIKELY(receiver->class_id != op->class_id))
        return call_checking_receiver(OP_ARGUMENTS);
    return op_call_virtual(OP_ARGUMENTS);
}

OP(op_call_interface_profiled)
{
    const Object *receiver = slots[op->a].ref;
    REQUIRE(receiver);
    if (G_UNLIKELY(receiver->class_id != op->class_id))
        return call_checking_receiver(OP_ARGUMENTS);
    return op_call_interface(OP_ARGUMENTS);
}

/* `op->b` tells whether there is a receiver. */
OP(op_call_site)
{
    const CallSite *site = op->pointer;
    REQUIRE(!op->b || slots[op->a].ref);
    if (site->appendix)
        slots[op->a + site->adapter->argument_slots - 1].ref = heap_load(site->appendix);
    return call(OP_ARGUMENTS, site->adapter);
}

static inline Exit resume_caller(int64_t budget, Frame *frame)
{
    frame++;
    const Op *op = frame->op;
    Slot *slots = frame->slots;
    budget -= op->steps;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(op->result, slots, budget, frame);
    NEXT;
}

/* A void method returns its slot 0, which nobody reads. */
OP(op_return)
{
    slots[0] = slots[op->a];
    return resume_caller(budget, frame);
}

OP(op_resume_caller)
{
    return resume_caller(budget, frame);
}

OP(op_return_boolean)
{
    slots[0] = int_slot(slots[op->a].i & 1);
    return resume_caller(budget, frame);
}

/* `op->pointer` is the op that does the rest. */
OP(op_return_synchronized)
{
    REQUIRE(stack_lock_try_exit(frame_locks(frame), *frame_lock(frame), step_limit - budget));
    return ((OpHandler)op->pointer)(OP_ARGUMENTS);
}

static OP(finish)
{
    budget_close(budget, frame);
    return EXIT_FINISHED;
}

const Op boundary_call[2] = {{.steps = 0}, {.handler = finish}};

/* For a method that is not translated yet, or that is guarded. */
static OP(enter_checked)
{
    Method *method = frame->method;
    frame_settle(frame);
    budget_close(budget, frame);
    if (method_is_guarded(method))
        frame_guard(frame);

    const Code *code = method_code(method);
    if (tiers.is_on)
        return op_enter_counted(op, slots, budget_open(), frame);
    budget = budget_open() - code->places[0].steps_ahead;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(0, slots, budget, frame);
    RUN(code->ops);
}

static OP(enter_native)
{
    Method *method = frame->method;
    frame_settle(frame);
    budget_close(budget, frame);
    bool is_guarded = method_is_guarded(method);
    if (G_UNLIKELY(is_guarded))
        frame_guard(frame);
    if (G_UNLIKELY(!method->native) && !method_bind(method))
        return EXIT_THROWN;

    Slot result = method->native(slots);
    if (G_UNLIKELY(exception_pending()))
        return EXIT_THROWN;
    if (G_UNLIKELY(is_guarded)) {
        /* Every frame has a spare slot. Taking the address of `result` would spoil the tail call.
         */
        *frame_operands(frame) = result;
        frame_unguard(frame, frame_operands(frame));
        if (exception_pending())
            return EXIT_THROWN;
    }
    slots[0] = result;
    return resume_caller(budget_open(), frame);
}

/* The frame becomes its target's, with the same arguments; a trailing MemberName drops out. */
static OP(enter_intrinsic)
{
    frame_settle(frame);
    budget_close(budget, frame);
    Method *target = intrinsic_target(frame);
    if (G_UNLIKELY(!target))
        return EXIT_THROWN;
    if (G_UNLIKELY(!frame_fits(frame, slots, target))) {
        throw_stack_overflow();
        return EXIT_THROWN;
    }
    frame->method = target;
    return op_enter(op, slots, budget_open(), frame);
}

const Op entry_checked = {.handler = enter_checked};
const Op entry_native = {.handler = enter_native};
const Op entry_intrinsic = {.handler = enter_intrinsic};
