#include "engine/debug_agent/implicit_breakpoints.h"

#include "engine/heap/heap.h"
#include "engine/inspect/events.h"
#include "engine/interpreter/interpreter.h"

static struct {
    int64_t id;
    bool is_new; /* the latest throw is the first of an exception that nothing will catch */
} uncaught;

/* A `finally` stores the exception, does its work and throws it again, unless the work leaves. */
static bool always_throws_again(const MethodInfo *method, uint32_t handler)
{
    Instruction store = instruction_decode(method->code, handler);
    Instruction previous = store;
    uint32_t furthest = handler;
    while (store.general == OP_ASTORE && previous.next < method->code_length) {
        Instruction next = instruction_decode(method->code, previous.next);
        if (next.opcode == OP_ATHROW && previous.general == OP_ALOAD &&
            previous.index == store.index)
            return furthest <= previous.pc;
        if (opcode_info[next.opcode].family == FAMILY_RETURN)
            break;
        for (int i = 0; i < instruction_target_count(&next); i++) {
            uint32_t target = instruction_target(method->code, &next, i);
            furthest = target < handler ? UINT32_MAX : MAX(furthest, target);
        }
        previous = next;
    }
    return false;
}

/* Besides its catcher, an exception may be swallowed by a `finally`. And C code that it passes, as
 * in a class initialiser or reflection, may wrap it in another, which any handler may then catch.
 */
static bool may_be_stopped(const Thread *thread)
{
    bool wrapped = false;
    for (const Frame *frame = thread->frame; frame < thread->stack_end;
         frame = frame_below(thread, frame)) {
        wrapped |= !frame->method;
        for (int i = 0; frame->method && i < frame->method->info->handler_count; i++) {
            const Handler *handler = &frame->method->info->handlers[i];
            if (frame_pc(frame) < handler->start || frame_pc(frame) >= handler->end)
                continue;
            if (handler->catch_type ? wrapped
                                    : !always_throws_again(frame->method->info, handler->handler))
                return true;
        }
    }
    return false;
}

void implicit_breakpoints_on_throw(const Event *event)
{
    const Thread *thread = machine.thread;
    int64_t id = object_id(event->object);
    uncaught.is_new = id != uncaught.id && !interpreter_find_catcher(thread, event->object) &&
                      !may_be_stopped(thread) && inspect_has_own_frame(thread);
    uncaught.id = uncaught.is_new ? id : uncaught.id;
}

StopReason implicit_breakpoint_reason(const Event *event)
{
    if (event->kind == EVENT_EXCEPTION_THROW)
        return uncaught.is_new ? REASON_EXCEPTION : REASON_NONE;
    if (event->kind == EVENT_GC_EXHAUSTED)
        return REASON_OUT_OF_MEMORY;
    return event->kind == EVENT_THREAD_DEADLOCK ? REASON_DEADLOCK : REASON_NONE;
}
