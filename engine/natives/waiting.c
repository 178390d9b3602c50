#include "engine/natives/waiting.h"

#include "engine/model/fields.h"

Object *thread_awaited_object(const Thread *thread)
{
    if (thread->state == THREAD_PARKED)
        return REF(thread->object, "parkBlocker");
    bool at_monitor = thread->state == THREAD_BLOCKED || thread->state == THREAD_WAITING;
    return at_monitor && thread->monitor ? thread->monitor->object : NULL;
}

Object *lock_owner(const Object *object)
{
    for (const Class *class = object_class(object); class; class = class->super)
        if (class->name == SYMBOL("java/util/concurrent/locks/AbstractOwnableSynchronizer"))
            return REF(object, "exclusiveOwnerThread");
    return NULL;
}

Thread *thread_awaited_owner(const Thread *thread)
{
    const Object *awaited = thread_awaited_object(thread);
    if (!awaited)
        return NULL;
    if (thread->state != THREAD_PARKED)
        return thread->monitor->owner;
    const Object *owner = lock_owner(awaited);
    FOR_EACH_THREAD(each)
        if (owner && each->object == owner)
            return each;
    return NULL;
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
