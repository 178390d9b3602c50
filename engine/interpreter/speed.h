/* How fast this process has been running bytecodes, for the chart of the JIT's warm-up. It is a
 * measurement of the host, so it is no machine state and differs from replay to replay. */
#pragma once

#include "engine/model/machine.h"

typedef struct {
    uint64_t step; /* at the end of the interval */
    double steps_per_second;
} SpeedSample;

/* The intervals grow with the run, so there are a few hundred at most. */
extern uint64_t next_speed_sample;

void speed_take_sample(void);
/* The time since the last sample was not all spent on the program. */
void speed_discard_interval(void);
const SpeedSample *speed_samples(size_t *count);
