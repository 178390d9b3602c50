#include "engine/client/travel.h"

#include "engine/client/failure.h"

#include <glib/gi18n.h>

/*
 * A replay leaves rungs this many steps short of its target. A step back then replays from the
 * lowest, and each rung is rebuilt from the one above when the user has stepped past it.
 */
static const gint64 rung_distances[] = {40000000, 2000000, 100000, 5000};

enum {
    LOWEST_RUNG = G_N_ELEMENTS(rung_distances) - 1,
    FURTHEST_EXPLANATION = 20000000, /* steps to look back for what just ran */
};

static gboolean give_due_actions(Run *run, Process *viewer, GError **error)
{
    while (viewer->actions < run->actions->len) {
        const Deed *deed = &g_array_index(run->actions, Deed, viewer->actions);
        if (moment_before(viewer->at, deed->at))
            break;
        g_autoptr(GVariant) answer = run_ask(run, viewer, deed->action, error);
        if (!answer)
            return FALSE;
        viewer->actions++;
    }
    return TRUE;
}

/* A replay that stands where the leader once stood must be the same machine. */
static gboolean check_digest(const Process *viewer, const Process *witness, GError **error)
{
    if (!witness || record_has(witness->position, "failure") ||
        !moment_equal(viewer->at, witness->at) || viewer->actions != witness->actions ||
        record_int(viewer->position, "digest", 0) == record_int(witness->position, "digest", 0))
        return TRUE;
    g_autofree char *step = g_strdup_printf("%" G_GINT64_FORMAT, viewer->at.step);
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                _("The replay differs from the run at step %s. This is a fault in jvmscope"), step);
    return FALSE;
}

static gboolean resume(Run *run, Process *process, Search *search, Moment until, GError **error)
{
    if (run->pausing && !search->unbroken) {
        search->outcome = OUTCOME_PAUSE;
        return TRUE;
    }
    if (!run_resume(run, process, search_to_goal(search, until), error))
        return FALSE;
    search_take_stop(search, process->position);
    return TRUE;
}

/* Runs a viewer, halting on the way to repeat the user's actions and to compare digests. */
static gboolean replay(Run *run, Process *viewer, Search *search, Moment until, GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    while (search->outcome == OUTCOME_LIMIT && moment_before(viewer->at, until)) {
        if (!give_due_actions(run, viewer, error))
            return FALSE;
        const Process *checkpoint = history_next_checkpoint(&run->history, viewer->at);
        Moment halt = checkpoint ? moment_earlier(until, checkpoint->at) : until;
        if (viewer->actions < run->actions->len)
            halt = moment_earlier(halt, g_array_index(run->actions, Deed, viewer->actions).at);
        if (!resume(run, viewer, search, halt, error) || !check_digest(viewer, checkpoint, error) ||
            !check_digest(viewer, run->leader, error))
            return FALSE;
    }
    /* A replay can only fail where the run did. */
    if (search->outcome == OUTCOME_FAULT && !(run->fault && viewer->at.step == run->newest.step)) {
        g_autofree char *failure = failure_describe(viewer->position);
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, failure);
        return FALSE;
    }
    /* What the user did at this very moment shows at it. */
    return give_due_actions(run, viewer, error);
}

/* A new viewer, at the nearest sleeping fork that is still alive. */
static Process *fork_nearest(Run *run, Moment moment, GError **error)
{
    for (;;) {
        Process *nearest = history_nearest(&run->history, moment);
        if (!nearest && run->fault && !run->leader) {
            g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, run->fault);
            return NULL;
        }
        if (!nearest) {
            g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED,
                                _("That moment is older than the history that was kept"));
            return NULL;
        }
        Process *viewer = run_fork(run, nearest, error);
        /* A fork that was made ahead says nothing unless it has died since. */
        if (viewer && wire_ready(viewer->socket)) {
            process_end(viewer);
            continue;
        }
        if (viewer || nearest->pid > 0)
            return viewer;
        g_clear_error(error);
        history_remove(&run->history, nearest);
    }
}

static gboolean replay_plainly(Run *run, Process *viewer, Search *search, Moment until,
                               gboolean explain, GError **error)
{
    g_auto(Search) plain;
    search_init(&plain, search->library);
    plain.unbroken = search->unbroken;
    plain.explain = explain;
    gboolean replayed = replay(run, viewer, &plain, until, error);
    search->outcome = plain.outcome;
    return replayed;
}

/* Brings a viewer to within twice the distance of rung `last` from `target`, leaving rungs. */
static gboolean descend(Run *run, Process *viewer, Search *search, Moment target, int last,
                        GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    for (int i = 0; i <= last && search->outcome == OUTCOME_LIMIT; i++) {
        if (target.step - viewer->at.step <= 2 * rung_distances[i])
            continue;
        Moment place = {target.step - rung_distances[i], 0};
        if (!replay_plainly(run, viewer, search, place, FALSE, error))
            return FALSE;
        Process *rung = search->outcome == OUTCOME_LIMIT ? run_fork(run, viewer, NULL) : NULL;
        if (rung)
            history_add_rung(&run->history, rung);
    }
    return TRUE;
}

void travel_leave_rungs(Run *run, Moment moment)
{
    const Process *nearest = history_nearest(&run->history, moment_just_before(moment));
    if (!nearest || moment.step - nearest->at.step <= 2 * rung_distances[LOWEST_RUNG])
        return;
    g_auto(Search) search;
    search_init(&search, FALSE);
    g_autoptr(Process) viewer = fork_nearest(run, moment_just_before(moment), NULL);
    if (viewer)
        descend(run, viewer, &search, moment, LOWEST_RUNG, NULL);
}

static void show(Run *run, Process *viewer)
{
    g_clear_pointer(&run->viewer, process_end);
    run->viewer = viewer;
}

static Process *viewer_before(Run *run, Moment moment, GError **error)
{
    const Process *nearest = history_nearest(&run->history, moment);
    const Process *shown = run->viewer;
    if (shown && shown->pid > 0 && !moment_before(moment, shown->at) &&
        !(nearest && moment_before(shown->at, nearest->at)))
        return g_steal_pointer(&run->viewer);
    return fork_nearest(run, moment, error);
}

gboolean travel_to(Run *run, Search *search, Moment moment, GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    if (run->leader && moment_equal(moment, run->newest)) {
        show(run, NULL);
        return TRUE;
    }
    g_autoptr(Process) viewer = viewer_before(run, moment, error);
    if (!viewer || !descend(run, viewer, search, moment, LOWEST_RUNG, error) ||
        !replay_plainly(run, viewer, search, moment, TRUE, error))
        return FALSE;
    show(run, g_steal_pointer(&viewer));
    return TRUE;
}

Process *travel_shown(Run *run, GError **error)
{
    if (run->viewer && run->viewer->pid > 0)
        return run->viewer;
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.unbroken = TRUE;
    if (!travel_to(run, &search, run_shown(run), error))
        return NULL;
    return run->viewer ? run->viewer : run->leader;
}

gboolean travel_forward(Run *run, Search *search, Moment until, GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    if (run->viewer &&
        !replay(run, run->viewer, search, moment_earlier(until, run->newest), error)) {
        show(run, NULL); /* it may have gone astray, so it is not shown */
        return FALSE;
    }
    if (search->outcome != OUTCOME_LIMIT || !moment_before(run->newest, until))
        return TRUE;

    if (run->ended) {
        search->outcome = run->fault ? OUTCOME_FAULT : OUTCOME_END;
        return TRUE;
    }
    if (run->leader) {
        show(run, NULL);
        if (resume(run, run->leader, search, until, NULL))
            return TRUE;
    }
    search->outcome = OUTCOME_FAULT;
    return TRUE;
}

gboolean travel_survey(Run *run, Search *search, Moment from, Moment to, GError **error)
{
    g_autoptr(Process) viewer = fork_nearest(run, from, error);
    if (!viewer || !replay_plainly(run, viewer, search, from, FALSE, error))
        return FALSE;
    return search->outcome == OUTCOME_PAUSE || replay(run, viewer, search, to, error);
}

gboolean travel_find_before(Run *run, Search *search, Moment floor, Moment end, GError **error)
{
    /* A step is usually near and slow to look for; a breakpoint may be far and costs nothing. */
    int rung = search->explain ? LOWEST_RUNG : -1;
    Moment unsearched = end;
    Moment stretch_end = end;
    search->scan = TRUE;
    search->scan_end = end;
    if (moment_before(floor, run_oldest(run)))
        floor = run_oldest(run);
    if (trail_answers(&run->trail, search) && !moment_before(search->found, floor))
        return TRUE;

    for (; moment_before(floor, unsearched); rung--) {
        g_autoptr(Process) viewer = fork_nearest(run, moment_just_before(unsearched), error);
        if (!viewer || !descend(run, viewer, search, unsearched, rung, error))
            return FALSE;
        Moment start = viewer->at;
        search_forget(search);
        if (!replay(run, viewer, search, stretch_end, error))
            return FALSE;
        if (search->outcome == OUTCOME_PAUSE)
            return TRUE;
        if (search->matched >= 0) {
            trail_keep(&run->trail, search);
            search->outcome = OUTCOME_MATCH;
            return TRUE;
        }
        /*
         * Whether a bytecode begins a new line depends on the one before it, and a write matches
         * a step after it is seen. So the next stretch overlaps the start of this one.
         */
        gboolean unsure = moment_before(search->first_seen, unsearched);
        stretch_end =
            moment_earlier(end, unsure ? search->first_seen : (Moment){start.step + 1, 0});
        unsearched = start;
    }
    search->outcome = OUTCOME_END;
    return TRUE;
}

static gboolean has_made(const Process *process, gint64 object)
{
    return record_int(process->position, object < 0 ? "next_system_id" : "next_id", 0) >
           ABS(object);
}

/* Ids are given in order, so this is a bisection: first over checkpoints, then over steps. */
gboolean travel_find_creation(Run *run, Search *search, gint64 object, Moment end, GError **error)
{
    const Process *checkpoint =
        history_next_checkpoint(&run->history, moment_just_before(MOMENT_START));
    search->outcome = OUTCOME_END;
    if (!checkpoint || has_made(checkpoint, object))
        return TRUE;
    Moment start = checkpoint->at;
    while ((checkpoint = history_next_checkpoint(&run->history, start)) &&
           !has_made(checkpoint, object))
        start = checkpoint->at;
    search->found = checkpoint ? moment_earlier(checkpoint->at, end) : end;

    g_autoptr(Process) before = fork_nearest(run, start, error);
    while (before && search->found.step - before->at.step > 1) {
        g_autoptr(Process) probe = run_fork(run, before, error);
        Moment middle = {(before->at.step + search->found.step) / 2, 0};
        if (!probe || !replay_plainly(run, probe, search, middle, FALSE, error))
            return FALSE;
        if (search->outcome == OUTCOME_PAUSE)
            return TRUE;
        if (has_made(probe, object)) {
            search->found = middle;
        } else {
            process_end(before);
            before = g_steal_pointer(&probe);
        }
    }
    search->outcome = OUTCOME_MATCH;
    return before != NULL;
}

gboolean travel_explain(Run *run, gboolean library, GError **error)
{
    const Process *shown = travel_shown(run, error);
    if (!shown)
        return FALSE;
    Moment now = shown->at;
    if (record_bool(shown->position, "explained") || now.substep > 0)
        return TRUE;

    g_auto(Search) search;
    search_init(&search, library);
    search.unbroken = TRUE;
    search_add_stride(&search, NULL, NULL);
    if (!travel_find_before(run, &search, (Moment){now.step - FURTHEST_EXPLANATION, 0}, now, error))
        return FALSE;
    if (search.outcome != OUTCOME_MATCH)
        return TRUE;

    g_autoptr(Process) viewer = fork_nearest(run, search.found, error);
    if (!viewer || !replay_plainly(run, viewer, &search, search.found, FALSE, error) ||
        !replay_plainly(run, viewer, &search, now, TRUE, error))
        return FALSE;
    show(run, g_steal_pointer(&viewer));
    return TRUE;
}
