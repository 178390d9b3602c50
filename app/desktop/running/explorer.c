#include "app/desktop/running/explorer.h"

enum {
    SHOWN_OUTCOMES = 50,
    /* A click should not be kept waiting: the simplest run found by then will do. */
    REDUCTION_RUNS = 2000,
    REDUCTION_SECONDS = 5,
};

/* Counted by reference. While it is busy, only its thread touches `exploration`. */
struct Explorer {
    Exploration *exploration;
    ExplorerOwner owner;
    gpointer data;
    bool is_dropped;

    GCancellable *cancellable; /* while it is busy */
    gint64 runs, reduced;
    guint deadline;
};

typedef struct {
    Explorer *explorer;
    ExploreSummary *summary;
} ProgressNote;

Explorer *explorer_new(Exploration *exploration, ExplorerOwner owner, gpointer data)
{
    Explorer *explorer = g_atomic_rc_box_new0(Explorer);
    *explorer = (Explorer){.exploration = exploration, .owner = owner, .data = data};
    return explorer;
}

static void explorer_clear(gpointer explorer)
{
    exploration_free(((Explorer *)explorer)->exploration);
}

static void explorer_unref(Explorer *explorer)
{
    g_atomic_rc_box_release_full(explorer, explorer_clear);
}

void explorer_drop(Explorer *explorer)
{
    explorer->is_dropped = true;
    explorer_cancel(explorer);
    explorer_unref(explorer);
}

bool explorer_is_busy(const Explorer *explorer)
{
    return explorer->cancellable != NULL;
}

void explorer_cancel(Explorer *explorer)
{
    g_cancellable_cancel(explorer->cancellable);
}

Exploration *explorer_get_exploration(Explorer *explorer)
{
    return explorer->exploration;
}

static gboolean deliver_progress(gpointer data)
{
    g_autofree ProgressNote *progress = data;
    Explorer *explorer = progress->explorer;
    if (!explorer->is_dropped && explorer_is_busy(explorer))
        explorer->owner.progressed(progress->summary, explorer->data);
    message_unref(progress->summary);
    explorer_unref(explorer);
    return G_SOURCE_REMOVE;
}

static void post_progress(Exploration *exploration, gpointer explorer)
{
    ProgressNote progress = {g_atomic_rc_box_acquire(explorer),
                             exploration_summary(exploration, SHOWN_OUTCOMES)};
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_progress, g_memdup2(&progress, sizeof progress),
                    NULL);
}

static void work(GTask *task, gpointer unused, gpointer data, GCancellable *no_cancellable)
{
    Explorer *explorer = data;
    GError *error = NULL;
    if (explorer->reduced)
        exploration_reduce(explorer->exploration, explorer->reduced, REDUCTION_RUNS,
                           explorer->cancellable, &error);
    else
        exploration_run(explorer->exploration, explorer->runs, post_progress, explorer,
                        explorer->cancellable, &error);
    g_task_return_pointer(task, error, (GDestroyNotify)g_error_free);
}

static void on_done(GObject *unused, GAsyncResult *result, gpointer data)
{
    Explorer *explorer = data;
    g_autoptr(GError) error = g_task_propagate_pointer(G_TASK(result), NULL);
    g_clear_object(&explorer->cancellable);
    g_clear_handle_id(&explorer->deadline, g_source_remove);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_clear_error(&error);
    if (!explorer->is_dropped) {
        g_autoptr(ExploreSummary) summary =
            exploration_summary(explorer->exploration, SHOWN_OUTCOMES);
        explorer->owner.finished(summary, explorer->reduced, error, explorer->data);
    }
    explorer_unref(explorer);
}

static void start(Explorer *explorer, gint64 runs, gint64 reduced)
{
    explorer->cancellable = g_cancellable_new();
    explorer->runs = runs;
    explorer->reduced = reduced;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, g_atomic_rc_box_acquire(explorer));
    g_task_set_task_data(task, explorer, NULL);
    g_task_run_in_thread(task, work);
}

void explorer_run(Explorer *explorer, gint64 runs)
{
    start(explorer, runs, 0);
}

static gboolean on_deadline(gpointer data)
{
    Explorer *explorer = data;
    explorer->deadline = 0;
    explorer_cancel(explorer);
    return G_SOURCE_REMOVE;
}

void explorer_reduce(Explorer *explorer, gint64 id)
{
    start(explorer, 0, id);
    explorer->deadline = g_timeout_add_seconds(REDUCTION_SECONDS, on_deadline, explorer);
}
