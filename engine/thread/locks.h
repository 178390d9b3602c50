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
/* Whether waiting leads from the thread round to itself. Without `with_locks`, by monitors only. */
bool thread_is_deadlocked(const Thread *thread, bool with_locks);
/* Whether it is deadlocked, and no timeout will break the cycle. */
bool thread_is_stuck(const Thread *thread);
