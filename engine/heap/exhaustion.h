/* Running out of memory: when a heap that is all but full counts as full, and what flags ask for
 * before the OutOfMemoryError is thrown. */
#pragma once

#include <stdbool.h>

void exhaustion_init(void);
/* Dumps the heap or ends the run, if a flag asks for that. Otherwise the error is left pending. */
void exhaustion_throw(const char *message);

/* -XX:+UseGCOverheadLimit. A collector that has it calls the first as it starts. */
void overhead_limit_init(void);
/* Call after a collection for an allocation. True if several full collections in a row have taken
 * nearly all the time and left nearly no room, even with soft references cleared. */
bool overhead_limit_is_exceeded(void);
