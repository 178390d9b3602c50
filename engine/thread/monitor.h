/* Monitors. An object has one only while it is locked or waited on: its mark word then holds the
 * index of a record in one table. Only one thread runs at a time, so nothing here is atomic. */
#pragma once

#include "engine/model/machine.h"

/* The object's monitor, or NULL. */
Monitor *monitor_of(const Object *object);
bool monitor_is_held(const Object *object);

/* Returns false, having done nothing, if the thread would have to wait. */
bool monitor_try_enter(Object *object);
/* Returns false, having done nothing, unless this thread owns it and nobody is queued. */
bool monitor_try_exit(Object *object);

void monitor_enter(Object *object);
/* These return false with IllegalMonitorStateException pending. A wait ends early if the thread is
 * interrupted; the caller tests the flag and throws. */
bool monitor_exit(Object *object);
bool monitor_wait(Object *object, int64_t deadline);
bool monitor_notify(Object *object, bool all);
