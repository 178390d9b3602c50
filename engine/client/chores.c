#include "engine/client/chores.h"

#include "engine/client/travel.h"

#include <poll.h>

enum {
    AFTER_QUERIES_MS = 4, /* a move's queries follow it at once */
    AFTER_KEYS_MS = 100,  /* a key that is held repeats sooner */
    FORKS_PER_STEP_BACK = 2,
    STEPS_IN_HAND = 1000, /* a rung that is nearer than this will soon be stepped past */
};

static gboolean stays_quiet(const Run *run, int millis)
{
    return poll(&(struct pollfd){run->host->wake_fd, POLLIN, 0}, 1, millis) == 0;
}

static void order_spares(Run *run)
{
    Process *nearest = history_nearest(&run->history, moment_just_before(run_shown(run)));
    history_keep_spares(&run->history, nearest, FORKS_PER_STEP_BACK);
}

static void leave_rungs(Run *run)
{
    Moment shown = run_shown(run);
    run->on_errand = TRUE;
    travel_leave_rungs(run, shown);
    if (!run->pausing)
        travel_leave_rungs(run, (Moment){shown.step - STEPS_IN_HAND, 0});
    run->on_errand = FALSE;
}

static gboolean weigh_history(Run *run)
{
    process_reap(TRUE);
    while (history_measure_one(&run->history))
        if (!stays_quiet(run, 0))
            return FALSE;
    history_trim_rungs(&run->history);
    run_publish_span(run);
    return TRUE;
}

gboolean chores_do(Run *run)
{
    if (!run->started || !stays_quiet(run, AFTER_QUERIES_MS))
        return TRUE;
    order_spares(run);
    if (!stays_quiet(run, AFTER_KEYS_MS))
        return TRUE;
    leave_rungs(run);
    if (!run->pausing && weigh_history(run))
        order_spares(run);
    return !run->pausing;
}
