#include "engine/thread/stack_lock.h"

#include "engine/heap/heap.h"
#include "engine/memory_model/synchronization.h"

/* A frame's records are used in order. Those of its callers lie below them. */
static StackLock *next_record(StackLock *first)
{
    return machine.thread->locks >= first ? machine.thread->locks + 1 : first;
}

static void push(StackLock *lock, Object *object, MarkWord displaced)
{
    *lock = (StackLock){displaced, object, machine.thread->locks};
    machine.thread->locks = lock;
}

static bool is_on_top(const StackLock *first, const Object *object)
{
    return machine.thread->locks >= first && machine.thread->locks->object == object;
}

static void pop(void)
{
    machine.thread->locks = machine.thread->locks->previous;
}

/* These two return the cause for the event, or NULL if they could do nothing. */

static inline const char *enter_at_once(StackLock *lock, Object *object)
{
    if (mark_lock_bits(object->mark) == MARK_UNLOCKED) {
        push(lock, object, object->mark);
        object->mark = mark_displaced_to(lock, MARK_LIGHTWEIGHT);
        return "lightweight";
    }
    Monitor *monitor = monitor_of(object);
    if (monitor ? !monitor_try_acquire(monitor) : !lock_is_held(object))
        return NULL;
    push(lock, object, monitor ? DISPLACED_TO_MONITOR : DISPLACED_EARLIER);
    return monitor ? "monitor" : "recursive";
}

static inline const char *exit_at_once(const StackLock *first, Object *object)
{
    const StackLock *lock = machine.thread->locks;
    if (!is_on_top(first, object))
        return NULL;
    if (stack_lock_of(object) == lock) {
        object->mark = lock->displaced;
        pop();
        return "lightweight";
    }
    Monitor *monitor = monitor_of(object);
    if (monitor ? !monitor_try_release(monitor) : !lock_is_held(object))
        return NULL;
    pop();
    return monitor ? "monitor" : "recursive";
}

/* No other thread can see an object that is off the heap, so it is never locked. */
bool stack_lock_try_enter(StackLock *first, Object *object, uint64_t step)
{
    if (object_is_local(object))
        return true;
    if (event_is_wanted(EVENT_LOCK_ENTER) || !enter_at_once(next_record(first), object))
        return false;
    event_count_first_of(step);
    return true;
}

bool stack_lock_try_exit(StackLock *first, Object *object, uint64_t step)
{
    if (object_is_local(object))
        return true;
    if (event_is_wanted(EVENT_LOCK_EXIT) || !exit_at_once(first, object))
        return false;
    event_count_first_of(step);
    return true;
}

void stack_lock_enter(StackLock *first, Object *object)
{
    if (object_is_local(object))
        return;
    StackLock *lock = next_record(first);
    const char *cause = enter_at_once(lock, object);
    if (!cause) {
        Monitor *monitor = monitor_inflate(object, "contention");
        monitor_acquire(monitor);
        push(lock, monitor->object, DISPLACED_TO_MONITOR);
        cause = "monitor";
    } else if (memory_model.is_observed) {
        sync_lock(object);
    }
    RAISE_LOCK_EVENT(EVENT_LOCK_ENTER, lock->object, cause);
}

void stack_lock_exit(StackLock *first, Object *object)
{
    const char *cause = exit_at_once(first, object);
    if (cause) {
        if (memory_model.is_observed)
            sync_unlock(object);
        RAISE_LOCK_EVENT(EVENT_LOCK_EXIT, object, cause);
        return;
    }
    if (is_on_top(first, object))
        pop();
    monitor_exit(object);
}

void stack_locks_give_up(const Frame *frame)
{
    for (const StackLock *first = frame_block_locks(frame); machine.thread->locks >= first; pop())
        monitor_inflate(machine.thread->locks->object, "no frame");
}

Thread *lock_holder(const Object *object)
{
    if (!stack_lock_of(object))
        return monitor_of(object) ? monitor_of(object)->owner : NULL;
    if (stack_holds(machine.thread, stack_lock_of(object)))
        return machine.thread;
    FOR_EACH_THREAD(thread)
        if (stack_holds(thread, stack_lock_of(object)))
            return thread;
    return NULL;
}

uint32_t stack_lock_count(const Thread *thread, const Object *object)
{
    uint32_t count = 0;
    for (const StackLock *lock = thread->locks; lock; lock = lock->previous)
        count += heap_current(lock->object) == object;
    return count;
}

Method *locking_method(void)
{
    FOR_EACH_FRAME(frame, machine.thread)
        if (frame->method->owner->super && frame->method->name != SYMBOL("identityHashCode"))
            return frame->method;
    return NULL;
}
