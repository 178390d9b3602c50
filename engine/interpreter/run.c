/* The loop around the ops: it lets the scheduler and the observer have their turn between
 * bytecodes, and chooses between running ops and taking one step on the slow path. */
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/speed.h"
#include "engine/interpreter/step.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/thread/stack_lock.h"

static void poll_safepoint(const Frame *frame)
{
    do {
        if (machine.steps >= scheduler_slice_end)
            scheduler_preempt();
        if (machine.steps >= observer.stop_at)
            observer.reached();
        if (machine.steps < scheduler_slice_end && is_watched(frame->method, frame->pc))
            observer.arrived();
    } while (machine.steps >= scheduler_slice_end);
}

/* This belongs to the bytecode that has just ended, so it comes before anybody else's turn. */
static void update_profile(Frame *frame)
{
    if (machine.steps >= next_profile_timer)
        profile_run_timers();
    if (method_profile(frame->method)->blocks[frame->pc] == COVERAGE_NO_BLOCK)
        return;
    profile_note_block(frame);
    code_remove_probe(method_code(frame->method), frame->pc);
}

static Exit proceed(Frame *frame)
{
    if (machine.steps >= next_speed_sample)
        speed_take_sample();
    if (tiers.is_on)
        update_profile(frame);
    poll_safepoint(frame);
    if (throw_if_stopped()) {
        stack_locks_give_up(frame);
        return EXIT_THROWN;
    }
    const Code *code = method_code(frame->method);
    const Place *place = &code->places[frame->pc];
    int64_t budget = budget_open() - place->steps_ahead;
    if (budget < 0 || place->op == NO_OP)
        return step(frame);
    const Op *op = &code->ops[place->op];
    return ops_run(op, frame->slots, budget, frame);
}

static void run_to_boundary(void)
{
    for (Exit exit = enter_pushed_frame(); exit != EXIT_FINISHED;) {
        if (exit == EXIT_THROWN && !unwind())
            return;
        Frame *frame = machine.thread->frame;
        exit = exit == EXIT_SLOW_PATH ? step(frame) : proceed(frame);
    }
}

Slot java_call(Method *method, const Slot *args)
{
    Thread *thread = machine.thread;
    Frame *outer = thread->frame;
    const Frame *caller = frame_at_or_below(thread, outer);
    Slot *slots = caller ? caller->slots + caller->method->frame_slots : thread->stack_start;
    if (!thread_has_native_stack() || !frame_fits(outer - 2, slots, method)) {
        throw_stack_overflow();
        return NO_VALUE;
    }

    for (int i = 0; i < method->argument_slots; i++)
        slots[i] = args[i];
    outer[-1] = (Frame){.op = boundary_call};
    outer[-2] = (Frame){.method = method, .slots = slots};
    thread->frame = outer - 2;
    thread->upcall_depth++;
    run_to_boundary();
    thread->upcall_depth--;
    thread->frame = outer;
    return exception_pending() ? NO_VALUE : slots[0];
}
