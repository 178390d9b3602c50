/* The compilations that are valid, and what ends that.
 *
 * Machine code never decides that it is wrong: it only leaves. Every deoptimisation is triggered by
 * something that the interpreter sees at the same step whether or not machine code was running, so
 * it is the same when stepping, running and replaying. */
#pragma once

#include "engine/jit/compiler.h"

void deoptimization_init(void);
void valid_compilations_add(Compilation *compilation);
