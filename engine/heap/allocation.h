/* The slow path of allocation: a new window, a collection, or an OutOfMemoryError. */
#pragma once

void allocation_init(void);
/* Returns what is left of both windows to their spaces, as a collection requires. */
void allocation_close_windows(void);
