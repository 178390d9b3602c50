/* An object's mark word, with the lock record or monitor that it leads to. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/model/machine.h"
#include "engine/protocol/schema/headers.h"

HeaderRecord inspect_header(Object *object);

/* `threads` is a queue of Thread. */
ThreadQueue inspect_thread_queue(const GQueue *threads);
