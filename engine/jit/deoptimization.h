/* What undoes a compilation.
 *
 * Machine code never decides that it is wrong: it only leaves. Every deoptimisation is triggered by
 * something that the interpreter sees at the same step whether or not machine code was running, so
 * it is the same when stepping, running and replaying. */
#pragma once

#include "engine/jit/compiler.h"

void deoptimization_init(void);
/* For each new compilation. */
void deoptimization_watch(const Compilation *compilation);
