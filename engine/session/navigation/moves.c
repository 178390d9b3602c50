/* Into, over, out and run, forwards and back. Each is a search that breakpoints can cut short. */
#include "engine/session/navigation/breakpoints.h"
#include "engine/session/navigation/handlers.h"

#include <glib/gi18n.h>

/* A move's conditions are the user's breakpoints, then the implicit ones, then the step itself. */
static StopCause stop_cause_of_move(Navigator *navigator, const Search *search)
{
    if (search->outcome != OUTCOME_MATCH)
        return stop_cause_of(search);
    if (search->matched < (int)navigator->breakpoints->len)
        return (StopCause){REASON_BREAKPOINT, search->matched};
    const Process *shown = travel_shown(navigator->recording, NULL);
    gboolean is_implicit =
        shown && search_condition(search, search->matched)->kind == CONDITION_IMPLICIT;
    return (StopCause){is_implicit ? shown->position->implicit_reason ?: REASON_STEP : REASON_STEP,
                       -1};
}

static Message *arrive_after_move(Navigator *navigator, const Search *search, GError **error)
{
    return navigator_arrive(navigator, stop_cause_of_move(navigator, search), error);
}

static Message *move_forward(Navigator *navigator, Search *search, Moment limit, GError **error)
{
    Recording *recording = navigator->recording;
    Moment until = moment_earlier(recording->newest, limit);
    int counted =
        breakpoints_nearest(navigator->breakpoints, recording_shown(recording), FALSE, &until);
    if (!travel_forward(recording, search, until, error))
        return NULL;
    if (search->outcome == OUTCOME_LIMIT && counted >= 0)
        return navigator_arrive(navigator, (StopCause){REASON_BREAKPOINT, counted}, error);

    if (search->outcome == OUTCOME_LIMIT && moment_before(until, limit)) {
        breakpoints_arm(navigator->breakpoints, search);
        if (!travel_forward(recording, search, limit, error))
            return NULL;
        if (moment_before(until, recording->newest) && search->outcome != OUTCOME_FAULT)
            breakpoints_take_counts(navigator->breakpoints, search, recording->newest);
    }
    return arrive_after_move(navigator, search, error);
}

static Message *move_back(Navigator *navigator, Search *search, gboolean to_start, GError **error)
{
    Recording *recording = navigator->recording;
    Moment earliest = recording_oldest(recording);
    int counted =
        breakpoints_nearest(navigator->breakpoints, recording_shown(recording), TRUE, &earliest);
    if (!travel_find_before(recording, search, earliest, recording_shown(recording), error))
        return NULL;
    if (search->outcome == OUTCOME_PAUSE)
        return navigator_arrive(navigator, stop_cause_of(search), error);
    if (search->outcome == OUTCOME_MATCH && moment_before(earliest, search->found))
        return navigator_go_to_found(navigator, search, error)
                   ? arrive_after_move(navigator, search, error)
                   : NULL;

    StopCause cause = {counted >= 0 ? REASON_BREAKPOINT : REASON_START, counted};
    if (counted < 0 && !to_start)
        earliest = recording_shown(recording);
    else if (counted < 0 && !search->library && moment_before(earliest, navigator->beginning))
        earliest = moment_earlier(navigator->beginning, recording_shown(recording));
    return travel_to(recording, search, earliest, error) ? navigator_arrive(navigator, cause, error)
                                                         : NULL;
}

Message *serve_move(Navigator *navigator, const Request *request, GError **error)
{
    const Process *shown = travel_shown(navigator->recording, error);
    if (!shown)
        return NULL;
    navigator->library = request->library;
    gboolean runs = request->move == MOVE_RUN;
    gboolean by_event = !runs && request->granularity == GRANULARITY_EVENT;

    g_auto(Search) search;
    search_init(&search, navigator->library);
    breakpoints_add_to(navigator->breakpoints, &search);
    search_add(&search, &(ConditionRecord){.kind = CONDITION_IMPLICIT}, 1);
    if (by_event)
        search_add_breakpoint(&search,
                              &(Breakpoint){.event = request->text, .own = !navigator->library}, 1);
    else if (!runs)
        search_add_step(&search, request, shown->position);
    FOR_EACH_ITEM(place, request->breakpoints)
        search_add_breakpoint(&search, place, 1);

    if (!breakpoints_count(navigator->breakpoints, navigator->recording, error))
        return NULL;
    Moment limit = moment_equal(request->at, MOMENT_START) ? MOMENT_NEVER : request->at;
    if (!request->back)
        return move_forward(navigator, &search, limit, error);
    gboolean has_target = request->breakpoints.count > 0;
    g_autoptr(Overview) arrival = move_back(navigator, &search, !by_event && !has_target, error);
    if (arrival && has_target && arrival->reason == REASON_START)
        return refuse(error, SESSION_ERROR_NOT_REACHED,
                      _("History holds no earlier arrival there"));
    return g_steal_pointer(&arrival);
}
