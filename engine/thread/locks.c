#include "engine/thread/locks.h"

#include "engine/heap/heap.h"
#include "engine/thread/scheduler.h"

/* A query may come in the middle of a collection. */
static Object *current(Object *object)
{
    return object ? heap_current(object) : NULL;
}

Object *thread_awaited_object(const Thread *thread)
{
    if (thread->state == THREAD_PARKED)
        return current(REF(heap_current(thread->object), "parkBlocker"));
    bool at_monitor = thread->state == THREAD_BLOCKED || thread->state == THREAD_WAITING;
    return at_monitor && thread->monitor ? heap_current(thread->monitor->object) : NULL;
}

Object *lock_owner(const Object *object)
{
    for (const Class *class = object_class(object); class; class = class->super)
        if (class->name == SYMBOL("java/util/concurrent/locks/AbstractOwnableSynchronizer"))
            return current(REF(object, "exclusiveOwnerThread"));
    return NULL;
}

Thread *lock_owner_thread(const Object *object)
{
    const Object *owner = lock_owner(object);
    return owner ? thread_by_id((uint32_t)FIELD(int64_t, owner, "eetop")) : NULL;
}

Thread *thread_awaited_owner(const Thread *thread)
{
    const Object *awaited = thread_awaited_object(thread);
    if (!awaited)
        return NULL;
    if (thread->state != THREAD_PARKED)
        return thread->monitor->owner;
    return lock_owner_thread(awaited);
}

bool thread_is_deadlocked(const Thread *thread, bool with_locks)
{
    /* A cycle cannot be longer than the list of threads. */
    const Thread *waiter = thread;
    FOR_EACH_THREAD(each) {
        if (waiter->state != THREAD_BLOCKED && !(with_locks && waiter->state == THREAD_PARKED))
            return false;
        waiter = thread_awaited_owner(waiter);
        if (!waiter || waiter == thread)
            return waiter == thread;
    }
    return false;
}

bool thread_is_stuck(const Thread *thread)
{
    if (!thread_is_deadlocked(thread, true))
        return false;
    const Thread *waiter = thread;
    do {
        if (waiter->deadline != NO_DEADLINE)
            return false;
        waiter = thread_awaited_owner(waiter);
    } while (waiter != thread);
    return true;
}
