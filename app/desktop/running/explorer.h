/* An exploration on a thread of its own, so that the window never waits for it. */
#pragma once

#include "engine/session/explore/exploration.h"

/* These are called in the main context, and no more once the explorer has been dropped. */
typedef struct {
    void (*progressed)(const ExploreSummary *summary, gpointer data);
    /* `error` is NULL if all went well. `reduced` is the outcome's id, or 0 after runs. */
    void (*finished)(const ExploreSummary *summary, gint64 reduced, const GError *error,
                     gpointer data);
} ExplorerOwner;

typedef struct Explorer Explorer;

/* Takes the exploration. */
Explorer *explorer_new(Exploration *exploration, ExplorerOwner owner, gpointer data);
/* Cancels whatever it is doing, and frees it when that has ended. */
void explorer_drop(Explorer *explorer);

bool explorer_is_busy(const Explorer *explorer);
void explorer_cancel(Explorer *explorer);

/* These three only while it is not busy. */
Exploration *explorer_get_exploration(Explorer *explorer);
void explorer_run(Explorer *explorer, gint64 runs);
void explorer_reduce(Explorer *explorer, gint64 id);
