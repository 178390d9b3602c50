#include "engine/session/navigation/navigator.h"

#include "engine/session/navigation/breakpoints.h"
#include "engine/session/navigation/handlers.h"
#include "engine/session/navigation/tracers.h"

typedef Message *(*Handler)(Navigator *navigator, const Request *request, GError **error);

Navigator *navigator_new(const RecordingHost *host, GError **error)
{
    Recording *recording = recording_start(host, error);
    if (!recording)
        return NULL;
    Navigator *navigator = g_new(Navigator, 1);
    *navigator =
        (Navigator){.host = host, .recording = recording, .breakpoints = breakpoints_new()};
    return navigator;
}

void navigator_free(Navigator *navigator)
{
    recording_free(navigator->recording);
    g_array_unref(navigator->breakpoints);
    message_unref(navigator->overview_params);
    g_free(navigator);
}

Message *navigator_ask(Navigator *navigator, const Request *request, GError **error)
{
    g_autoptr(GError) failure = NULL;
    Process *shown = travel_shown(navigator->recording, error);
    Message *answer =
        shown ? recording_query(navigator->recording, shown, &request->query, &failure) : NULL;
    if (g_error_matches(failure, SESSION_ERROR, SESSION_ERROR_ENGINE)) {
        shown = travel_shown(navigator->recording, error);
        return shown ? recording_query(navigator->recording, shown, &request->query, error) : NULL;
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return answer;
}

static Message *ask_in_background(Navigator *navigator, const Request *request, GError **error)
{
    Recording *recording = navigator->recording;
    if (!recording->background) {
        Process *shown = travel_shown(recording, error);
        recording->background = shown ? recording_fork(recording, shown, error) : NULL;
    }
    if (!recording->background)
        return NULL;
    recording->is_interruptible = TRUE;
    Message *answer =
        recording_query_interruptibly(recording, recording->background, &request->query, error);
    recording->is_interruptible = FALSE;
    if (!answer)
        g_clear_pointer(&recording->background, process_end);
    return answer;
}

Message *navigator_arrive(Navigator *navigator, StopCause cause, GError **error)
{
    Recording *recording = navigator->recording;
    /* A pause deep in the library would wait for a replay, to explain a call made long before. */
    bool for_picture = OR_EMPTY(OverviewParams, navigator->overview_params)->for_picture;
    if (cause.reason != REASON_PAUSE &&
        !travel_explain(recording, navigator->library, for_picture, error))
        return NULL;
    g_autoptr(Request) query = QUERY_OVERVIEW(navigator->overview_params);
    Overview *overview = navigator_ask(navigator, query, error);
    if (!overview)
        return NULL;
    /* What ran before a test's first line is set-up, not a step that the user took. */
    if (moment_equal(recording_shown(recording), navigator->beginning))
        overview->ran = NULL;
    overview->reason = cause.reason;
    if (cause.breakpoint >= 0)
        SET_FIELD(overview, breakpoint, cause.breakpoint);
    if (recording->fault)
        overview->fault =
            arena_adopt(message_arena(overview), g_utf8_make_valid(recording->fault, -1));
    overview->condition_error =
        arena_adopt(message_arena(overview), g_strdup(recording->guard_failure));
    SET_FIELD(overview, oldest, recording_oldest(recording).step);
    SET_FIELD(overview, newest, recording->newest.step);
    SET_FIELD(overview, live, moment_equal(recording_shown(recording), recording->newest));
    return overview;
}

StopCause stop_cause_of(const Search *search)
{
    static const StopReason reasons[] = {
        [OUTCOME_LIMIT] = REASON_STEP,  [OUTCOME_MATCH] = REASON_STEP,
        [OUTCOME_PAUSE] = REASON_PAUSE, [OUTCOME_END] = REASON_END,
        [OUTCOME_FAULT] = REASON_FAULT,
    };
    return (StopCause){reasons[search->outcome], -1};
}

gboolean navigator_go_to_found(Navigator *navigator, Search *search, GError **error)
{
    if (!travel_to(navigator->recording, search, search->found, error))
        return FALSE;
    if (search->outcome != OUTCOME_PAUSE)
        search->outcome = OUTCOME_MATCH;
    return TRUE;
}

static Message *set_overview(Navigator *navigator, const Request *request, GError **error)
{
    message_unref(navigator->overview_params);
    navigator->overview_params = MESSAGE_COPY(OverviewParams, &request->overview);
    return navigator_arrive(navigator, (StopCause){REASON_NONE, -1}, error);
}

static Message *set_breakpoints(Navigator *navigator, const Request *request, GError **error)
{
    return breakpoints_set(navigator->breakpoints, request->breakpoints, error)
               ? message_ref(message_empty(SCHEMA_OF(Nothing)))
               : NULL;
}

/* A request that fails in the past leaves the screen where it was. If it only lost a viewer, it is
 * tried once more. */
static Message *serve_carefully(Navigator *navigator, Handler serve, const Request *request,
                                GError **error)
{
    Recording *recording = navigator->recording;
    Moment shown = recording_shown(recording);
    Moment newest = recording->newest;
    gint64 lost = recording->viewers_lost;
    g_autoptr(GError) failure = NULL;
    Message *reply = serve(navigator, request, &failure);
    if (reply)
        return reply;

    g_auto(Search) search;
    search_init(&search, navigator->library);
    search.uninterruptible = TRUE;
    gboolean stayed =
        serve != serve_again && serve != serve_action && moment_equal(newest, recording->newest);
    if (stayed && failure->code == SESSION_ERROR_ENGINE &&
        travel_to(recording, &search, shown, NULL) && recording->viewers_lost > lost)
        return serve(navigator, request, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

Message *navigator_serve(Navigator *navigator, const Request *request, GError **error)
{
    static const Handler handlers[REQUEST_KIND_COUNT] = {
        [REQUEST_BEGIN] = serve_begin,
        [REQUEST_MOVE] = serve_move,
        [REQUEST_GO] = serve_go,
        [REQUEST_SCRUB] = serve_scrub,
        [REQUEST_CREATION] = serve_creation,
        [REQUEST_LAST_WRITE] = serve_last_write,
        [REQUEST_LAST_CHANGE] = serve_last_change,
        [REQUEST_QUERY] = navigator_ask,
        [REQUEST_BACKGROUND_QUERY] = ask_in_background,
        [REQUEST_EVALUATE] = serve_evaluate,
        [REQUEST_SET_OVERVIEW] = set_overview,
        [REQUEST_SET_BREAKPOINTS] = set_breakpoints,
        [REQUEST_ACTION] = serve_action,
        [REQUEST_TRACE] = serve_trace,
        [REQUEST_RUN_AGAIN] = serve_again,
        [REQUEST_NAME_MOMENT] = serve_name,
    };
    g_return_val_if_fail(handlers[request->kind], NULL);
    if (!recording_await_start(navigator->recording, error))
        return NULL;
    g_clear_pointer(&navigator->recording->guard_failure, g_free);
    if (!request_only_looks(request))
        g_clear_pointer(&navigator->recording->background, process_end);
    if (tracers_answer_topic(request->query.topic))
        return serve_tracer_query(navigator, request, error);
    return serve_carefully(navigator, handlers[request->kind], request, error);
}
