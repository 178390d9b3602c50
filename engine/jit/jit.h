/* The just-in-time compiler, as the rest of the engine sees it. interpreter/profile.h explains how
 * it is triggered, compiler.h what it makes, and code.h how that runs. */
#pragma once

#include <glib.h>

/* Reads the JIT's options. Call it before any method runs. */
void jit_init(void);
/* Nothing is compiled while the library boots, and the counters then start afresh. */
void jit_begin_program(void);

/* Every Compilation so far, in order of id. */
const GPtrArray *jit_compilations(void);
/* The size of the valid ones together. This waits for those that are pending. */
size_t jit_code_size(void);
