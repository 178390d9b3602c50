/* The machine's two clocks. Without a seed, the wall clock is the host's, and the monotonic clock,
 * which times sleeps and timeouts, is the host's less the time spent paused. With a seed both are
 * made from machine_time(), and jump over the time in which no thread runs. */
#pragma once

#include <stdint.h>

enum {
    NANOS_PER_MILLI = 1000000,
    NANOS_PER_SECOND = 1000000000,
};

void clock_init(void);

/* What a seeded monotonic clock reads as the program starts. It depends only on the seed. */
int64_t clock_seeded_start(void);

/* Host time without the pauses. It is not logged, so the machine must never see it. */
int64_t clock_live(void);
/* What input_clock() would say, for a query. In a recorded run that is its latest reading, so that
 * a replay agrees. */
int64_t clock_peek(void);
/* What clock_live() will read at the machine's `deadline`, if no thread runs until then. */
int64_t clock_live_deadline(int64_t deadline);
/* Moves a seeded clock forward. A real one has got there by itself. */
void clock_skip_to(int64_t deadline);
