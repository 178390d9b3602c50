/* Into, over, out and run, forwards and back. Each is a search that breakpoints can cut short. */
#include "engine/session/navigation/breakpoints.h"
#include "engine/session/navigation/handlers.h"

/* A move's conditions are its breakpoints, then trouble, then the step itself. */
static Arrival arrival_of_move(Navigator *navigator, const Search *search)
{
    if (search->outcome != OUTCOME_MATCH)
        return arrival_of(search);
    if (search->matched < (int)navigator->breakpoints->len)
        return (Arrival){"breakpoint", search->matched};
    const Process *shown = travel_shown(navigator->recording, NULL);
    gboolean trouble = shown && search_kind(search, search->matched) == CONDITION_TROUBLE;
    return (Arrival){trouble ? record_string(shown->position, "trouble", "step") : "step", -1};
}

static GVariant *arrive_after_move(Navigator *navigator, const Search *search, GError **error)
{
    Arrival arrival = arrival_of_move(navigator, search);
    arrival.reason = g_intern_string(arrival.reason); /* explaining may replace the process */
    return navigator_arrive(navigator, arrival, error);
}

static GVariant *move_forward(Navigator *navigator, Search *search, GError **error)
{
    Recording *recording = navigator->recording;
    Moment until = recording->newest;
    int counted =
        breakpoints_nearest(navigator->breakpoints, recording_shown(recording), FALSE, &until);
    if (!travel_forward(recording, search, until, error))
        return NULL;
    if (search->outcome == OUTCOME_LIMIT && counted >= 0)
        return navigator_arrive(navigator, (Arrival){"breakpoint", counted}, error);

    if (search->outcome == OUTCOME_LIMIT) {
        breakpoints_arm(navigator->breakpoints, search);
        if (!travel_forward(recording, search, MOMENT_NEVER, error))
            return NULL;
        if (moment_before(until, recording->newest) && search->outcome != OUTCOME_FAULT)
            breakpoints_take_counts(navigator->breakpoints, search, recording->newest);
    }
    return arrive_after_move(navigator, search, error);
}

static GVariant *move_back(Navigator *navigator, Search *search, gboolean to_start, GError **error)
{
    Recording *recording = navigator->recording;
    Moment floor = recording_oldest(recording);
    int counted =
        breakpoints_nearest(navigator->breakpoints, recording_shown(recording), TRUE, &floor);
    if (!travel_find_before(recording, search, floor, recording_shown(recording), error))
        return NULL;
    if (search->outcome == OUTCOME_PAUSE)
        return navigator_arrive(navigator, arrival_of(search), error);
    if (search->outcome == OUTCOME_MATCH && moment_before(floor, search->found))
        return navigator_go_to_found(navigator, search, error)
                   ? arrive_after_move(navigator, search, error)
                   : NULL;

    Arrival arrival = {counted >= 0 ? "breakpoint" : "start", counted};
    if (counted < 0 && !to_start)
        floor = recording_shown(recording);
    else if (counted < 0 && !search->library && moment_before(floor, navigator->beginning))
        floor = moment_earlier(navigator->beginning, recording_shown(recording));
    return travel_to(recording, search, floor, error) ? navigator_arrive(navigator, arrival, error)
                                                      : NULL;
}

GVariant *serve_move(Navigator *navigator, GVariant *request, GError **error)
{
    const Process *shown = travel_shown(navigator->recording, error);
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

    if (!breakpoints_count(navigator->breakpoints, navigator->recording, error))
        return NULL;
    return record_bool(request, "back") ? move_back(navigator, &search, !by_event, error)
                                        : move_forward(navigator, &search, error);
}
