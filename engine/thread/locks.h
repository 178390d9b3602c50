/* Who waits for whom. These only look. */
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
    OBSTACLE_MONITOR,
    OBSTACLE_LOCK,
    OBSTACLE_JOIN,        /* `object` is the thread that has to end */
    OBSTACLE_INITIALIZER, /* `object` is the mirror of the class being initialised */
} ObstacleKind;

/* What a thread waits for that one particular thread must provide. Otherwise `holder` is NULL. */
typedef struct {
    ObstacleKind kind;
    Object *object;
    Thread *holder;
} Obstacle;

Obstacle thread_obstacle(const Thread *thread);

/* As ThreadMXBean has it: whether monitors, and perhaps locks, lead round to the thread itself. */
bool thread_is_deadlocked(const Thread *thread, bool with_locks);
/* Whether obstacles of any kind do, and no timeout will break the cycle. */
bool thread_is_stuck(const Thread *thread);
