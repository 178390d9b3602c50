/* The topic "threads". Its cost follows what the page shows: like
 * threads share a column, only the columns near the chosen one have frames, and recursion folds. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/model/machine.h"
#include "engine/protocol/schema/threads.h"

ThreadsReply inspect_threads(const ThreadsParams *params);

/* Its parts. */
void threads_put_stack(ThreadColumn *column, const Thread *thread, const ThreadsParams *params);
void threads_put_native_stack(ThreadColumn *column, const Thread *thread);
void threads_put_native_memory(ThreadsReply *reply);
void threads_put_locks(ThreadsReply *reply, bool with_system);
/* After the locks. */
void threads_put_header(ThreadsReply *reply, const ThreadsParams *params);
void threads_put_lanes(ThreadsReply *reply, const ThreadsParams *params);
SafepointRecord threads_safepoint(const Thread *focus, bool with_system);

/* Whether it is parked in Condition.await(). */
bool threads_is_on_condition(const Thread *thread);
