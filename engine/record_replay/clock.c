#include "engine/record_replay/clock.h"

#include "engine/record_replay/input_log.h"
#include "engine/record_replay/inputs.h"

#include <time.h>

enum {
    SEEDED_START = 1735732800, /* noon UTC on 1 January 2025, in seconds */
};

static int64_t virtual_offset; /* from the steps to a seeded clock */
static int64_t paused_since, paused_for;
static int64_t latest_reading; /* of the monotonic clock */

static int64_t host_time(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
}

int64_t clock_seeded_start(void)
{
    return NANOS_PER_SECOND + (int64_t)(machine.seed % NANOS_PER_SECOND);
}

void clock_init(void)
{
    virtual_offset = clock_seeded_start();
}

int64_t clock_live(void)
{
    return (paused_since ? paused_since : host_time(CLOCK_MONOTONIC)) - paused_for;
}

static int64_t virtual_time(void)
{
    return virtual_offset + machine_time();
}

/* The log holds the difference from the clock's `latest` reading, which is shorter. */
static int64_t log_reading(int64_t *latest, int64_t live)
{
    if (inputs_are_cut_off())
        return *latest ?: live;
    log_tag(RECORD_CLOCK);
    return *latest += (int64_t)log_number(live - *latest);
}

int64_t input_clock(void)
{
    return machine.is_seeded ? virtual_time() : log_reading(&latest_reading, clock_live());
}

int64_t clock_peek(void)
{
    if (machine.is_seeded)
        return virtual_time();
    return log_mode == LOG_OFF ? clock_live() : latest_reading;
}

int64_t input_wall_clock(void)
{
    static int64_t latest;
    if (machine.is_seeded)
        return (int64_t)SEEDED_START * NANOS_PER_SECOND + virtual_time() - clock_seeded_start();
    return log_reading(&latest, host_time(CLOCK_REALTIME));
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
