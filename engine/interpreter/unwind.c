/* Finding the handler for an exception (JVMS 2.10). */
#include "engine/heap/heap.h"
#include "engine/interpreter/interpreter.h"
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/step.h"
#include "engine/loader/resolution.h"
#include "engine/model/roots.h"

static bool covers(const Handler *handler, const Frame *frame)
{
    return handler->start <= frame_pc(frame) && frame_pc(frame) < handler->end;
}

/* If the handler's class cannot be loaded, that error replaces the exception. */
static bool catches_pending(const Handler *handler, Class *from)
{
    if (!handler->catch_type)
        return true;
    Object *exception = exception_take();
    KEEP(exception);
    const Class *class = resolve_class(from, handler->catch_type);
    if (class)
        machine.thread->exception = exception;
    return class && class_is_subtype(object_class(exception), class);
}

static const Handler *find_handler(const Frame *frame)
{
    const MethodInfo *info = frame->method->info;
    for (const Handler *handler = info->handlers; handler < info->handlers + info->handler_count;
         handler++)
        if (covers(handler, frame) && catches_pending(handler, frame->method->owner))
            return handler;
    return NULL;
}

#define RAISE_ABOUT(kind, exception, frame)                              \
    RAISE(kind, .object = (exception), .class = object_class(exception), \
          .method = (frame)->method, .thread = machine.thread)

bool unwind(void)
{
    Thread *thread = machine.thread;
    /* One that C code merely passes on has been announced already. */
    if (thread->escaping != object_id(thread->exception))
        RAISE_ABOUT(EVENT_EXCEPTION_THROW, thread->exception, thread->frame);
    thread->escaping = 0;
    if (tiers.is_on && thread->frame->method && thread->frame->method->info->code)
        profile_note_exception(thread->frame);

    for (Frame *frame = thread->frame; frame->method;
         frame = thread->frame = frame_below(thread, frame)) {
        const Handler *handler = find_handler(frame);
        if (handler) {
            frame->op = NULL;
            frame->pc = handler->handler;
            frame_operands(frame)->ref = exception_take();
            RAISE_ABOUT(EVENT_EXCEPTION_CATCH, frame_operands(frame)->ref, frame);
            return true;
        }
        RAISE_ABOUT(EVENT_EXCEPTION_UNWIND, thread->exception, frame);
        if (method_is_guarded(frame->method))
            frame_unguard(frame, NULL);
    }
    thread->escaping = object_id(thread->exception);
    return false;
}

/* By name, since the handler's constant may not be resolved, and looking must not resolve it. */
static bool is_named_superclass(const Class *class, Symbol name)
{
    while (class && class->name != name)
        class = class->super;
    return class != NULL;
}

Frame *interpreter_find_catcher(const Thread *thread, const Object *exception)
{
    FOR_EACH_FRAME(frame, thread) {
        const MethodInfo *info = frame->method->info;
        for (int i = 0; i < info->handler_count; i++) {
            const Handler *handler = &info->handlers[i];
            if (handler->catch_type && covers(handler, frame) &&
                is_named_superclass(
                    object_class(exception),
                    frame->method->owner->file->constants[handler->catch_type].text))
                return frame;
        }
    }
    return NULL;
}
