#include "engine/session/history/history.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_CHECKPOINTS = 250, /* each is a process and a descriptor */
    MAX_TEMPORARIES = 10,
    /* Thinning stops short of a gap that takes longer than this to replay. */
    LONGEST_GAP_MICROSECONDS = 20 * G_USEC_PER_SEC,
    LOG_PAGE = 4096,
    FORKS_PER_STEP_BACK = 2,
};

/* A low `ulimit -n` must leave descriptors for viewers, and for the rest of the front end. */
static guint most_checkpoints(void)
{
    return MIN(MAX_CHECKPOINTS, getdtablesize() / 4);
}

void history_init(History *history, int log_fd, gint64 budget)
{
    *history = (History){
        .checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)process_end),
        .temporaries = g_ptr_array_new_with_free_func((GDestroyNotify)process_end),
        .log_fd = log_fd,
        .budget = budget,
    };
}

void history_clear(History *history)
{
    g_clear_pointer(&history->checkpoints, g_ptr_array_unref);
    g_clear_pointer(&history->temporaries, g_ptr_array_unref);
}

/* Counts a fork at its bound, until the budget makes it worth measuring. */
static void forget_measure(GPtrArray *forks, guint index)
{
    if (index < forks->len) {
        Process *fork = forks->pdata[index];
        fork->bytes = process_bound(fork);
        fork->measured_among = 0;
    }
}

void history_add_temporary(History *history, Process *temporary)
{
    if (history->temporaries->len == MAX_TEMPORARIES)
        g_ptr_array_remove_index(history->temporaries, 0);
    g_ptr_array_add(history->temporaries, temporary); /* measured later, when no step is waiting */
}

void history_remove(History *history, Process *process)
{
    if (!g_ptr_array_remove(history->temporaries, process))
        g_ptr_array_remove(history->checkpoints, process);
}

static Process *nearest_in(const GPtrArray *forks, Moment moment, Process *best)
{
    for (guint i = 0; i < forks->len; i++) {
        Process *fork = forks->pdata[i];
        if (!moment_before(moment, fork->at) && (!best || moment_before(best->at, fork->at)))
            best = fork;
    }
    return best;
}

Process *history_nearest(History *history, Moment moment)
{
    Process *best = nearest_in(history->checkpoints, moment, NULL);
    best = nearest_in(history->temporaries, moment, best);
    guint index = 0;
    if (g_ptr_array_find(history->temporaries, best, &index))
        g_ptr_array_add(history->temporaries, g_ptr_array_steal_index(history->temporaries, index));
    return best;
}

static void cancel_spares_in(const GPtrArray *forks, const Process *one, const Process *other)
{
    for (guint i = 0; i < forks->len; i++) {
        Process *fork = forks->pdata[i];
        if (fork != one && fork != other)
            process_cancel_forks(fork);
    }
}

static void cancel_spares(History *history, const Process *kept, const Process *also_kept)
{
    cancel_spares_in(history->checkpoints, kept, also_kept);
    cancel_spares_in(history->temporaries, kept, also_kept);
}

static Process *nearest_before(const History *history, Moment moment)
{
    Moment before = moment_just_before(moment);
    return nearest_in(history->temporaries, before, nearest_in(history->checkpoints, before, NULL));
}

void history_keep_spares(History *history, Moment moment)
{
    Process *nearest = history_nearest(history, moment_just_before(moment));
    Process *next_nearest = nearest ? nearest_before(history, nearest->at) : NULL;
    cancel_spares(history, nearest, next_nearest);
    if (nearest)
        process_order_forks(nearest, FORKS_PER_STEP_BACK);
    if (next_nearest)
        process_order_forks(next_nearest, FORKS_PER_STEP_BACK);
}

Process *history_next_checkpoint(const History *history, Moment moment)
{
    for (guint i = 0; i < history->checkpoints->len; i++) {
        Process *checkpoint = history->checkpoints->pdata[i];
        if (moment_before(moment, checkpoint->at))
            return checkpoint;
    }
    return NULL;
}

Moment history_oldest(const History *history)
{
    const GPtrArray *checkpoints = history->checkpoints;
    return checkpoints->len > 0 ? ((Process *)checkpoints->pdata[0])->at : MOMENT_NEVER;
}

static gint64 bytes_of(const GPtrArray *forks)
{
    gint64 bytes = 0;
    for (guint i = 0; i < forks->len; i++)
        bytes += ((Process *)forks->pdata[i])->bytes;
    return bytes;
}

static gint64 log_bytes(const History *history)
{
    struct stat status;
    return fstat(history->log_fd, &status) == 0 ? status.st_blocks * 512 : 0;
}

gint64 history_bytes(const History *history)
{
    gint64 forks = bytes_of(history->checkpoints) + bytes_of(history->temporaries);
    return MAX(0, forks - history->borrowed) + log_bytes(history);
}

/* A share shrinks as more forks come to share the same pages, so a measure goes out of date. */
static gboolean measure_one_of(const GPtrArray *forks, guint checkpoints)
{
    for (guint i = 0; i < forks->len; i++) {
        Process *fork = forks->pdata[i];
        if (fork->measured_among * 3 < checkpoints * 2 ||
            fork->measured_among * 2 > checkpoints * 3) {
            fork->bytes = process_measure(fork);
            fork->measured_among = checkpoints;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean history_measure_one(History *history)
{
    guint count = history->checkpoints->len;
    return measure_one_of(history->checkpoints, count) ||
           measure_one_of(history->temporaries, count);
}

static gint64 time_at(const GPtrArray *checkpoints, guint index)
{
    return ((Process *)checkpoints->pdata[index])->run_time;
}

/* Removes the checkpoint that will be missed least. The oldest and the newest stay. */
static gboolean thin(History *history)
{
    GPtrArray *checkpoints = history->checkpoints;
    guint best = 0;
    gint64 best_gap = LONGEST_GAP_MICROSECONDS;
    for (guint i = 1; i + 1 < checkpoints->len; i++) {
        gint64 gap = time_at(checkpoints, i + 1) - time_at(checkpoints, i - 1);
        if (gap < best_gap) {
            best = i;
            best_gap = gap;
        }
    }
    if (best == 0)
        return FALSE;
    g_ptr_array_remove_index(checkpoints, best);
    /* Its neighbours inherit the pages that it shared with them. */
    forget_measure(checkpoints, best - 1);
    forget_measure(checkpoints, best);
    return TRUE;
}

static void drop_oldest(History *history)
{
    GPtrArray *checkpoints = history->checkpoints;
    const Process *keeper = checkpoints->pdata[MIN(1, checkpoints->len - 1)];
    gint64 unread = keeper->position->log / LOG_PAGE * LOG_PAGE;
    g_ptr_array_set_size(history->temporaries, 0);
    g_ptr_array_remove_index(checkpoints, 0);
    fallocate(history->log_fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, unread);
    forget_measure(checkpoints, 0);
}

/* The newest checkpoint costs nothing yet, but will own each page that the leader goes on to write:
 * about as many as before it. However many that is, a little is left for the start of the run. */
static gint64 expected_growth(History *history, const Process *leader)
{
    gint64 before = history->faulted;
    history->faulted = process_faulted_bytes(leader);
    gint64 most = MIN(process_bound(leader), history->budget / 16 * 15);
    return CLAMP(history->faulted - before, 0, most);
}

static gboolean is_over_budget(const History *history, gint64 growth)
{
    gboolean has_others = history->checkpoints->len + history->temporaries->len > 1;
    return history_bytes(history) + (has_others ? growth : 0) > history->budget;
}

/* Gives up temporary checkpoints, then density and at last the oldest past, to fit the budget. */
static void trim(History *history, const Process *leader)
{
    if (history->checkpoints->len > most_checkpoints() && !thin(history))
        drop_oldest(history);

    gint64 growth = expected_growth(history, leader);
    history->borrowed = 0;
    if (is_over_budget(history, growth))
        history->borrowed = process_bound(leader) - process_measure(leader);
    while (history->checkpoints->len > 0 && is_over_budget(history, growth)) {
        process_reap(TRUE); /* the dying still hold their shares */
        if (history_measure_one(history))
            continue;
        gboolean log_is_the_load = log_bytes(history) > history->budget / 4 * 3;
        if (history->temporaries->len > 0)
            g_ptr_array_remove_index(history->temporaries, 0);
        else if (log_is_the_load || !thin(history))
            drop_oldest(history);
    }
}

void history_add_checkpoint(History *history, Process *checkpoint, const Process *leader)
{
    cancel_spares(history, NULL, NULL); /* they would hide a part of its share */
    /* The one before has been sharing less and less with the leader. */
    forget_measure(history->checkpoints, history->checkpoints->len - 1);
    g_ptr_array_add(history->checkpoints, checkpoint);
    forget_measure(history->checkpoints, history->checkpoints->len - 1);
    trim(history, leader);
}

void history_trim_temporaries(History *history)
{
    while (history->temporaries->len > 0 && history_bytes(history) > history->budget)
        g_ptr_array_remove_index(history->temporaries, 0);
}
