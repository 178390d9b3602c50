/* A C stack of its own, and switching between such stacks. All are carved from one mapping, without
 * guard pages, which would slow every fork; whoever recurses checks coroutine_room() instead. */
#pragma once

#include <stddef.h>

typedef struct Coroutine Coroutine;

/* It starts at the first switch to it. `body` must never return. NULL when there are too many. */
Coroutine *coroutine_new(void (*body)(void *data), void *data);
/* Abandons whatever was on its stack. It must not be the running one. */
void coroutine_free(Coroutine *coroutine);

Coroutine *coroutine_current(void);
void coroutine_switch(Coroutine *to);
/* Bytes left on the running coroutine's stack. */
size_t coroutine_room(void);
