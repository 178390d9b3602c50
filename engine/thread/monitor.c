#include "engine/thread/monitor.h"

#include "engine/memory_model/synchronization.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_roots.h"
#include "engine/model/upcalls_threads.h"
#include "engine/thread/scheduler.h"

/* Record 0 stands for "none". */
static Monitor monitors[MAX_MONITOR_INDEX + 1];
static uint32_t monitor_count = 1, first_free;

Monitor *monitor_of(const Object *object)
{
    uint32_t index = mark_monitor(object->mark);
    return index ? &monitors[index] : NULL;
}

bool monitor_is_held(const Object *object)
{
    const Monitor *monitor = monitor_of(object);
    return monitor && monitor->owner == machine.thread;
}

static Monitor *attach(Object *object)
{
    uint32_t index = first_free;
    if (index)
        first_free = monitors[index].next_free;
    else if (monitor_count < G_N_ELEMENTS(monitors))
        index = monitor_count++;
    else
        machine_fail("more than %d objects are locked at once", MAX_MONITOR_INDEX);
    object->mark = mark_with_monitor(object->mark, index);
    monitors[index].object = object;
    return &monitors[index];
}

static void detach(Monitor *monitor)
{
    monitor->object->mark = mark_with_monitor(monitor->object->mark, 0);
    monitor->object = NULL;
    monitor->next_free = first_free;
    first_free = monitor - monitors;
}

/* The first queued thread only gets to try again. Handing it the monitor would force a switch at
 * every later entry by the thread that is running. */
static void release(Monitor *monitor)
{
    monitor->owner = NULL;
    monitor->entries = 0;
    Thread *next = monitor->entering.head ? g_queue_pop_head(&monitor->entering) : NULL;
    if (!monitor->entering.head && !monitor->waiting.head)
        detach(monitor);
    if (next) {
        next->monitor = NULL;
        thread_wake(next);
    }
}

/* No other thread can see an object that is off the heap, so it is never locked. */
bool monitor_try_enter(Object *object)
{
    if (object_is_local(object))
        return true;
    Monitor *monitor = monitor_of(object);
    if (!monitor)
        monitor = attach(object);
    else if (monitor->owner && monitor->owner != machine.thread)
        return false;
    monitor->owner = machine.thread;
    monitor->entries++;
    return true;
}

bool monitor_try_exit(Object *object)
{
    Monitor *monitor = monitor_of(object);
    if (!monitor || monitor->owner != machine.thread || monitor->entering.head)
        return object_is_local(object);
    if (--monitor->entries == 0)
        release(monitor);
    return true;
}

void monitor_enter(Object *object)
{
    KEEP(object);
    while (!monitor_try_enter(object)) {
        machine.thread->monitor = monitor_of(object);
        g_queue_push_tail(&machine.thread->monitor->entering, machine.thread);
        thread_block(THREAD_BLOCKED, NO_DEADLINE);
    }
    if (memory_model.is_observed)
        sync_lock(object);
}

static Monitor *owned_monitor(const Object *object)
{
    if (monitor_is_held(object))
        return monitor_of(object);
    throw_new("java/lang/IllegalMonitorStateException", "current thread is not owner");
    return NULL;
}

bool monitor_exit(Object *object)
{
    if (object_is_local(object))
        return true;
    Monitor *monitor = owned_monitor(object);
    if (monitor && memory_model.is_observed)
        sync_unlock(object);
    if (monitor && --monitor->entries == 0)
        release(monitor);
    return monitor != NULL;
}

bool monitor_wait(Object *object, int64_t deadline)
{
    Thread *thread = machine.thread;
    thread->was_notified = false;
    Monitor *monitor = owned_monitor(object);
    if (!monitor || java_thread_is_interrupted(thread))
        return monitor != NULL;

    KEEP(object);
    if (memory_model.is_observed)
        sync_unlock(object);
    uint32_t entries = monitor->entries;
    thread->monitor = monitor;
    g_queue_push_tail(&monitor->waiting, thread);
    release(monitor);
    thread_block(THREAD_WAITING, deadline);

    /* After a timeout or an interrupt, nobody has taken it out of the wait set. */
    if (thread->monitor) {
        g_queue_remove(&monitor->waiting, thread);
        thread->monitor = NULL;
    }
    monitor_enter(object);
    monitor_of(object)->entries = entries;
    return true;
}

bool monitor_notify(Object *object, bool all)
{
    Monitor *monitor = owned_monitor(object);
    if (!monitor)
        return false;
    for (GList *link = monitor->waiting.head, *next; link; link = next) {
        Thread *thread = link->data;
        next = link->next;
        /* One that is leaving anyway must not swallow the notification. */
        if (thread->state != THREAD_WAITING)
            continue;
        g_queue_unlink(&monitor->waiting, link);
        g_queue_push_tail_link(&monitor->entering, link);
        thread->was_notified = true;
        thread_change_wait(thread, THREAD_BLOCKED);
        if (!all)
            break;
    }
    return true;
}

void monitors_visit(RootVisitor visit, void *data)
{
    for (uint32_t i = 1; i < monitor_count; i++)
        if (monitors[i].object)
            visit(any_root_slot(&monitors[i].object),
                  &(Root){.kind = ROOT_MONITOR, .thread = monitors[i].owner}, data);
}
