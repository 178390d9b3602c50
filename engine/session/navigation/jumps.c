/* Going to a moment that is named or looked for, and naming the one on screen. */
#include "engine/session/navigation/handlers.h"

#include "engine/protocol/event_kinds.h"
#include "engine/protocol/schema/code.h"
#include "engine/session/navigation/tracers.h"

#include <glib/gi18n.h>

static gboolean is_for_race(const Search *search)
{
    return search->conditions->len > 0 &&
           g_strcmp0(search_condition(search, 0)->event, event_kind_name(EVENT_THREAD_RACE)) == 0;
}

/* The run itself raises no such event, so a tracer says where it is. */
static gboolean seek_race(Navigator *navigator, Search *search, GError **error)
{
    g_auto(Search) plain;
    search_init(&plain, search->library);
    if (!tracers_find_race(navigator->recording, &plain, search_condition(search, 0)->about,
                           search_state(search, 0)->needed, error) ||
        (plain.outcome == OUTCOME_MATCH && !navigator_go_to_found(navigator, &plain, error)))
        return FALSE;
    search->outcome = plain.outcome;
    return TRUE;
}

/* Goes to the moment that a search names, counting from the start of the run. */
static gboolean seek(Navigator *navigator, Search *search, Moment until, GError **error)
{
    Recording *recording = navigator->recording;
    if (is_for_race(search))
        return seek_race(navigator, search, error);
    Moment from =
        search->conditions->len > 0 ? MOMENT_START : moment_earlier(until, recording->newest);
    if (!travel_to(recording, search, from, error))
        return FALSE;
    return search->outcome == OUTCOME_PAUSE || travel_forward(recording, search, until, error);
}

Message *serve_begin(Navigator *navigator, const Request *request, GError **error)
{
    g_auto(Search) search;
    search_init(&search, navigator->library = FALSE);
    /* Tests begin at their first line. If none gets that far, the report at the end says why. */
    Moment unused;
    GStrv beginnings = navigator->recording->host->launch->beginnings;
    for (char **moment = beginnings; moment && *moment; moment++)
        search_add_moment(&search, *moment, &unused, NULL);
    if (search.conditions->len == 0)
        search_add_step(&search, NULL, NULL);
    if (!seek(navigator, &search, MOMENT_NEVER, error))
        return NULL;
    if ((search.outcome == OUTCOME_END && !beginnings) || search.outcome == OUTCOME_FAULT) {
        recording_set_launch_error(navigator->recording, error);
        return NULL;
    }
    if (search.outcome == OUTCOME_MATCH)
        navigator->beginning = search.found;
    return navigator_arrive(navigator, stop_cause_of(&search), error);
}

/* A misspelt kind would run the whole program before it was found never to come. */
static gboolean check_event_kind(const char *kind, GError **error)
{
    if (event_kinds_named(kind))
        return TRUE;
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                _("There is no kind of event called “%s”"), kind);
    return FALSE;
}

static gboolean check_sought_event(const Search *search, GError **error)
{
    const char *kind = search->conditions->len > 0 ? search_condition(search, 0)->event : NULL;
    return !kind || check_event_kind(kind, error);
}

Message *serve_go(Navigator *navigator, const Request *request, GError **error)
{
    const char *text = request->text;
    Moment until;
    g_auto(Search) search;
    search_init(&search, navigator->library);
    if (!search_add_moment(&search, text, &until, error) || !check_sought_event(&search, error) ||
        !seek(navigator, &search, until, error))
        return NULL;

    if (navigator->recording->guard_failure)
        return refuse(error, SESSION_ERROR_REQUEST, navigator->recording->guard_failure);
    gboolean reached = g_str_equal(text, "end") || search.outcome == OUTCOME_MATCH ||
                       search.outcome == OUTCOME_PAUSE ||
                       moment_equal(recording_shown(navigator->recording), until);
    if (reached)
        return navigator_arrive(navigator, stop_cause_of(&search), error);
    if (search.outcome == OUTCOME_FAULT)
        return refuse(error, SESSION_ERROR_ENGINE, navigator->recording->fault);
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED,
                _("The run never reaches the moment “%s”"), text);
    return NULL;
}

Message *serve_scrub(Navigator *navigator, const Request *request, GError **error)
{
    Recording *recording = navigator->recording;
    Moment moment = moment_earlier(request->at, recording->newest);
    if (moment_before(moment, recording_oldest(recording)))
        moment = recording_oldest(recording);
    g_auto(Search) search;
    search_init(&search, navigator->library);
    return travel_to(recording, &search, moment, error)
               ? navigator_arrive(navigator, stop_cause_of(&search), error)
               : NULL;
}

static Message *arrive_at_found(Navigator *navigator, Search *search, const char *absent,
                                GError **error)
{
    if (search->outcome != OUTCOME_MATCH && search->outcome != OUTCOME_PAUSE)
        return refuse(error, SESSION_ERROR_NOT_REACHED, absent);
    if (search->outcome == OUTCOME_MATCH && !navigator_go_to_found(navigator, search, error))
        return NULL;
    return navigator_arrive(navigator, stop_cause_of(search), error);
}

Message *serve_creation(Navigator *navigator, const Request *request, GError **error)
{
    g_auto(Search) search;
    search_init(&search, navigator->library);
    gint64 object = request->object;
    if (!travel_find_creation(navigator->recording, &search, object,
                              recording_shown(navigator->recording), error))
        return NULL;
    return arrive_at_found(navigator, &search,
                           _("That object is older than the history that was kept"), error);
}

Message *serve_last_write(Navigator *navigator, const Request *request, GError **error)
{
    const char *name = request->text, *dot = strrchr(name, '.');
    g_autofree char *class = dot ? g_strndup(name, dot - name) : NULL;
    Breakpoint write = {.class = class, .field = dot ? dot + 1 : name, .object = request->object};

    g_auto(Search) search;
    search_init(&search, navigator->library);
    search_add_breakpoint(&search, &write, 1);
    if (!travel_find_before(navigator->recording, &search, MOMENT_START,
                            recording_shown(navigator->recording), error))
        return NULL;
    return arrive_at_found(navigator, &search, _("History holds no earlier write to it"), error);
}

Message *serve_trace(Navigator *navigator, const Request *request, GError **error)
{
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.trace = request->text;
    g_auto(GStrv) kinds = g_strsplit(search.trace, ",", -1);
    for (char **kind = kinds; *kind; kind++)
        if (!check_event_kind(*kind, error))
            return NULL;
    if (!travel_forward(navigator->recording, &search, MOMENT_NEVER, error))
        return NULL;
    if (search.outcome == OUTCOME_FAULT)
        return refuse(error, SESSION_ERROR_ENGINE, navigator->recording->fault);
    return navigator_arrive(navigator, stop_cause_of(&search), error);
}

/* How often the run has come to a place, up to the moment on screen; 0 if history cannot tell. */
static gint64 count_arrivals(Navigator *navigator, const char *place)
{
    Moment until;
    g_auto(Search) search;
    search_init(&search, FALSE);
    search.uninterruptible = TRUE;
    if (!search_add_moment(&search, place, &until, NULL) || search.conditions->len == 0)
        return 0;
    search_state(&search, 0)->needed = 0;
    gboolean counted = travel_search_range(navigator->recording, &search, MOMENT_START,
                                           recording_shown(navigator->recording), NULL);
    return counted ? search_state(&search, 0)->hits : 0;
}

Message *serve_name(Navigator *navigator, const Request *request, GError **error)
{
    g_autoptr(Request) query = QUERY_PLACE(NULL);
    g_autoptr(PlaceReply) answer = navigator_ask(navigator, query, error);
    if (!answer)
        return NULL;
    const char *place = answer->place;
    gint64 arrivals = count_arrivals(navigator, place);
    Moment moment = recording_shown(navigator->recording);

    g_autoptr(GString) name = g_string_new(place);
    if (arrivals > 0)
        g_string_append_printf(name, "#%" G_GINT64_FORMAT, arrivals);
    else if (!g_str_equal(place, "end"))
        g_string_printf(name, "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, moment.step,
                        moment.substep);
    return MESSAGE_NEW(MomentName, name->str);
}
