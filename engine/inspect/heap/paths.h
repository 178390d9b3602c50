/* The way from a root to an object. It says why the object is alive, and it names the object in
 * words that hold in another run, as its id does not. */
#pragma once

#include "engine/inspect/reachability.h"

/* The steps to the live object at this index, from the root that a person would blame. */
PathStepList path_steps(const Reachability *reachability, size_t index);

PathStep root_step(const ReachedRoot *root);
PathStep holder_step(Object *holder, const Object *object);

/* The topic "paths". */
PathsReply inspect_paths(const PathsParams *params);
