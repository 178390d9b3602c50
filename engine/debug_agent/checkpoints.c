#include "engine/debug_agent/checkpoints.h"

#include "engine/debug_agent/forks.h"
#include "engine/debug_agent/position.h"
#include "engine/jni/offload.h"
#include "engine/model/flags.h"
#include "engine/model/machine.h"

#include <sys/resource.h>

/* In microseconds of processor time, which is what a jump has to replay. */
enum {
    FIRST_INTERVAL = 16000, /* it grows from here, so a short program rewinds at once */
    USUAL_INTERVAL = 190000,
    INTERVAL_PER_PAGE_FAULT = 30,
    INTERVAL_PER_FORK_MICROSECOND = 20, /* this may exceed the usual: huge heaps fork slowly */
};

/* So may the time for this many page faults, 96 MB. History has room for only a few checkpoints
 * that differ by so much, so more of them would be paid for and then thinned out. */
enum {
    MANY_PAGE_FAULTS = 24 * 1024
};

static struct {
    uint64_t step;
    int64_t time, page_faults;
} last;

static int64_t interval, fork_time, collection_time;
static uint64_t most_steps;

void checkpoints_init(void)
{
    most_steps = flag_number(FLAG_CheckpointSteps);
}

uint64_t checkpoints_limit_steps(uint64_t steps)
{
    return MIN(steps, most_steps);
}

bool checkpoints_are_overdue(void)
{
    return machine.steps - last.step >= most_steps;
}

static int64_t page_faults(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_minflt;
}

bool checkpoints_are_due(bool just_collected)
{
    if (offload_is_looking_up())
        return false;
    int64_t faults = page_faults() - last.page_faults;
    int64_t longest = faults > MANY_PAGE_FAULTS ? INT64_MAX : USUAL_INTERVAL;
    int64_t due = MAX(CLAMP(faults * INTERVAL_PER_PAGE_FAULT, interval, longest),
                      fork_time * INTERVAL_PER_FORK_MICROSECOND);
    int64_t now = position_run_time(), elapsed = now - last.time;
    if (!just_collected)
        return checkpoints_are_overdue() || elapsed >= due * 5 / 4;
    /* Eden is empty, so a checkpoint is cheapest now. The next collection may come too late. */
    int64_t period = now - collection_time;
    collection_time = now;
    return checkpoints_are_overdue() || (elapsed >= due / 3 && elapsed + period >= due);
}

bool checkpoints_take(void)
{
    int64_t began = position_run_time();
    if (forks_split(REPORT_CHECKPOINT))
        return true;
    last.step = machine.steps;
    last.time = position_run_time();
    last.page_faults = page_faults();
    fork_time = last.time - began;
    interval = CLAMP(interval * 2, FIRST_INTERVAL, USUAL_INTERVAL);
    return false;
}
