#include "app/web/itinerary.h"

#include "app/program/error.h"
#include "engine/protocol/moment.h"

#include <glib/gi18n.h>

enum {
    MOST_BEFORE_STOP = 80 /* these are found by stepping back, which is slower */
};

/* The way from one stop to the next. */
typedef struct {
    const Itinerary *itinerary;
    Session *session;
    guint stop;
    Moment last; /* the latest waypoint */
    Moment target;
    guint visited;
    bool has_skipped;      /* since the latest waypoint */
    const char *unreached; /* see Waypoint */
} Leg;

static bool visit(Leg *leg, const Overview *overview, bool is_stop, GError **error)
{
    const Itinerary *itinerary = leg->itinerary;
    leg->visited = is_stop ? 0 : leg->visited + 1;
    double legs_done = leg->stop + MIN(leg->visited / (itinerary->most_between + 1.0), 1);
    Waypoint waypoint = {overview,
                         leg->stop,
                         is_stop,
                         leg->has_skipped,
                         legs_done / MAX(itinerary->stop_count - 1, 1),
                         leg->unreached};
    leg->last = overview->at;
    leg->has_skipped = false;
    leg->unreached = NULL;
    return itinerary->visit(&waypoint, itinerary->data, error);
}

/* To the next bytecode or event of the program's own, thanks to itinerary_follow()'s breakpoint.
 * The target may be neither, and beyond it the program may wait for ever. */
static Overview *step(const Leg *leg, MoveFlags direction, GError **error)
{
    return session_call(leg->session,
                        direction == MOVE_BACK
                            ? request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_BACK)
                            : request_step_within(leg->target),
                        error);
}

static Overview *return_to(const Leg *leg, Moment moment, GError **error)
{
    g_autoptr(Overview) overview =
        session_call(leg->session, request_go_to_step(moment.step, (int)moment.substep), error);
    if (!overview || moment_equal(overview->at, moment))
        return g_steal_pointer(&overview);
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED,
                        _("History does not reach from one moment to the next. Choose moments that "
                          "are closer, or give --history more memory."));
    return NULL;
}

static bool lies_ahead(const Leg *leg, Moment moment)
{
    return moment_before(leg->last, moment) && moment_before(moment, leg->target);
}

static bool step_forward(Leg *leg, guint most, bool *has_arrived, GError **error)
{
    for (guint i = 0; i < most && !*has_arrived; i++) {
        g_autoptr(Overview) overview = step(leg, MOVE_FORWARD, error);
        if (!overview)
            return false;
        *has_arrived = !lies_ahead(leg, overview->at);
        if (!*has_arrived && !visit(leg, overview, false, error))
            return false;
    }
    return true;
}

/* Finds the moment `count` before the target, or else the one after the latest waypoint. One more
 * step back tells whether anything lies between the two. */
static bool find_resumption(Leg *leg, guint count, Moment *found, GError **error)
{
    g_autoptr(Overview) target = return_to(leg, leg->target, error);
    *found = leg->target;
    for (guint i = 0; target && i <= count; i++) {
        g_autoptr(Overview) overview = step(leg, MOVE_BACK, error);
        if (!overview)
            return false;
        leg->has_skipped = moment_before(leg->last, overview->at);
        if (!leg->has_skipped)
            break;
        if (i < count)
            *found = overview->at;
    }
    return target != NULL;
}

static bool visit_between(Leg *leg, GError **error)
{
    guint most = leg->itinerary->most_between, last_few = MIN((most + 1) / 3, MOST_BEFORE_STOP);
    bool has_arrived = false;
    g_autoptr(Overview) start = return_to(leg, leg->last, error);
    if (!start || !step_forward(leg, most - last_few, &has_arrived, error))
        return false;
    if (has_arrived)
        return true;

    Moment resumption;
    if (!find_resumption(leg, last_few, &resumption, error))
        return false;
    if (!lies_ahead(leg, resumption))
        return true;
    g_autoptr(Overview) resumed = return_to(leg, resumption, error);
    return resumed && visit(leg, resumed, false, error) &&
           step_forward(leg, G_MAXUINT, &has_arrived, error);
}

static Overview *go_to_stop(Leg *leg, guint index, GError **error)
{
    const char *moment = leg->itinerary->stops[index];
    g_autoptr(GError) failure = NULL;
    g_autoptr(Overview) overview =
        session_call(leg->session, moment ? request_go(moment) : request_begin(), &failure);
    if (!leg->itinerary->must_advance &&
        g_error_matches(failure, SESSION_ERROR, SESSION_ERROR_NOT_REACHED)) {
        leg->unreached = moment;
        return session_call(leg->session, request_go("end"), error);
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    if (!overview || index == 0)
        return g_steal_pointer(&overview);
    leg->target = overview->at;
    if (leg->itinerary->must_advance && moment_before(leg->target, leg->last)) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("The moment “%s” comes before the one to start from"), moment);
        return NULL;
    }
    if (!moment_before(leg->last, leg->target))
        return g_steal_pointer(&overview);
    return visit_between(leg, error) ? return_to(leg, leg->target, error) : NULL;
}

bool itinerary_follow(const Itinerary *itinerary, Session *session, GError **error)
{
    Breakpoint any_event = {.event = "", .own = true};
    g_autoptr(Message) reply =
        session_call(session, request_set_breakpoints((BreakpointList){&any_event, 1}), error);
    Leg leg = {.itinerary = itinerary, .session = session};
    for (guint i = 0; reply && i < itinerary->stop_count; i++) {
        g_autoptr(Overview) overview = go_to_stop(&leg, i, error);
        leg.stop = i;
        if (!overview || !visit(&leg, overview, true, error))
            return false;
    }
    return reply != NULL;
}
