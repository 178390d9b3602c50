#include "engine/session/navigation/travel.h"

#include "engine/session/process/failure.h"

#include <glib/gi18n.h>

/*
 * A replay leaves temporary checkpoints this many steps short of its target. A step back then
 * replays from the lowest, and each temporary checkpoint is rebuilt from the one above when the
 * user has stepped past it.
 */
static const gint64 temporary_distances[] = {40000000, 2000000, 100000, 5000};

enum {
    NEAREST_TEMPORARY = G_N_ELEMENTS(temporary_distances) - 1,
    EXPLAINED_DISTANCE = 200,
    FURTHEST_EXPLANATION = 20000000, /* steps to look back for what just ran */
};

static gboolean give_due_actions(Recording *recording, Process *viewer, GError **error)
{
    while (viewer->actions < recording->actions->len) {
        const UserAction *user_action =
            &g_array_index(recording->actions, UserAction, viewer->actions);
        if (moment_before(viewer->at, user_action->at))
            break;
        g_autoptr(AgentReport) answer =
            recording_act(recording, viewer, user_action->action, error);
        if (!answer)
            return FALSE;
        viewer->actions++;
    }
    return TRUE;
}

/* A replay that stands where the leader once stood must be the same machine. */
static gboolean check_digest(const Process *viewer, const Process *reference, GError **error)
{
    if (!reference || reference->position->failure || !moment_equal(viewer->at, reference->at) ||
        viewer->actions != reference->actions ||
        viewer->position->digest == reference->position->digest)
        return TRUE;
    g_autofree char *step = g_strdup_printf("%" G_GINT64_FORMAT, viewer->at.step);
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                _("The replay differs from the run at step %s. This is a fault in jvmscope"), step);
    return FALSE;
}

static gboolean resume(Recording *recording, Process *process, Search *search, Moment until,
                       GError **error)
{
    if (recording->pausing && !search->uninterruptible) {
        search->outcome = OUTCOME_PAUSE;
        return TRUE;
    }
    g_auto(Arena) scratch = {0};
    if (!recording_resume(recording, process, search_to_goal(search, until, &scratch), error))
        return FALSE;
    search_take_stop(search, process->position);
    return TRUE;
}

/* Runs a viewer, halting on the way to repeat the user's actions and to compare digests. */
static gboolean replay(Recording *recording, Process *viewer, Search *search, Moment until,
                       GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    while (search->outcome == OUTCOME_LIMIT && moment_before(viewer->at, until)) {
        if (!give_due_actions(recording, viewer, error))
            return FALSE;
        const Process *checkpoint = history_next_checkpoint(&recording->history, viewer->at);
        Moment halt = checkpoint ? moment_earlier(until, checkpoint->at) : until;
        if (viewer->actions < recording->actions->len)
            halt = moment_earlier(
                halt, g_array_index(recording->actions, UserAction, viewer->actions).at);
        if (!resume(recording, viewer, search, halt, error) ||
            !check_digest(viewer, checkpoint, error) ||
            !check_digest(viewer, recording->leader, error))
            return FALSE;
    }
    /* A replay can only fail where the run did. */
    if (search->outcome == OUTCOME_FAULT &&
        !(recording->fault && viewer->at.step == recording->newest.step)) {
        g_autofree char *failure = failure_describe(viewer->position);
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, failure);
        return FALSE;
    }
    /* What the user did at this very moment shows at it. */
    return give_due_actions(recording, viewer, error);
}

/* A new viewer, at the nearest sleeping fork that is still alive. */
static Process *fork_nearest(Recording *recording, Moment moment, GError **error)
{
    for (;;) {
        Process *nearest = history_nearest(&recording->history, moment);
        if (!nearest && recording->fault && !recording->leader) {
            g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, recording->fault);
            return NULL;
        }
        if (!nearest && recording->no_checkpoint) {
            g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                                recording->no_checkpoint);
            return NULL;
        }
        if (!nearest) {
            g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_DROPPED,
                                _("That moment is older than the history that was kept"));
            return NULL;
        }
        Process *viewer = recording_fork(recording, nearest, error);
        /* A fork that was made ahead says nothing unless it has died since. */
        if (viewer && wire_ready(viewer->socket)) {
            process_end(viewer);
            continue;
        }
        if (viewer || nearest->pid > 0)
            return viewer;
        g_clear_error(error);
        history_remove(&recording->history, nearest);
    }
}

static gboolean replay_plainly(Recording *recording, Process *viewer, Search *search, Moment until,
                               gboolean explain, GError **error)
{
    g_auto(Search) plain;
    search_init(&plain, search->library);
    plain.uninterruptible = search->uninterruptible;
    plain.explain = explain;
    gboolean replayed = replay(recording, viewer, &plain, until, error);
    search->outcome = plain.outcome;
    return replayed;
}

/* Brings a viewer to within twice the distance of temporary checkpoint `last` from `target`,
 * leaving temporary checkpoints. */
static gboolean descend(Recording *recording, Process *viewer, Search *search, Moment target,
                        int last, GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    for (int i = 0; i <= last && search->outcome == OUTCOME_LIMIT; i++) {
        if (target.step - viewer->at.step <= 2 * temporary_distances[i])
            continue;
        Moment place = {target.step - temporary_distances[i], 0};
        if (!replay_plainly(recording, viewer, search, place, FALSE, error))
            return FALSE;
        Process *temporary =
            search->outcome == OUTCOME_LIMIT ? recording_fork(recording, viewer, NULL) : NULL;
        if (temporary)
            history_add_temporary(&recording->history, temporary);
    }
    return TRUE;
}

Process *travel_replay_aside(Recording *recording, Moment moment, GError **error)
{
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.uninterruptible = TRUE;
    g_autoptr(Process) viewer = fork_nearest(recording, moment, error);
    return viewer && replay_plainly(recording, viewer, &search, moment, FALSE, error)
               ? g_steal_pointer(&viewer)
               : NULL;
}

void travel_leave_temporaries(Recording *recording, Moment moment)
{
    const Process *nearest = history_nearest(&recording->history, moment_just_before(moment));
    if (!nearest || moment.step - nearest->at.step <= 2 * temporary_distances[NEAREST_TEMPORARY])
        return;
    g_auto(Search) search;
    search_init(&search, FALSE);
    g_autoptr(Process) viewer = fork_nearest(recording, moment_just_before(moment), NULL);
    if (viewer)
        descend(recording, viewer, &search, moment, NEAREST_TEMPORARY, NULL);
}

void travel_leave_explained_temporary(Recording *recording, Moment moment)
{
    const Process *nearest = history_nearest(&recording->history, moment_just_before(moment));
    if (!nearest || moment.step - nearest->at.step <= 2 * EXPLAINED_DISTANCE)
        return;
    g_auto(Search) search;
    search_init(&search, FALSE);
    Moment place = {moment.step - EXPLAINED_DISTANCE, 0};
    g_autoptr(Process) viewer = fork_nearest(recording, place, NULL);
    if (!viewer || !replay_plainly(recording, viewer, &search, place, TRUE, NULL) ||
        search.outcome != OUTCOME_LIMIT)
        return;
    Process *temporary = recording_fork(recording, viewer, NULL);
    if (temporary)
        history_add_temporary(&recording->history, temporary);
}

static void show(Recording *recording, Process *viewer)
{
    g_clear_pointer(&recording->viewer, process_end);
    recording->viewer = viewer;
}

static Process *viewer_before(Recording *recording, Moment moment, GError **error)
{
    const Process *nearest = history_nearest(&recording->history, moment);
    const Process *shown = recording->viewer;
    if (shown && shown->pid > 0 && !moment_before(moment, shown->at) &&
        !(nearest && moment_before(shown->at, nearest->at)))
        return g_steal_pointer(&recording->viewer);
    return fork_nearest(recording, moment, error);
}

gboolean travel_to(Recording *recording, Search *search, Moment moment, GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    if (recording->leader && moment_equal(moment, recording->newest)) {
        show(recording, NULL);
        return TRUE;
    }
    g_autoptr(Process) viewer = viewer_before(recording, moment, error);
    if (!viewer || !descend(recording, viewer, search, moment, NEAREST_TEMPORARY, error) ||
        !replay_plainly(recording, viewer, search, moment, TRUE, error))
        return FALSE;
    show(recording, g_steal_pointer(&viewer));
    return TRUE;
}

Process *travel_shown(Recording *recording, GError **error)
{
    if (recording->viewer && recording->viewer->pid > 0)
        return recording->viewer;
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.uninterruptible = TRUE;
    if (!travel_to(recording, &search, recording_shown(recording), error))
        return NULL;
    return recording->viewer ? recording->viewer : recording->leader;
}

gboolean travel_forward(Recording *recording, Search *search, Moment until, GError **error)
{
    search->outcome = OUTCOME_LIMIT;
    if (recording->viewer && !replay(recording, recording->viewer, search,
                                     moment_earlier(until, recording->newest), error)) {
        show(recording, NULL); /* it may have gone astray, so it is not shown */
        return FALSE;
    }
    if (search->outcome != OUTCOME_LIMIT || !moment_before(recording->newest, until))
        return TRUE;

    if (recording->ended) {
        search->outcome = recording->fault ? OUTCOME_FAULT : OUTCOME_END;
        return TRUE;
    }
    if (recording->leader) {
        show(recording, NULL);
        if (resume(recording, recording->leader, search, until, NULL))
            return TRUE;
    }
    search->outcome = OUTCOME_FAULT;
    return TRUE;
}

gboolean travel_search_range(Recording *recording, Search *search, Moment from, Moment to,
                             GError **error)
{
    g_autoptr(Process) viewer = fork_nearest(recording, from, error);
    if (!viewer || !replay_plainly(recording, viewer, search, from, FALSE, error))
        return FALSE;
    return search->outcome == OUTCOME_PAUSE || replay(recording, viewer, search, to, error);
}

gboolean travel_replay(Recording *recording, Process *process, Moment until, GError **error)
{
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.uninterruptible = TRUE;
    return replay(recording, process, &search, until, error);
}

Process *travel_new_replay(Recording *recording, Moment moment, GError **error)
{
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.uninterruptible = TRUE;
    g_autoptr(Process) process = fork_nearest(recording, moment, error);
    return process && descend(recording, process, &search, moment, NEAREST_TEMPORARY - 1, error) &&
                   replay(recording, process, &search, moment, error)
               ? g_steal_pointer(&process)
               : NULL;
}

gboolean travel_find_before(Recording *recording, Search *search, Moment earliest, Moment end,
                            GError **error)
{
    /* A step is usually near and slow to look for; a breakpoint may be far and costs nothing. */
    int temporary = search->explain ? NEAREST_TEMPORARY : -1;
    Moment unsearched = end;
    Moment interval_end = end;
    search->scan = TRUE;
    search->scan_end = end;
    if (moment_before(earliest, recording_oldest(recording)))
        earliest = recording_oldest(recording);
    if (match_cache_answers(&recording->match_cache, search) &&
        !moment_before(search->found, earliest))
        return TRUE;

    for (; moment_before(earliest, unsearched); temporary--) {
        g_autoptr(Process) viewer = fork_nearest(recording, moment_just_before(unsearched), error);
        if (!viewer || !descend(recording, viewer, search, unsearched, temporary, error))
            return FALSE;
        Moment start = viewer->at;
        search_forget(search);
        if (!replay(recording, viewer, search, interval_end, error))
            return FALSE;
        if (search->outcome == OUTCOME_PAUSE)
            return TRUE;
        if (search->matched >= 0) {
            match_cache_keep(&recording->match_cache, search);
            search->outcome = OUTCOME_MATCH;
            return TRUE;
        }
        /*
         * Whether a bytecode begins a new line depends on the one before it, and a write matches
         * a step after it is seen. So the next span overlaps the start of this one.
         */
        gboolean unsure = moment_before(search->first_seen, unsearched);
        interval_end =
            moment_earlier(end, unsure ? search->first_seen : (Moment){start.step + 1, 0});
        unsearched = start;
    }
    search->outcome = OUTCOME_END;
    return TRUE;
}

static gboolean has_made(const Process *process, gint64 object)
{
    const AgentReport *position = process->position;
    return (object < 0 ? position->next_system_id : position->next_id) > ABS(object);
}

/* Ids are given in order, so this is a bisection: first over checkpoints, then over steps. */
gboolean travel_find_creation(Recording *recording, Search *search, gint64 object, Moment end,
                              GError **error)
{
    const Process *checkpoint =
        history_next_checkpoint(&recording->history, moment_just_before(MOMENT_START));
    search->outcome = OUTCOME_END;
    if (!checkpoint || has_made(checkpoint, object))
        return TRUE;
    Moment start = checkpoint->at;
    while ((checkpoint = history_next_checkpoint(&recording->history, start)) &&
           !has_made(checkpoint, object))
        start = checkpoint->at;
    search->found = checkpoint ? moment_earlier(checkpoint->at, end) : end;

    g_autoptr(Process) before = fork_nearest(recording, start, error);
    while (before && search->found.step - before->at.step > 1) {
        g_autoptr(Process) probe = recording_fork(recording, before, error);
        Moment middle = {(before->at.step + search->found.step) / 2, 0};
        if (!probe || !replay_plainly(recording, probe, search, middle, FALSE, error))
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

gboolean travel_explain(Recording *recording, gboolean library, gboolean with_accesses,
                        GError **error)
{
    const Process *shown = travel_shown(recording, error);
    if (!shown)
        return FALSE;
    Moment now = shown->at;
    /* A run that could leave no checkpoint can still be stepped. */
    gboolean lacks_accesses = with_accesses && !shown->position->knows_accesses &&
                              !shown->position->ended && !recording->no_checkpoint;
    if ((shown->position->explained && !lacks_accesses) || now.substep > 0)
        return TRUE;

    g_auto(Search) search;
    search_init(&search, library);
    search.uninterruptible = TRUE;
    search_add_step(&search, NULL, NULL);
    if (!travel_find_before(recording, &search, (Moment){now.step - FURTHEST_EXPLANATION, 0}, now,
                            error))
        return FALSE;
    if (search.outcome != OUTCOME_MATCH)
        return TRUE;

    Moment from = search.found;
    if (with_accesses)
        from = moment_earlier(from, (Moment){now.step - ACCESS_HORIZON, 0});
    if (moment_before(from, recording_oldest(recording)))
        from = recording_oldest(recording);
    g_autoptr(Process) viewer = fork_nearest(recording, from, error);
    if (!viewer || !replay_plainly(recording, viewer, &search, from, FALSE, error) ||
        !replay_plainly(recording, viewer, &search, now, TRUE, error))
        return FALSE;
    show(recording, g_steal_pointer(&viewer));
    return TRUE;
}
