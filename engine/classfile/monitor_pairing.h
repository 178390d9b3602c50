/* Proves that a method uses monitors as `synchronized` blocks do: each monitorenter keeps its
 * object in a local, and every way out, an exception's too, passes a monitorexit on that local. */
#pragma once

#include "engine/classfile/classfile.h"

/* False means only that there is no such proof. The code must have been verified. `depth` is how
 * deep the blocks nest, or 0 without a proof. */
bool method_pairs_monitors(const MethodInfo *method, uint32_t *depth);
