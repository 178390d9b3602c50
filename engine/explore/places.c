#include "engine/explore/places.h"

#include "engine/inspect/frames.h"
#include "engine/inspect/values.h"
#include "engine/natives/backtrace.h"

Arena places_arena;

/* `method` may be NULL. */
static ThreadPlace place_in(const Thread *thread, const Method *method, uint32_t pc)
{
    ThreadPlace place = {.thread = arena_adopt(&places_arena, inspect_thread_name(thread))};
    if (method) {
        char *source = inspect_source_path(method->owner) ?: class_dotted_name(method->owner);
        place.source = arena_adopt(&places_arena, source);
        place.line = MAX(method_line(method, pc), 0);
    }
    return place;
}

ThreadPlace place_of_thread(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->owner->is_user)
            return place_in(thread, frame->method, frame_pc(frame));
    return place_in(thread, NULL, 0);
}

ThreadPlace place_of_throw(const Object *throwable)
{
    uint32_t pc = 0;
    const Method *method = backtrace_own_frame(throwable, &pc);
    return place_in(machine.thread, method, pc);
}
