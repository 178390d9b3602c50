/* What an event says of a compare-and-set, in the terms of the field that it was tried on. */
#pragma once

#include "engine/protocol/schema/events.h"

/* Only at atomic.set and atomic.fail. */
AttemptRecord inspect_compare_and_set(void);
