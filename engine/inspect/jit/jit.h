/* The topic "jit", which docs/jit.md describes. */
#pragma once

#include "engine/protocol/record.h"

GVariant *inspect_jit(GVariant *params);
/* For the overview: the counters of the method on screen. NULL while the JIT is off. */
GVariant *inspect_execution(GVariant *params);
