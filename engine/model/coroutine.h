/* A C stack of its own, and switching between such stacks. All are carved from one mapping, without
 * guard pages, which would slow every fork; the engine bounds its own recursion instead. */
#pragma once

typedef struct Coroutine Coroutine;

/* It starts at the first switch to it. `body` must never return. NULL when there are too many. */
Coroutine *coroutine_new(void (*body)(void *data), void *data);
/* Abandons whatever was on its stack. It must not be the running one. */
void coroutine_free(Coroutine *coroutine);

/* Frames that never return leave their red zones behind, unless AddressSanitizer is told. */
void coroutine_forget_frames(const Coroutine *coroutine);

Coroutine *coroutine_current(void);
void coroutine_switch(Coroutine *to);
/* Makes an overflow of the running stack a fault, before code that knows no bounds runs on it. */
void coroutine_guard(void);
