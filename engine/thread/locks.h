/* The wait-for graph: which thread waits for which. A cycle in it is a deadlock. These functions
 * change nothing, so queries may call them. */
#pragma once

#include "engine/model/machine.h"

/* The object whose monitor the thread wants or waits in, or the one that it is parked for. */
Object *thread_awaited_object(const Thread *thread);
/* The thread that holds that monitor or java.util.concurrent lock, or NULL. */
Thread *thread_awaited_owner(const Thread *thread);
/* The java.lang.Thread that holds an object, if that is a java.util.concurrent lock. */
Object *lock_owner(const Object *object);
/* The same as a thread, if it is still alive. */
Thread *lock_owner_thread(const Object *object);

typedef enum {
    WAIT_EDGE_MONITOR,
    WAIT_EDGE_LOCK,
    WAIT_EDGE_JOIN,        /* `object` is the thread that has to end */
    WAIT_EDGE_INITIALIZER, /* `object` is the mirror of the class being initialised */
} WaitEdgeKind;

/* An edge of the graph: what a thread waits for, and the one thread that can provide it. `holder`
 * is NULL if there is no such thread. */
typedef struct {
    WaitEdgeKind kind;
    Object *object;
    Thread *holder;
} WaitEdge;

WaitEdge thread_wait_edge(const Thread *thread);

/* As ThreadMXBean has it: whether monitors, and perhaps locks, lead round to the thread itself. */
bool thread_is_deadlocked(const Thread *thread, bool with_locks);
/* Whether edges of any kind do, and no timeout will break the cycle. */
bool thread_is_stuck(const Thread *thread);
