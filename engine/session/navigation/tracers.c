#include "engine/session/navigation/tracers.h"

#include "engine/protocol/topics.h"
#include "engine/session/navigation/handlers.h"

#include <glib/gi18n.h>

enum {
    SLICE_MICROSECONDS = 10000, /* less than the agent's own slice, so that one of those will do */
    FURTHEST_SLICE = 20000000,  /* steps; more than a slice ever covers */
    CALL_WINDOW = 100000,       /* steps; twice as many cannot fill the log of calls */
    RACE_SEARCH_STEPS = 200000, /* the least that a search runs further at a time */
};

/* How many steps behind the moment on screen a tracer leaves copies of itself. Each is rebuilt from
 * the one before it when the user has stepped past it. */
static const gint64 anchor_distances[TRACER_ANCHORS] = {200000, 5000, 200};

static gboolean is_alive(const Recording *recording, const Process *process)
{
    /* The inputs that a replay would read next go with the oldest checkpoint. */
    return process && process->pid > 0 && !moment_before(process->at, recording_oldest(recording));
}

static gboolean is_full(const TracerReplay *tracer)
{
    return tracer->process->position->tracer_is_full;
}

static gboolean restart(Recording *recording, TracerReplay *tracer, const TracerSpec *spec,
                        Moment from, GError **error)
{
    tracer_replay_clear(tracer);
    tracer->asked_from = from.step;
    if (moment_before(from, recording_oldest(recording)))
        from = recording_oldest(recording);
    tracer->process = travel_new_replay(recording, from, error);
    if (!tracer->process)
        return FALSE;
    tracer->spec = MESSAGE_COPY(TracerSpec, spec);
    tracer->from = from;
    wire_send_command(tracer->process->socket,
                      &(AgentCommand){.kind = COMMAND_TRACE, .tracer = *spec});
    return TRUE;
}

static gboolean has_further_to_go(const TracerReplay *tracer, Moment until)
{
    const Process *process = tracer->process;
    return moment_before(process->at, until) && !is_full(tracer) && !process->position->ended &&
           !process->position->failure;
}

/* A tracer stops by itself after a slice of time, so this need not wait long for a pause. */
static gboolean advance(Recording *recording, TracerReplay *tracer, Moment until,
                        gboolean is_hurried, GError **error)
{
    gint64 deadline = is_hurried ? g_get_monotonic_time() + SLICE_MICROSECONDS : G_MAXINT64;
    while (has_further_to_go(tracer, until) && g_get_monotonic_time() < deadline) {
        const Process *next = history_next_checkpoint(&recording->history, tracer->process->at);
        if (!travel_replay(recording, tracer->process,
                           next ? moment_earlier(next->at, until) : until, error)) {
            tracer_replay_clear(tracer);
            return FALSE;
        }
        if (recording->pausing && !is_hurried)
            break;
    }
    return TRUE;
}

/* A slice that cannot arrive would only delay the step. The page asks again in the background. */
static gboolean is_left_behind(const Recording *recording, const TracerReplay *tracer, gint64 step)
{
    return recording->step_waits && is_alive(recording, tracer->process) &&
           step - tracer->process->at.step > FURTHEST_SLICE;
}

static TraceSpan span_of(const TracerReplay *tracer, Moment until)
{
    return (TraceSpan){tracer->from.step, tracer->process->at.step, is_full(tracer),
                       has_further_to_go(tracer, until)};
}

static Message *ask_values(Recording *recording, const Query *query, GError **error)
{
    TracerReplay *tracer = &recording->tracers[TRACER_VALUES];
    g_autoptr(ValuesParams) params = message_decode(SCHEMA_OF(ValuesParams), query->params);
    TracerSpec spec = {TRACER_VALUES, .subjects = params->subjects};
    Moment from = {CLAMP(params->from, 0, recording->newest.step), 0};
    gboolean serves = is_alive(recording, tracer->process) && tracer->asked_from == params->from &&
                      RECORDS_EQUAL(TracerSpec, tracer->spec, &spec);
    if (!serves && !restart(recording, tracer, &spec, from, error))
        return NULL;
    tracer->asked_from = params->from;
    ValuesReply *reply = advance(recording, tracer, recording->newest, query->hurried, error)
                             ? recording_query(recording, tracer->process, query, error)
                             : NULL;
    if (reply)
        reply->span = span_of(tracer, recording->newest);
    return reply;
}

/* The log starts with the run. If it fills up before the moment on screen, another starts shortly
 * before that. */
static gboolean trace_calls(Recording *recording, gint64 step, gboolean is_hurried, GError **error)
{
    TracerReplay *tracer = &recording->tracers[TRACER_CALLS];
    gint64 *full_at = &recording->calls_full_at;
    for (;;) {
        gboolean is_late = *full_at && step >= *full_at;
        gint64 from = is_late ? MAX(1, (step / CALL_WINDOW - 1) * CALL_WINDOW) : 0;
        gboolean serves =
            is_alive(recording, tracer->process) && (tracer->asked_from > 0) == is_late &&
            tracer->asked_from <= step && tracer->process->at.step >= from &&
            !(is_full(tracer) && tracer->process->at.step <= step && tracer->asked_from < from);
        if (!serves) {
            if (!restart(recording, tracer, &(TracerSpec){.kind = TRACER_CALLS}, (Moment){from, 0},
                         error))
                return FALSE;
        }
        if (!is_left_behind(recording, tracer, step) &&
            !advance(recording, tracer, recording->newest, is_hurried, error))
            return FALSE;
        if (!is_late && is_full(tracer))
            *full_at = tracer->process->at.step;
        if (!is_full(tracer) || tracer->process->at.step > step ||
            (is_late && tracer->asked_from >= from))
            return TRUE;
    }
}

static Message *ask_calls(Recording *recording, const Query *query, GError **error)
{
    const TracerReplay *tracer = &recording->tracers[TRACER_CALLS];
    g_autoptr(CallsParams) params = message_decode(SCHEMA_OF(CallsParams), query->params);
    CallsReply *reply =
        trace_calls(recording, MIN(params->step, recording->newest.step), query->hurried, error)
            ? recording_query(recording, tracer->process, query, error)
            : NULL;
    if (reply)
        reply->span = span_of(tracer, recording->newest);
    return reply;
}

/* The latest that is not after `moment`, or NULL. */
static Process *nearest_anchor(const Recording *recording, const TracerReplay *tracer,
                               Moment moment)
{
    Process *nearest = NULL;
    for (int i = 0; i < TRACER_ANCHORS; i++) {
        Process *anchor = tracer->anchors[i];
        if (is_alive(recording, anchor) && !moment_before(moment, anchor->at) &&
            !(nearest && moment_before(anchor->at, nearest->at)))
            nearest = anchor;
    }
    return nearest;
}

void tracers_keep_spares(Recording *recording)
{
    Moment before = moment_just_before(recording_shown(recording));
    for (TracerKind kind = 0; kind < TRACER_KIND_COUNT; kind++) {
        Process *anchor = nearest_anchor(recording, &recording->tracers[kind], before);
        if (anchor)
            process_order_forks(anchor, 1);
    }
}

/* Brings a tracer that starts at `from` to the moment on screen. Its log cannot go back, so copies
 * left behind save a step back from replaying it all again. */
static gboolean follow(Recording *recording, TracerKind kind, Moment from, gboolean is_hurried,
                       GError **error)
{
    TracerReplay *tracer = &recording->tracers[kind];
    Moment now = recording_shown(recording);
    if (!is_alive(recording, tracer->process) || moment_before(now, tracer->process->at)) {
        g_clear_pointer(&tracer->process, process_end);
        Process *anchor = nearest_anchor(recording, tracer, now);
        tracer->process = anchor ? recording_fork(recording, anchor, NULL) : NULL;
    }
    if (!tracer->process && !restart(recording, tracer, &(TracerSpec){.kind = kind}, from, error))
        return FALSE;

    /* Starting has all code translated anew, so the first copy is left just after that. */
    Moment started = {tracer->from.step + 2, 0};
    for (int i = 0; i < TRACER_ANCHORS; i++) {
        gboolean is_first =
            i == 0 && moment_before(tracer->process->at, started) && moment_before(started, now);
        gboolean is_far = now.step - tracer->process->at.step > 2 * anchor_distances[i];
        if (!is_first && !is_far)
            continue;
        Moment behind = is_far ? (Moment){now.step - anchor_distances[i], 0} : started;
        if (!advance(recording, tracer, behind, is_hurried, error))
            return FALSE;
        if (has_further_to_go(tracer, behind))
            return TRUE;
        g_clear_pointer(&tracer->anchors[i], process_end);
        tracer->anchors[i] = recording_fork(recording, tracer->process, NULL);
    }
    return advance(recording, tracer, now, is_hurried, error);
}

static Message *ask_line_counts(Recording *recording, const Query *query, GError **error)
{
    const TracerReplay *tracer = &recording->tracers[TRACER_LINES];
    Moment now = recording_shown(recording);
    LineCountsReply *reply = follow(recording, TRACER_LINES, MOMENT_START, query->hurried, error)
                                 ? recording_query(recording, tracer->process, query, error)
                                 : NULL;
    if (reply)
        reply->span = span_of(tracer, now);
    return reply;
}

/* Just before the program starts its first thread, which is where races can begin. If it has not
 * done so yet, MOMENT_NEVER. */
static Moment before_first_thread(const Process *process)
{
    gint64 step = process->position->first_start;
    return step ? (Moment){step - 1, 0} : MOMENT_NEVER;
}

/* Until the program starts a thread, any process can say that there is nothing to tell. */
static Message *ask_memory(Recording *recording, const Query *query, GError **error)
{
    TracerReplay *tracer = &recording->tracers[TRACER_MEMORY];
    Process *shown = travel_shown(recording, error);
    if (!shown)
        return NULL;
    Moment now = shown->at, from = before_first_thread(shown);
    if (moment_before(now, from))
        return recording_query(recording, shown, query, error);
    if (!is_left_behind(recording, tracer, now.step) &&
        !follow(recording, TRACER_MEMORY, from, query->hurried, error))
        return NULL;
    /* The user may have acted since the tracer arrived. */
    if (moment_equal(tracer->process->at, now) &&
        !travel_replay(recording, tracer->process, now, error))
        return NULL;
    MemoryReply *reply = recording_query(recording, tracer->process, query, error);
    if (reply)
        reply->span = span_of(tracer, now);
    return reply;
}

static Message *ask_races(Recording *recording, const Query *query, GError **error)
{
    TracerReplay *tracer = &recording->tracers[TRACER_RACES];
    g_autoptr(RacesParams) params = message_decode(SCHEMA_OF(RacesParams), query->params);
    Process *shown = travel_shown(recording, error);
    if (!shown)
        return NULL;
    Moment from = before_first_thread(recording->leader ?: shown);
    Moment until = moment_earlier((Moment){params->step, 0}, recording->newest);
    if (moment_before(until, from))
        return recording_query(recording, shown, query, error);
    if (!is_alive(recording, tracer->process) &&
        !restart(recording, tracer, &(TracerSpec){.kind = TRACER_RACES}, from, error))
        return NULL;

    for (;;) {
        if (!advance(recording, tracer, until, query->hurried || params->first_only, error))
            return NULL;
        g_autoptr(RacesReply) reply = recording_query(recording, tracer->process, query, error);
        if (!reply)
            return NULL;
        reply->span = span_of(tracer, until);
        reply->is_partial &= !(params->first_only && reply->races.count > 0);
        if (!reply->is_partial || query->hurried || recording->pausing)
            return g_steal_pointer(&reply);
    }
}

static bool race_is_on(const RaceRecord *race, const char *field)
{
    return !field || g_str_equal(race->field, field) || g_strcmp0(race->collection, field) == 0 ||
           g_str_equal(strchr(race->field, '.') ? strchr(race->field, '.') + 1 : "", field);
}

gboolean tracers_find_race(Recording *recording, Search *search, const char *field, gint64 number,
                           GError **error)
{
    for (;;) {
        g_autoptr(Request) request =
            request_hurried(QUERY_RACES(&(RacesParams){.step = G_MAXINT64}));
        g_autoptr(RacesReply) reply = ask_races(recording, &request->query, error);
        if (!reply)
            return FALSE;
        gint64 count = 0;
        FOR_EACH_ITEM(race, reply->races) {
            if (race_is_on(race, field) && ++count == number) {
                search->found = (Moment){race->second.step, 0};
                search->outcome = OUTCOME_MATCH;
                return TRUE;
            }
        }
        if (recording->pausing || (!reply->is_partial && recording->ended)) {
            search->outcome = recording->pausing ? OUTCOME_PAUSE : OUTCOME_END;
            return TRUE;
        }
        Moment further = {2 * recording->newest.step + RACE_SEARCH_STEPS, 0};
        if (!reply->is_partial && !(travel_to(recording, search, recording->newest, error) &&
                                    travel_forward(recording, search, further, error)))
            return FALSE;
        if (search->outcome == OUTCOME_FAULT)
            return TRUE;
    }
}

static Message *ask_statement(Recording *recording, const Query *query, GError **error)
{
    TracerReplay *tracer = &recording->tracers[TRACER_STATEMENTS];
    g_autoptr(StatementParams) params = message_decode(SCHEMA_OF(StatementParams), query->params);
    Moment now = {CLAMP(params->step, 0, recording->newest.step), 0};
    gint64 horizon = now.step - STATEMENT_HORIZON;
    gint64 ahead =
        is_alive(recording, tracer->process) ? tracer->process->at.step - now.step : G_MININT64;
    if (ahead < -STATEMENT_HORIZON || ahead > STATEMENT_MARGIN || tracer->asked_from > horizon) {
        gint64 from = horizon - (ahead > 0 ? STATEMENT_MARGIN : 0);
        if (!restart(recording, tracer, &(TracerSpec){.kind = TRACER_STATEMENTS}, (Moment){from, 0},
                     error))
            return NULL;
    }
    while (has_further_to_go(tracer, now))
        if (!advance(recording, tracer, now, TRUE, error))
            return NULL;
    return recording_query(recording, tracer->process, query, error);
}

bool tracers_answer_topic(const char *topic)
{
#define X(name, Params, Reply) || g_str_equal(topic, #name)
    return false TRACER_TOPICS(X);
#undef X
}

static Message *ask(Recording *recording, const Query *query, GError **error)
{
#define X(name, Params, Reply)            \
    if (g_str_equal(query->topic, #name)) \
        return ask_##name(recording, query, error);
    TRACER_TOPICS(X)
#undef X
    g_return_val_if_reached(NULL);
}

Message *serve_tracer_query(Navigator *navigator, const Request *request, GError **error)
{
    Recording *recording = navigator->recording;
    Query query = request->query;
    recording->step_waits = query.hurried && request->kind != REQUEST_BACKGROUND_QUERY;
    query.hurried |= request->kind == REQUEST_BACKGROUND_QUERY;
    /* Without history there is nothing to replay, and the process on screen has empty logs. */
    if (moment_before(recording_shown(recording), recording_oldest(recording)))
        return navigator_ask(navigator, request, error);
    gint64 lost = recording->viewers_lost;
    g_autoptr(GError) failure = NULL;
    Message *reply = ask(recording, &query, &failure);
    if (!reply && recording->viewers_lost > lost) /* one that had been killed is replaced */
        return ask(recording, &query, error);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return reply;
}

/* The values that a subject took between two moments, or only the latest of them. */
static ValuesReply *values_between(Recording *recording, const TraceSubject *subject, Moment from,
                                   Moment to, GError **error)
{
    TracerSpec spec = {TRACER_VALUES, {(TraceSubject *)subject, 1}, .keeps_latest = true};
    TracerReplay tracer = {0};
    g_autoptr(Request) request = QUERY_VALUES(NULL);
    ValuesReply *reply = restart(recording, &tracer, &spec, from, error) &&
                                 advance(recording, &tracer, to, FALSE, error)
                             ? recording_query(recording, tracer.process, &request->query, error)
                             : NULL;
    tracer_replay_clear(&tracer);
    return reply;
}

Message *serve_last_change(Navigator *navigator, const Request *request, GError **error)
{
    Recording *recording = navigator->recording;
    Moment now = recording_shown(recording);
    g_auto(Search) search;
    search_init(&search, navigator->library);
    for (Moment end = now; moment_before(recording_oldest(recording), end);) {
        Moment start = history_nearest(&recording->history, moment_just_before(end))->at;
        g_autoptr(ValuesReply) reply =
            values_between(recording, &request->subject, start, end, error);
        if (!reply)
            return NULL;
        if (recording->pausing)
            return navigator_arrive(navigator, (StopCause){REASON_PAUSE, -1}, error);
        for (gsize i = reply->values.count; i-- > 0;) {
            search.found = (Moment){reply->values.items[i].step, 0};
            if (moment_before(search.found, now))
                return navigator_go_to_found(navigator, &search, error)
                           ? navigator_arrive(navigator, stop_cause_of(&search), error)
                           : NULL;
        }
        if (reply->has_entry)
            break;
        end = start;
    }
    return refuse(error, SESSION_ERROR_NOT_REACHED, _("History holds no earlier write to it"));
}
