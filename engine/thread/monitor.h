/* Monitors, or heavyweight locks: an owner, an entry queue and a wait set. An object gets one only
 * when a lightweight lock (stack_lock.h) will not do. Its lock is then *inflated*, and stays so
 * until a collection finds the monitor idle and *deflates* it. Only one thread runs at a time, so
 * nothing here is atomic. */
#pragma once

#include "engine/model/machine.h"

/* NULL unless its lock is inflated. */
static inline Monitor *monitor_of(const Object *object)
{
    return mark_lock_bits(object->mark) == MARK_HEAVYWEIGHT ? mark_address(object->mark) : NULL;
}

/* The object's monitor, which is made if there is none. `cause` is that of lock.inflate. */
Monitor *monitor_inflate(Object *object, const char *cause);

static inline bool monitor_try_acquire(Monitor *monitor)
{
    if (monitor->owner && monitor->owner != machine.thread)
        return false;
    monitor->owner = machine.thread;
    monitor->entries++;
    return true;
}

/* Does nothing unless this thread owns it and nobody is queued. */
static inline bool monitor_try_release(Monitor *monitor)
{
    if (monitor->owner != machine.thread || monitor->entering.head)
        return false;
    if (--monitor->entries == 0)
        monitor->owner = NULL;
    return true;
}

/* Waits for its turn. Meanwhile the object may move, but `monitor->object` follows it. */
void monitor_acquire(Monitor *monitor);
/* Whether the thread is queued for a monitor that is free, so that it might be the next owner. */
bool monitor_may_admit(const Thread *thread);
/* Lets such a thread try, ahead of those before it in the queue. */
void monitor_admit(Thread *thread);

/* For the machine and for JNI, which have no frame to hold a lock record. */
void monitor_enter(Object *object);
/* These return false with IllegalMonitorStateException pending. A wait ends early if the thread is
 * interrupted; the caller tests the flag and throws. */
bool monitor_exit(Object *object);
bool monitor_wait(Object *object, int64_t deadline);
bool monitor_notify(Object *object, bool all);

/* As the thread ends: native code may have left some of them locked. */
void monitors_release_held(void);

/* The rest change nothing, so queries may call them. */

/* Of Monitor, idle ones too. */
const GPtrArray *monitors_inflated(void);
/* Adds the objects that the thread has locked, but not in any of its frames. */
void monitors_held_without_frame(const Thread *thread, GPtrArray *objects);
