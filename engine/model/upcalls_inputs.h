/* Upcalls to the world outside the machine. Each goes through the input log. */
#pragma once

#include "engine/model/machine.h"

/* Defined in engine/record_replay. */
/* The machine's monotonic clock in nanoseconds. Reading it is an input. */
int64_t input_clock(void);
/* Wakes the threads whose outside calls can go on. With `wait`, no thread can run: it returns once
 * one can, or the clock has reached `deadline`. */
void input_poll(bool wait, int64_t deadline);
bool inputs_are_replayed(void);
/* The VM prints this itself, on descriptor 1 or 2. A replay prints nothing. */
void vm_print(int fd, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The VM reads or writes a file itself: `fetch` runs only in the live run, and a replay gets the
 * same bytes, or NULL. */
GBytes *input_fetch(GBytes *(*fetch)(void *data), void *data);
