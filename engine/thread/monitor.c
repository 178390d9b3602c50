#include "engine/thread/monitor.h"

#include "engine/heap/heap.h"
#include "engine/memory_model/synchronization.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_roots.h"
#include "engine/model/upcalls_threads.h"
#include "engine/thread/scheduler.h"
#include "engine/thread/stack_lock.h"

enum {
    FEWEST_TO_DEFLATE = 1024, /* without waiting for a collection */
};

static GPtrArray *monitors;
static guint deflation_threshold = FEWEST_TO_DEFLATE;

const GPtrArray *monitors_inflated(void)
{
    if (!monitors)
        monitors = g_ptr_array_new();
    return monitors;
}

static bool is_idle(const Monitor *monitor)
{
    return !monitor->owner && monitor->contenders == 0;
}

/* The owner's records stay where they are, but the header that one of them kept has left it. */
static void take_over_stack_lock(Monitor *monitor, StackLock *holding)
{
    monitor->owner = lock_holder(monitor->object);
    monitor->entries = stack_lock_count(monitor->owner, monitor->object);
    holding->displaced = DISPLACED_TO_MONITOR;
}

Monitor *monitor_inflate(Object *object, const char *cause)
{
    static uint64_t count;
    if (monitor_of(object))
        return monitor_of(object);
    if (monitors_inflated()->len >= deflation_threshold)
        monitors_deflate_idle("too many");
    Method *method = locking_method();
    Monitor *monitor = g_new(Monitor, 1);
    *monitor = (Monitor){.header = mark_header(object->mark),
                         .object = object,
                         .number = ++count,
                         .cause = cause,
                         .is_own = method && method->owner->is_user};
    if (stack_lock_of(object))
        take_over_stack_lock(monitor, stack_lock_of(object));
    object->mark = mark_displaced_to(monitor, MARK_HEAVYWEIGHT);
    g_ptr_array_add(monitors, monitor);
    RAISE_LOCK_EVENT(EVENT_LOCK_INFLATE, object, cause);
    return monitor;
}

/* A query may come at each event, so the list never holds a monitor that has been freed. */
void monitors_deflate_idle(const char *cause)
{
    for (guint i = monitors_inflated()->len; i-- > 0;) {
        if (!is_idle(monitors->pdata[i]))
            continue;
        g_autofree Monitor *monitor = g_ptr_array_steal_index_fast(monitors, i);
        Object *object = heap_current(monitor->object);
        object->mark = monitor->header;
        RAISE(EVENT_LOCK_DEFLATE, .object = object, .cause = cause,
              .facts = {{FACT(own), .number = monitor->is_own}});
    }
    deflation_threshold = MAX(2 * monitors->len, FEWEST_TO_DEFLATE);
}

void monitor_acquire(Monitor *monitor)
{
    monitor->contenders++;
    while (!monitor_try_acquire(monitor)) {
        machine.thread->monitor = monitor;
        g_queue_push_tail(&monitor->entering, machine.thread);
        thread_block(THREAD_BLOCKED, NO_DEADLINE);
    }
    monitor->contenders--;
    if (memory_model.is_observed)
        sync_lock(monitor->object);
}

bool monitor_may_admit(const Thread *thread)
{
    return thread->state == THREAD_BLOCKED && thread->monitor && !thread->monitor->owner;
}

void monitor_admit(Thread *thread)
{
    g_queue_remove(&thread->monitor->entering, thread);
    thread->monitor = NULL;
    thread_wake(thread);
}

/* The first queued thread only gets to try again. Handing it the monitor would force a switch at
 * every later entry by the thread that is running. */
static void release(Monitor *monitor)
{
    monitor->owner = NULL;
    monitor->entries = 0;
    if (monitor->entering.head)
        monitor_admit(monitor->entering.head->data);
}

/* No other thread can see an object that is off the heap, so it is never locked. */
void monitor_enter(Object *object)
{
    if (object_is_local(object))
        return;
    Monitor *monitor = monitor_inflate(object, "no frame");
    monitor_acquire(monitor);
    RAISE_LOCK_EVENT(EVENT_LOCK_ENTER, monitor->object, "monitor");
}

static bool check_owner(const Object *object)
{
    if (lock_is_held(object))
        return true;
    throw_new("java/lang/IllegalMonitorStateException", "current thread is not owner");
    return false;
}

bool monitor_exit(Object *object)
{
    if (object_is_local(object))
        return true;
    if (!check_owner(object))
        return false;
    Monitor *monitor = monitor_inflate(object, "no frame");
    if (memory_model.is_observed)
        sync_unlock(object);
    if (--monitor->entries == 0)
        release(monitor);
    RAISE_LOCK_EVENT(EVENT_LOCK_EXIT, object, "monitor");
    return true;
}

bool monitor_wait(Object *object, int64_t deadline)
{
    Thread *thread = machine.thread;
    thread->was_notified = false;
    if (!check_owner(object))
        return false;
    Monitor *monitor = monitor_inflate(object, "wait");
    if (java_thread_is_interrupted(thread))
        return true;

    if (memory_model.is_observed)
        sync_unlock(object);
    uint32_t entries = monitor->entries;
    thread->monitor = monitor;
    g_queue_push_tail(&monitor->waiting, thread);
    monitor->contenders++;
    release(monitor);
    thread_block(THREAD_WAITING, deadline);
    monitor->contenders--;

    /* After a timeout or an interrupt, nobody has taken it out of the wait set. */
    if (thread->monitor) {
        g_queue_remove(&monitor->waiting, thread);
        thread->monitor = NULL;
    }
    monitor_acquire(monitor);
    monitor->entries = entries;
    return true;
}

/* Nobody can be waiting for an object that has no monitor. */
bool monitor_notify(Object *object, bool all)
{
    if (!check_owner(object))
        return false;
    Monitor *monitor = monitor_of(object);
    for (GList *link = monitor ? monitor->waiting.head : NULL, *next; link; link = next) {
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

void monitors_release_held(void)
{
    for (guint i = 0; i < monitors_inflated()->len; i++) {
        Monitor *monitor = monitors->pdata[i];
        if (monitor->owner == machine.thread) {
            monitor->entries = 1;
            monitor_exit(monitor->object);
        }
    }
}

void monitors_held_without_frame(const Thread *thread, GPtrArray *objects)
{
    for (guint i = 0; i < monitors_inflated()->len; i++) {
        const Monitor *monitor = monitors->pdata[i];
        if (monitor->owner == thread && !stack_lock_count(thread, heap_current(monitor->object)))
            g_ptr_array_add(objects, heap_current(monitor->object));
    }
}

/* An idle monitor is no root. It is deflated before any collection can move or free its object. */
void monitors_visit(RootVisitor visit, void *data)
{
    FOR_EACH_THREAD(thread)
        for (StackLock *lock = thread->locks; lock; lock = lock->previous)
            visit(any_root_slot(&lock->object), &(Root){.kind = ROOT_MONITOR, .thread = thread},
                  data);
    for (guint i = 0; i < monitors_inflated()->len; i++) {
        Monitor *monitor = monitors->pdata[i];
        if (!is_idle(monitor))
            visit(any_root_slot(&monitor->object),
                  &(Root){.kind = ROOT_MONITOR, .thread = monitor->owner}, data);
    }
}
