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
        return current(PEEK_REF(heap_current(thread->object), "parkBlocker"));
    bool at_monitor = thread->state == THREAD_BLOCKED || thread->state == THREAD_WAITING;
    return at_monitor && thread->monitor ? heap_current(thread->monitor->object) : NULL;
}

Object *lock_owner(const Object *object)
{
    for (const Class *class = object_class(object); class; class = class->super)
        if (class->name == SYMBOL("java/util/concurrent/locks/AbstractOwnableSynchronizer"))
            return current(PEEK_REF(object, "exclusiveOwnerThread"));
    return NULL;
}

static Thread *thread_of(const Object *object)
{
    return object ? thread_by_id((uint32_t)FIELD(int64_t, object, "eetop")) : NULL;
}

Thread *lock_owner_thread(const Object *object)
{
    return thread_of(lock_owner(object));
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

/* join() is a wait on the other thread's object. */
static bool is_joining(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->owner->super)
            return frame->method->owner->name == SYMBOL("java/lang/Thread") &&
                   frame->method->name == SYMBOL("join");
    return false;
}

WaitEdge thread_wait_edge(const Thread *thread)
{
    const Class *class = thread->awaited_class;
    if (class && thread->state == THREAD_IDLE)
        return (WaitEdge){WAIT_EDGE_INITIALIZER, class->mirror, class->initializer};
    if (thread->state == THREAD_BLOCKED || thread->state == THREAD_PARKED)
        return (WaitEdge){thread->state == THREAD_BLOCKED ? WAIT_EDGE_MONITOR : WAIT_EDGE_LOCK,
                          thread_awaited_object(thread), thread_awaited_owner(thread)};
    Object *object = thread_awaited_object(thread);
    if (object && is_joining(thread))
        return (WaitEdge){WAIT_EDGE_JOIN, object, thread_of(object)};
    return (WaitEdge){0};
}

static bool is_in_cycle(const Thread *thread, WaitEdgeKind last_kind, bool with_timeouts)
{
    /* A cycle cannot be longer than the list of threads. */
    const Thread *waiter = thread;
    FOR_EACH_THREAD(each) {
        WaitEdge edge = thread_wait_edge(waiter);
        if (!edge.holder || edge.kind > last_kind ||
            (waiter->deadline != NO_DEADLINE && !with_timeouts))
            return false;
        waiter = edge.holder;
        if (waiter == thread)
            return true;
    }
    return false;
}

bool thread_is_deadlocked(const Thread *thread, bool with_locks)
{
    return is_in_cycle(thread, with_locks ? WAIT_EDGE_LOCK : WAIT_EDGE_MONITOR, true);
}

bool thread_is_stuck(const Thread *thread)
{
    return is_in_cycle(thread, WAIT_EDGE_INITIALIZER, false);
}
