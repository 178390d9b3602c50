/*
 * The sleeping forks of a recording, oldest first. The leader leaves *checkpoints* behind as it
 * goes. Viewers leave *temporary checkpoints*: a few forks ever closer to the moment on screen,
 * which make stepping back quick. All of them and the log stay within one budget.
 */
#pragma once

#include "engine/session/process/process.h"

typedef struct {
    GPtrArray *checkpoints;
    GPtrArray *temporaries; /* least recently used first */
    int log_fd;
    gint64 budget;
    gint64 borrowed; /* the forks' share of pages that the leader needs anyway */
    gint64 faulted;  /* process_faulted_bytes() of the leader, at the newest checkpoint */
} History;

void history_init(History *history, int log_fd, gint64 budget);
void history_clear(History *history);

void history_add_checkpoint(History *history, Process *checkpoint, const Process *leader);
void history_add_temporary(History *history, Process *temporary);
void history_remove(History *history, Process *process);

/* The latest sleeping fork at or before a moment, or NULL. */
Process *history_nearest(History *history, Moment moment);

/* Has the copies that a step back from this moment needs made ahead of time, and no others. They
 * are of the two nearest sleeping forks, since a step over a library call may pass the first. */
void history_keep_spares(History *history, Moment moment);

/* The first of the leader's checkpoints after a moment, or NULL. */
Process *history_next_checkpoint(const History *history, Moment moment);

/* The earliest moment that can be reached again; MOMENT_NEVER if there is none. */
Moment history_oldest(const History *history);

gint64 history_bytes(const History *history);

/* Measures the memory of one fork whose size was only an upper bound. FALSE if there was none. */
gboolean history_measure_one(History *history);

/* Adding a checkpoint keeps the budget. This only gives up temporary checkpoints, which is safe
 * while a viewer may still need the log. */
void history_trim_temporaries(History *history);
