/* The slow path of allocation: a new allocation window (heap.h), a collection, or an
 * OutOfMemoryError. */
#pragma once

void allocation_init(void);
/* Returns what is left of the two allocation windows to their spaces, so that a collection can walk
 * them. */
void allocation_close_windows(void);
