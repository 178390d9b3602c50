#include "engine/interpreter/speed.h"

#include <time.h>

enum {
    SHORTEST_INTERVAL = 5000,
    GROWTH_DIVISOR = 8,
    MAX_SAMPLES = 400,
};

uint64_t next_speed_sample;

static SpeedSample samples[MAX_SAMPLES];
static size_t sample_count;
static uint64_t start_step;
static double start_time = G_MAXDOUBLE;

void speed_take_sample(void)
{
    if (!machine.booted)
        return;
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    /* In a fork, this clock starts again. */
    if (now > start_time && sample_count < MAX_SAMPLES)
        samples[sample_count++] =
            (SpeedSample){machine.steps, (double)(machine.steps - start_step) / (now - start_time)};
    start_step = machine.steps;
    start_time = now;
    next_speed_sample = machine.steps + MAX(SHORTEST_INTERVAL, machine.steps / GROWTH_DIVISOR);
}

void speed_discard_interval(void)
{
    start_time = G_MAXDOUBLE;
    next_speed_sample = 0;
}

const SpeedSample *speed_samples(size_t *count)
{
    *count = sample_count;
    return samples;
}
