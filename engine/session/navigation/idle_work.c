#include "engine/session/navigation/idle_work.h"

#include "engine/session/navigation/tracers.h"
#include "engine/session/navigation/travel.h"

#include <poll.h>

enum {
    AFTER_QUERIES_MS = 4, /* a move's queries follow it at once */
    AFTER_KEYS_MS = 100,  /* a key that is held repeats sooner */
    STEPS_AHEAD =
        1000, /* a temporary checkpoint that is nearer than this will soon be stepped past */
};

static gboolean stays_quiet(const Recording *recording, int millis)
{
    return poll(&(struct pollfd){recording->host->wake_fd, POLLIN, 0}, 1, millis) == 0;
}

static void leave_temporaries(Recording *recording)
{
    Moment shown = recording_shown(recording);
    recording->is_interruptible = TRUE;
    travel_leave_temporaries(recording, shown);
    if (!recording->pausing)
        travel_leave_temporaries(recording, (Moment){shown.step - STEPS_AHEAD, 0});
    if (!recording->pausing)
        travel_leave_explained_temporary(recording, shown);
    recording->is_interruptible = FALSE;
}

static gboolean measure_history(Recording *recording)
{
    process_reap(TRUE);
    while (history_measure_one(&recording->history))
        if (!stays_quiet(recording, 0))
            return FALSE;
    history_trim_temporaries(&recording->history);
    recording_publish_span(recording);
    return TRUE;
}

gboolean idle_work_do(Recording *recording)
{
    if (!recording->started || !stays_quiet(recording, AFTER_QUERIES_MS))
        return TRUE;
    history_keep_spares(&recording->history, recording_shown(recording));
    tracers_keep_spares(recording);
    if (!stays_quiet(recording, AFTER_KEYS_MS))
        return TRUE;
    leave_temporaries(recording);
    if (!recording->pausing && measure_history(recording))
        history_keep_spares(&recording->history, recording_shown(recording));
    return !recording->pausing;
}
