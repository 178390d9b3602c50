#include "engine/interpreter/frame_monitors.h"

#include "engine/model/roots.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/thread/stack_lock.h"

typedef struct {
    const Frame *frame;
    Object **object; /* a handle */
} HeldMonitor;

/* Of all threads, the newest first. */
static GSList *held_monitors;

void frame_enter_monitor(const Frame *frame, Object *object)
{
    if (!frame->method->has_unpaired_monitors) {
        stack_lock_enter(frame_block_locks(frame), object);
        return;
    }
    HeldMonitor held = {frame, handle_new(object, HANDLE_STRONG)};
    held_monitors = g_slist_prepend(held_monitors, g_memdup2(&held, sizeof held));
    monitor_enter(object);
}

/* Exits the frame's newest entry of this monitor, or of any if `object` is NULL. */
static bool exit_held_monitor(const Frame *frame, const Object *object)
{
    for (GSList *link = held_monitors; link; link = link->next) {
        HeldMonitor *held = link->data;
        if (held->frame != frame || (object && *held->object != object))
            continue;
        held_monitors = g_slist_delete_link(held_monitors, link);
        monitor_exit(*held->object);
        handle_free(held->object);
        g_free(held);
        return true;
    }
    return false;
}

static void throw_unpaired(void)
{
    throw_new("java/lang/IllegalMonitorStateException", NULL);
}

void frame_exit_monitor(const Frame *frame, Object *object)
{
    if (!frame->method->has_unpaired_monitors)
        stack_lock_exit(frame_block_locks(frame), object);
    else if (!exit_held_monitor(frame, object))
        throw_unpaired();
    if (exception_pending())
        stack_locks_give_up(frame);
}

void frame_release_monitors(const Frame *frame)
{
    bool held_any = false;
    while (exit_held_monitor(frame, NULL))
        held_any = true;
    if (held_any)
        throw_unpaired();
}
