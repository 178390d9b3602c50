/* The facts from which the window draws objects as a textbook would. They are sent only for
 * GraphParams.for_picture, and `jvmscope state` has none of them. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/model/thread.h"

/* Lists the objects that the reply has mentioned, what they lead to, and the newest garbage.
 * Without `for_picture`, this is inspect_put_graph(). */
void picture_put_graph(GraphRecord *graph, const GraphParams *params);

/* Adds their index variables to a thread's innermost frames. */
void picture_put_indexes(StackRecord *stack, const Thread *thread);
