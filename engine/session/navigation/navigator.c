#include "engine/session/navigation/navigator.h"

#include "engine/session/navigation/breakpoints.h"
#include "engine/session/navigation/handlers.h"

typedef GVariant *(*Verb)(Navigator *navigator, GVariant *request, GError **error);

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
    g_clear_pointer(&navigator->overview_params, g_variant_unref);
    g_free(navigator);
}

GVariant *navigator_ask(Navigator *navigator, GVariant *query, GError **error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(query);
    g_autoptr(GError) failure = NULL;
    Process *shown = travel_shown(navigator->recording, error);
    GVariant *answer = shown ? recording_ask(navigator->recording, shown, held, &failure) : NULL;
    if (g_error_matches(failure, SESSION_ERROR, SESSION_ERROR_ENGINE)) {
        shown = travel_shown(navigator->recording, error);
        return shown ? recording_ask(navigator->recording, shown, held, error) : NULL;
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return answer;
}

static GVariant *ask_aside(Navigator *navigator, GVariant *request, GError **error)
{
    Recording *recording = navigator->recording;
    if (!recording->aside) {
        Process *shown = travel_shown(recording, error);
        recording->aside = shown ? recording_fork(recording, shown, error) : NULL;
    }
    if (!recording->aside)
        return NULL;
    g_autoptr(GVariant) query = record_get(request, "query");
    recording->is_interruptible = TRUE;
    GVariant *answer = recording_ask_interruptibly(recording, recording->aside, query, error);
    recording->is_interruptible = FALSE;
    if (!answer)
        g_clear_pointer(&recording->aside, process_end);
    return answer;
}

GVariant *navigator_arrive(Navigator *navigator, Arrival arrival, GError **error)
{
    Recording *recording = navigator->recording;
    /* A pause deep in the library would wait for a replay, to explain a call made long before. */
    gboolean explained = g_strcmp0(arrival.reason, "pause") == 0 ||
                         travel_explain(recording, navigator->library, error);
    g_autoptr(GVariant) overview =
        explained
            ? navigator_ask(navigator, request_query("overview", navigator->overview_params), error)
            : NULL;
    if (!overview)
        return NULL;
    Record reply = RECORD_INIT;
    record_put_all(&reply, overview);
    record_put_string(&reply, "reason", arrival.reason);
    if (arrival.breakpoint >= 0)
        record_put_int(&reply, "breakpoint", arrival.breakpoint);
    record_put_string(&reply, "fault", recording->fault);
    record_put_int(&reply, "oldest", recording_oldest(recording).step);
    record_put_int(&reply, "newest", recording->newest.step);
    record_put_bool(&reply, "live", moment_equal(recording_shown(recording), recording->newest));
    return g_variant_ref_sink(record_end(&reply));
}

Arrival arrival_of(const Search *search)
{
    static const char *const reasons[] = {
        [OUTCOME_LIMIT] = "step", [OUTCOME_MATCH] = "step",  [OUTCOME_PAUSE] = "pause",
        [OUTCOME_END] = "end",    [OUTCOME_FAULT] = "fault",
    };
    return (Arrival){reasons[search->outcome], -1};
}

gboolean navigator_go_to_found(Navigator *navigator, Search *search, GError **error)
{
    if (!travel_to(navigator->recording, search, search->found, error))
        return FALSE;
    if (search->outcome != OUTCOME_PAUSE)
        search->outcome = OUTCOME_MATCH;
    return TRUE;
}

static GVariant *set_overview(Navigator *navigator, GVariant *request, GError **error)
{
    g_clear_pointer(&navigator->overview_params, g_variant_unref);
    navigator->overview_params = record_get(request, "params");
    return navigator_arrive(navigator, (Arrival){NULL, -1}, error);
}

static GVariant *set_breakpoints(Navigator *navigator, GVariant *request, GError **error)
{
    g_autoptr(GVariant) list = record_get(request, "breakpoints");
    if (!breakpoints_set(navigator->breakpoints, list, error))
        return NULL;
    Record reply = RECORD_INIT;
    return g_variant_ref_sink(record_end(&reply));
}

/* A request that fails in the past leaves the screen where it was. If it only lost a viewer, it is
 * tried once more. */
static GVariant *serve_carefully(Navigator *navigator, Verb serve, GVariant *request,
                                 GError **error)
{
    Recording *recording = navigator->recording;
    Moment shown = recording_shown(recording);
    Moment newest = recording->newest;
    gint64 lost = recording->viewers_lost;
    g_autoptr(GError) failure = NULL;
    GVariant *reply = serve(navigator, request, &failure);
    if (reply)
        return reply;

    g_auto(Search) search;
    search_init(&search, navigator->library);
    search.unbroken = TRUE;
    gboolean stayed =
        serve != serve_again && serve != serve_action && moment_equal(newest, recording->newest);
    if (stayed && failure->code == SESSION_ERROR_ENGINE &&
        travel_to(recording, &search, shown, NULL) && recording->viewers_lost > lost)
        return serve(navigator, request, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

GVariant *navigator_serve(Navigator *navigator, GVariant *request, GError **error)
{
    static const struct {
        const char *name;
        Verb serve;
    } verbs[] = {
        {"move", serve_move},
        {"query", navigator_ask},
        {"aside", ask_aside},
        {"begin", serve_begin},
        {"go", serve_go},
        {"scrub", serve_scrub},
        {"creation", serve_creation},
        {"last-write", serve_last_write},
        {"trace", serve_trace},
        {"overview", set_overview},
        {"breakpoints", set_breakpoints},
        {"name", serve_name},
        {"action", serve_action},
        {"again", serve_again},
    };
    if (!recording_await_start(navigator->recording, error))
        return NULL;
    const char *verb = record_string(request, "verb", "");
    if (!g_str_equal(verb, "query") && !g_str_equal(verb, "aside"))
        g_clear_pointer(&navigator->recording->aside, process_end);
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (g_str_equal(verbs[i].name, verb))
            return serve_carefully(navigator, verbs[i].serve, request, error);
    g_return_val_if_reached(NULL);
}
