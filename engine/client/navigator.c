#include "engine/client/navigator.h"

#include "engine/client/breakpoints.h"

#include <glib/gi18n.h>

/* Why a move ended. */
typedef struct {
    const char *reason;
    int breakpoint;
} Arrival;

typedef GVariant *(*Verb)(Navigator *navigator, GVariant *request, GError **error);

Navigator *navigator_new(const RunHost *host, GError **error)
{
    Run *run = run_start(host, error);
    if (!run)
        return NULL;
    Navigator *navigator = g_new(Navigator, 1);
    *navigator = (Navigator){.host = host, .run = run, .breakpoints = breakpoints_new()};
    return navigator;
}

void navigator_free(Navigator *navigator)
{
    run_free(navigator->run);
    g_array_unref(navigator->breakpoints);
    g_clear_pointer(&navigator->overview_params, g_variant_unref);
    g_free(navigator);
}

static Moment now(const Navigator *navigator)
{
    const Run *run = navigator->run;
    return run->viewer ? run->viewer->at : run->newest;
}

static GVariant *refuse(GError **error, SessionError code, const char *message)
{
    g_set_error_literal(error, SESSION_ERROR, code, message);
    return NULL;
}

/* Asks the process on screen. If that has just died, its replacement gets the question. */
static GVariant *ask(Navigator *navigator, GVariant *query, GError **error)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(query);
    g_autoptr(GError) failure = NULL;
    Process *shown = travel_shown(navigator->run, error);
    GVariant *answer = shown ? run_ask(navigator->run, shown, held, &failure) : NULL;
    if (g_error_matches(failure, SESSION_ERROR, SESSION_ERROR_ENGINE)) {
        shown = travel_shown(navigator->run, error);
        return shown ? run_ask(navigator->run, shown, held, error) : NULL;
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return answer;
}

static GVariant *arrive(Navigator *navigator, Arrival arrival, GError **error)
{
    Run *run = navigator->run;
    gboolean explained = travel_explain(run, navigator->library, error);
    g_autoptr(GVariant) overview =
        explained ? ask(navigator, request_query("overview", navigator->overview_params), error)
                  : NULL;
    if (!overview)
        return NULL;
    Record reply = RECORD_INIT;
    record_put_all(&reply, overview);
    record_put_string(&reply, "reason", arrival.reason);
    if (arrival.breakpoint >= 0)
        record_put_int(&reply, "breakpoint", arrival.breakpoint);
    record_put_string(&reply, "fault", run->fault);
    record_put_int(&reply, "oldest", run_oldest(run).step);
    record_put_int(&reply, "newest", run->newest.step);
    record_put_bool(&reply, "live", moment_equal(now(navigator), run->newest));
    return g_variant_ref_sink(record_end(&reply));
}

static Arrival arrival_of(const Search *search)
{
    static const char *const reasons[] = {
        [OUTCOME_LIMIT] = "step", [OUTCOME_MATCH] = "step",  [OUTCOME_PAUSE] = "pause",
        [OUTCOME_END] = "end",    [OUTCOME_FAULT] = "fault",
    };
    return (Arrival){reasons[search->outcome], -1};
}

/* Moves */

/* A move's conditions are its breakpoints, then trouble, then the step itself. */
static Arrival arrival_of_move(Navigator *navigator, const Search *search)
{
    if (search->outcome != OUTCOME_MATCH)
        return arrival_of(search);
    if (search->matched < (int)navigator->breakpoints->len)
        return (Arrival){"breakpoint", search->matched};
    const Process *shown = travel_shown(navigator->run, NULL);
    gboolean trouble = shown && search_kind(search, search->matched) == CONDITION_TROUBLE;
    return (Arrival){trouble ? record_string(shown->position, "trouble", "step") : "step", -1};
}

static GVariant *arrive_after_move(Navigator *navigator, const Search *search, GError **error)
{
    Arrival arrival = arrival_of_move(navigator, search);
    arrival.reason = g_intern_string(arrival.reason); /* explaining may replace the process */
    return arrive(navigator, arrival, error);
}

static GVariant *move_forward(Navigator *navigator, Search *search, GError **error)
{
    Run *run = navigator->run;
    Moment until = run->newest;
    int counted = breakpoints_nearest(navigator->breakpoints, now(navigator), FALSE, &until);
    if (!travel_forward(run, search, until, error))
        return NULL;
    if (search->outcome == OUTCOME_LIMIT && counted >= 0)
        return arrive(navigator, (Arrival){"breakpoint", counted}, error);

    if (search->outcome == OUTCOME_LIMIT) {
        breakpoints_arm(navigator->breakpoints, search);
        if (!travel_forward(run, search, MOMENT_NEVER, error))
            return NULL;
        if (moment_before(until, run->newest) && search->outcome != OUTCOME_FAULT)
            breakpoints_take_counts(navigator->breakpoints, search, run->newest);
    }
    return arrive_after_move(navigator, search, error);
}

/* Goes to what a search backwards found. */
static gboolean go_to_found(Navigator *navigator, Search *search, GError **error)
{
    if (!travel_to(navigator->run, search, search->found, error))
        return FALSE;
    if (search->outcome != OUTCOME_PAUSE)
        search->outcome = OUTCOME_MATCH;
    return TRUE;
}

static GVariant *move_back(Navigator *navigator, Search *search, gboolean to_start, GError **error)
{
    Run *run = navigator->run;
    Moment floor = run_oldest(run);
    int counted = breakpoints_nearest(navigator->breakpoints, now(navigator), TRUE, &floor);
    if (!travel_find_before(run, search, floor, now(navigator), error))
        return NULL;
    if (search->outcome == OUTCOME_PAUSE)
        return arrive(navigator, arrival_of(search), error);
    if (search->outcome == OUTCOME_MATCH && moment_before(floor, search->found))
        return go_to_found(navigator, search, error) ? arrive_after_move(navigator, search, error)
                                                     : NULL;

    Arrival arrival = {counted >= 0 ? "breakpoint" : "start", counted};
    if (counted < 0 && !to_start)
        floor = now(navigator);
    else if (counted < 0 && !search->library && moment_before(floor, navigator->beginning))
        floor = moment_earlier(navigator->beginning, now(navigator));
    return travel_to(run, search, floor, error) ? arrive(navigator, arrival, error) : NULL;
}

static GVariant *move(Navigator *navigator, GVariant *request, GError **error)
{
    const Process *shown = travel_shown(navigator->run, error);
    if (!shown)
        return NULL;
    navigator->library = record_bool(request, "library");
    gboolean runs = record_int(request, "move", MOVE_INTO) == MOVE_RUN;
    gboolean by_event = !runs && record_int(request, "grain", GRAIN_LINE) == GRAIN_EVENT;

    g_auto(Search) search;
    search_init(&search, navigator->library);
    breakpoints_add_to(navigator->breakpoints, &search);
    search_add(&search, CONDITION_TROUBLE, NULL, 1);
    if (by_event) {
        Record keys = RECORD_INIT;
        record_put_string(&keys, "event", record_string(request, "kinds", ""));
        record_put_bool(&keys, "own", !navigator->library);
        search_add(&search, CONDITION_EVENT, record_end(&keys), 1);
    } else if (!runs) {
        search_add_stride(&search, request, shown->position);
    }

    if (!breakpoints_count(navigator->breakpoints, navigator->run, error))
        return NULL;
    return record_bool(request, "back") ? move_back(navigator, &search, !by_event, error)
                                        : move_forward(navigator, &search, error);
}

/* Goes to the moment that a search names, counting from the start of the run. */
static gboolean seek(Navigator *navigator, Search *search, Moment until, GError **error)
{
    Run *run = navigator->run;
    Moment from = search->conditions->len > 0 ? MOMENT_START : moment_earlier(until, run->newest);
    if (!travel_to(run, search, from, error))
        return FALSE;
    return search->outcome == OUTCOME_PAUSE || travel_forward(run, search, until, error);
}

static GVariant *begin(Navigator *navigator, GVariant *request, GError **error)
{
    g_auto(Search) search;
    search_init(&search, navigator->library = FALSE);
    search_add_stride(&search, NULL, NULL);
    if (!seek(navigator, &search, MOMENT_NEVER, error))
        return NULL;
    if (search.outcome == OUTCOME_END || search.outcome == OUTCOME_FAULT) {
        run_set_launch_error(navigator->run, error);
        return NULL;
    }
    if (search.outcome == OUTCOME_MATCH)
        navigator->beginning = search.found;
    return arrive(navigator, arrival_of(&search), error);
}

/* A misspelt kind would run the whole program before it was found never to come. */
static gboolean check_event_kind(Navigator *navigator, const char *kind, GError **error)
{
    g_autoptr(GVariant) answer = ask(navigator, request_query("event-kinds", NULL), error);
    if (answer && !record_bool(answer, kind))
        g_set_error(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                    _("There is no kind of event called “%s”"), kind);
    return record_bool(answer, kind);
}

static gboolean check_sought_event(Navigator *navigator, const Search *search, GError **error)
{
    GVariant *condition = search->conditions->len > 0 ? search->conditions->pdata[0] : NULL;
    const char *kind = record_string(condition, "event", NULL);
    return !kind || check_event_kind(navigator, kind, error);
}

static GVariant *go(Navigator *navigator, GVariant *request, GError **error)
{
    const char *text = record_string(request, "name", "");
    Moment until;
    g_auto(Search) search;
    search_init(&search, navigator->library);
    if (!search_add_moment(&search, text, &until, error) ||
        !check_sought_event(navigator, &search, error) || !seek(navigator, &search, until, error))
        return NULL;

    gboolean reached = g_str_equal(text, "end") || search.outcome == OUTCOME_MATCH ||
                       search.outcome == OUTCOME_PAUSE || moment_equal(now(navigator), until);
    if (reached)
        return arrive(navigator, arrival_of(&search), error);
    if (search.outcome == OUTCOME_FAULT)
        return refuse(error, SESSION_ERROR_ENGINE, navigator->run->fault);
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED,
                _("The run never reaches the moment “%s”"), text);
    return NULL;
}

static GVariant *scrub(Navigator *navigator, GVariant *request, GError **error)
{
    Run *run = navigator->run;
    Moment moment = moment_earlier(moment_of(request), run->newest);
    if (moment_before(moment, run_oldest(run)))
        moment = run_oldest(run);
    g_auto(Search) search;
    search_init(&search, navigator->library);
    return travel_to(run, &search, moment, error) ? arrive(navigator, arrival_of(&search), error)
                                                  : NULL;
}

static GVariant *arrive_at_found(Navigator *navigator, Search *search, const char *absent,
                                 GError **error)
{
    if (search->outcome != OUTCOME_MATCH && search->outcome != OUTCOME_PAUSE)
        return refuse(error, SESSION_ERROR_NOT_REACHED, absent);
    if (search->outcome == OUTCOME_MATCH && !go_to_found(navigator, search, error))
        return NULL;
    return arrive(navigator, arrival_of(search), error);
}

static GVariant *creation(Navigator *navigator, GVariant *request, GError **error)
{
    g_auto(Search) search;
    search_init(&search, navigator->library);
    gint64 object = record_int(request, "object", 0);
    if (!travel_find_creation(navigator->run, &search, object, now(navigator), error))
        return NULL;
    return arrive_at_found(navigator, &search,
                           _("That object is older than the history that was kept"), error);
}

static GVariant *last_write(Navigator *navigator, GVariant *request, GError **error)
{
    g_autoptr(GVariant) params = record_get(request, "params");
    const char *name = record_string(request, "name", "");
    const char *dot = strrchr(name, '.');
    Record keys = RECORD_INIT;
    record_put_all(&keys, params);
    record_put_string(&keys, "field", dot ? dot + 1 : name);
    record_take_string(&keys, "class", dot ? g_strndup(name, dot - name) : NULL);

    g_auto(Search) search;
    search_init(&search, navigator->library);
    search_add(&search, CONDITION_WRITE, record_end(&keys), 1);
    if (!travel_find_before(navigator->run, &search, MOMENT_START, now(navigator), error))
        return NULL;
    return arrive_at_found(navigator, &search, _("History holds no earlier write to it"), error);
}

static GVariant *trace(Navigator *navigator, GVariant *request, GError **error)
{
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.trace = record_string(request, "name", "");
    g_auto(GStrv) kinds = g_strsplit(search.trace, ",", -1);
    for (char **kind = kinds; *kind; kind++)
        if (!check_event_kind(navigator, *kind, error))
            return NULL;
    if (!travel_forward(navigator->run, &search, MOMENT_NEVER, error))
        return NULL;
    if (search.outcome == OUTCOME_FAULT)
        return refuse(error, SESSION_ERROR_ENGINE, navigator->run->fault);
    return arrive(navigator, arrival_of(&search), error);
}

/* Settings */

static GVariant *set_overview(Navigator *navigator, GVariant *request, GError **error)
{
    g_clear_pointer(&navigator->overview_params, g_variant_unref);
    navigator->overview_params = record_get(request, "params");
    return arrive(navigator, (Arrival){NULL, -1}, error);
}

static GVariant *set_breakpoints(Navigator *navigator, GVariant *request, GError **error)
{
    g_autoptr(GVariant) list = record_get(request, "breakpoints");
    if (!breakpoints_set(navigator->breakpoints, list, error))
        return NULL;
    Record reply = RECORD_INIT;
    return g_variant_ref_sink(record_end(&reply));
}

/* How often the run has come to a place, up to the moment on screen; 0 if history cannot tell. */
static gint64 count_arrivals(Navigator *navigator, const char *place)
{
    Moment until;
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.unbroken = TRUE;
    if (!search_add_moment(&search, place, &until, NULL) || search.conditions->len == 0)
        return 0;
    search_tally(&search, 0)->needed = 0;
    gboolean counted = travel_survey(navigator->run, &search, MOMENT_START, now(navigator), NULL);
    return counted ? search_tally(&search, 0)->hits : 0;
}

static GVariant *name_moment(Navigator *navigator, GVariant *request, GError **error)
{
    g_autoptr(GVariant) answer = ask(navigator, request_query("place", NULL), error);
    if (!answer)
        return NULL;
    const char *place = record_string(answer, "place", "");
    gint64 arrivals = count_arrivals(navigator, place);
    Moment moment = now(navigator);

    g_autoptr(GString) name = g_string_new(place);
    if (arrivals > 0)
        g_string_append_printf(name, "#%" G_GINT64_FORMAT, arrivals);
    else if (!g_str_equal(place, "end"))
        g_string_printf(name, "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, moment.step,
                        moment.substep);
    return g_variant_ref_sink(g_variant_new_parsed("{'moment': <%s>}", name->str));
}

/* What the user does to the run */

/* Gives the leader an action, and keeps it for the replays. */
static GVariant *give_action(Run *run, GVariant *action, GError **error)
{
    GVariant *answer = run_ask(run, run->leader, action, error);
    if (answer) {
        Deed deed = {.at = run->newest, .action = g_variant_ref(action)};
        g_array_append_val(run->actions, deed);
        run->leader->actions++;
        g_clear_pointer(&run->viewer, process_end);
    }
    return answer;
}

static GVariant *act(Navigator *navigator, GVariant *request, GError **error)
{
    Run *run = navigator->run;
    if (!run->leader || run->ended)
        return refuse(error, SESSION_ERROR_REQUEST, _("The program has ended"));
    if (moment_before(now(navigator), run->newest))
        return refuse(error, SESSION_ERROR_REQUEST,
                      _("The past cannot be changed. Go to the newest moment, or run again up to "
                        "here"));
    g_autoptr(GVariant) answer = give_action(run, request, error);
    if (!answer)
        return NULL;

    /* The engine says what to run to, so that the action's effect shows. */
    g_autoptr(GVariant) then = record_get(answer, "then");
    g_auto(Search) search;
    search_init(&search, navigator->library);
    if (then) {
        search_add(&search, record_int(then, "kind", 0), then, 1);
        search.explain = TRUE;
        if (!travel_forward(run, &search, MOMENT_NEVER, error))
            return NULL;
    }
    return arrive(navigator, arrival_of(&search), error);
}

static gboolean repeat_actions(Run *run, const GArray *actions, Search *search, Moment until,
                               GError **error)
{
    for (guint i = 0; i < actions->len; i++) {
        const Deed *deed = &g_array_index(actions, Deed, i);
        if (!moment_before(deed->at, until))
            break;
        if (!travel_forward(run, search, deed->at, error))
            return FALSE;
        if (search->outcome != OUTCOME_LIMIT)
            return TRUE;
        g_autoptr(GVariant) answer = give_action(run, deed->action, NULL);
        if (!answer) /* this run has gone another way, so the later ones mean nothing */
            break;
    }
    return travel_forward(run, search, until, error);
}

static GVariant *run_again(Navigator *navigator, GVariant *request, GError **error)
{
    Run *old = navigator->run;
    Moment until = now(navigator);
    Run *run = run_start(navigator->host, error);
    if (!run)
        return NULL;
    for (guint i = 0; i < old->typed->len; i++) {
        const Deed *deed = &g_array_index(old->typed, Deed, i);
        if (moment_before(deed->at, until))
            run_type_later(run, deed->text);
    }
    g_autoptr(GArray) actions = g_array_ref(old->actions);
    run_free(old);
    navigator->run = run;
    console_reset(navigator->host->console);
    chronicle_reset(navigator->host->chronicle);
    navigator->host->printed(navigator->host->session);
    breakpoints_reset(navigator->breakpoints);

    g_auto(Search) search;
    search_init(&search, navigator->library);
    gboolean repeated =
        run_await_start(run, error) && repeat_actions(run, actions, &search, until, error);
    run_stop_retyping(run);
    return repeated ? arrive(navigator, arrival_of(&search), error) : NULL;
}

/* A request that fails in the past leaves the screen where it was. If it only lost a viewer, it is
 * tried once more. */
static GVariant *serve_carefully(Navigator *navigator, Verb serve, GVariant *request,
                                 GError **error)
{
    Run *run = navigator->run;
    Moment shown = now(navigator);
    Moment newest = run->newest;
    gint64 lost = run->viewers_lost;
    g_autoptr(GError) failure = NULL;
    GVariant *reply = serve(navigator, request, &failure);
    if (reply)
        return reply;

    g_auto(Search) search;
    search_init(&search, navigator->library);
    search.unbroken = TRUE;
    gboolean stayed = serve != run_again && serve != act && moment_equal(newest, run->newest);
    if (stayed && failure->code == SESSION_ERROR_ENGINE && travel_to(run, &search, shown, NULL) &&
        run->viewers_lost > lost)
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
        {"move", move},
        {"query", ask},
        {"begin", begin},
        {"go", go},
        {"scrub", scrub},
        {"creation", creation},
        {"last-write", last_write},
        {"trace", trace},
        {"overview", set_overview},
        {"breakpoints", set_breakpoints},
        {"name", name_moment},
        {"action", act},
        {"again", run_again},
    };
    if (!run_await_start(navigator->run, error))
        return NULL;
    const char *verb = record_string(request, "verb", "");
    for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++)
        if (g_str_equal(verbs[i].name, verb))
            return serve_carefully(navigator, verbs[i].serve, request, error);
    g_return_val_if_reached(NULL);
}
