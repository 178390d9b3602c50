#include "engine/record_replay/clock.h"

#include "engine/record_replay/input_log.h"
#include "engine/record_replay/inputs.h"

#include <time.h>

enum {
    NANOS_PER_STEP = 10,
    SEEDED_START = 1735732800, /* noon UTC on 1 January 2025, in seconds */
};

static int64_t wall_offset;    /* from the machine's clock to the calendar */
static int64_t virtual_offset; /* from the steps to a seeded clock */
static int64_t latest_reading; /* the log holds differences */
static int64_t paused_since, paused_for;

static int64_t host_time(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
}

void clock_init(void)
{
    if (machine.is_seeded) {
        /* java.util.Random starts from the clock, so each seed gets other random numbers. */
        virtual_offset = NANOS_PER_SECOND + (int64_t)(machine.seed % NANOS_PER_SECOND);
        wall_offset = (int64_t)SEEDED_START * NANOS_PER_SECOND - virtual_offset;
    } else {
        wall_offset = host_time(CLOCK_REALTIME) - clock_live();
    }
}

int64_t clock_live(void)
{
    return (paused_since ? paused_since : host_time(CLOCK_MONOTONIC)) - paused_for;
}

static int64_t virtual_time(void)
{
    return virtual_offset + (int64_t)(machine.boot_steps + machine.steps) * NANOS_PER_STEP;
}

int64_t input_clock(void)
{
    if (machine.is_seeded)
        return virtual_time();
    log_tag(RECORD_CLOCK);
    latest_reading +=
        (int64_t)log_number(inputs_are_replayed() ? 0 : clock_live() - latest_reading);
    return latest_reading;
}

int64_t input_wall_clock(void)
{
    return input_clock() + wall_offset;
}

int64_t clock_live_deadline(int64_t deadline)
{
    if (!machine.is_seeded || deadline == NO_DEADLINE)
        return deadline;
    int64_t live;
    return __builtin_add_overflow(clock_live(), deadline - virtual_time(), &live) ? NO_DEADLINE
                                                                                  : live;
}

void clock_skip_to(int64_t deadline)
{
    if (machine.is_seeded && deadline > virtual_time())
        virtual_offset += deadline - virtual_time();
}

void clock_pause(void)
{
    inputs_flush();
    if (!paused_since)
        paused_since = host_time(CLOCK_MONOTONIC);
}

void clock_resume(void)
{
    if (paused_since)
        paused_for += host_time(CLOCK_MONOTONIC) - paused_since;
    paused_since = 0;
}
