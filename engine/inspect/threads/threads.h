/* The topic "threads", which docs/threads.md describes. Its cost follows what the page shows: like
 * threads share a column, only the columns near the chosen one have frames, and recursion folds. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/model/machine.h"

GVariant *inspect_threads(GVariant *params);

/* Its parts, which put their keys into a record. */
void threads_put_stack(Record *column, const Thread *thread, GVariant *params);
void threads_put_native_stack(Record *column, const Thread *thread);
void threads_put_native_memory(Record *reply);
void threads_put_locks(Record *reply, bool with_system);
void threads_put_lanes(Record *reply, GVariant *params);

/* Whether it is parked in Condition.await(). */
bool threads_is_on_condition(const Thread *thread);
