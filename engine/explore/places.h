/* Where in the program's own code a thread is, or an exception was thrown. */
#pragma once

#include "engine/model/machine.h"
#include "engine/protocol/schema/explore.h"

/* Owns the parts of a run's report, and lasts as long as the run. */
extern Arena places_arena;

ThreadPlace place_of_thread(const Thread *thread);
/* With the running thread's name. */
ThreadPlace place_of_throw(const Object *throwable);
