#include "engine/session/navigation/breakpoints.h"

#include <glib/gi18n.h>

typedef struct {
    Breakpoint *record;
    gint64 hit;     /* the one hit that stops; 0 for every hit */
    gint64 hits;    /* so far, */
    Moment counted; /* up to here, which is its moment once hits == hit */
} CountedBreakpoint;

static CountedBreakpoint *nth(const GArray *breakpoints, guint index)
{
    return &g_array_index(breakpoints, CountedBreakpoint, index);
}

static gboolean still_counting(const CountedBreakpoint *breakpoint)
{
    return breakpoint->hits < breakpoint->hit;
}

static void clear_breakpoint(gpointer breakpoint)
{
    message_unref(((CountedBreakpoint *)breakpoint)->record);
}

GArray *breakpoints_new(void)
{
    GArray *breakpoints = g_array_new(FALSE, FALSE, sizeof(CountedBreakpoint));
    g_array_set_clear_func(breakpoints, clear_breakpoint);
    return breakpoints;
}

gboolean breakpoints_set(GArray *breakpoints, BreakpointList list, GError **error)
{
    guint old = breakpoints->len;
    FOR_EACH_ITEM(given, list) {
        CountedBreakpoint breakpoint = {.record = MESSAGE_COPY(Breakpoint, given),
                                        .hit = MAX(0, given->hit)};
        for (guint j = 0; j < old; j++) {
            if (RECORDS_EQUAL(Breakpoint, nth(breakpoints, j)->record, given)) {
                breakpoint.hits = nth(breakpoints, j)->hits;
                breakpoint.counted = nth(breakpoints, j)->counted;
            }
        }
        g_array_append_val(breakpoints, breakpoint);

        g_auto(Search) trial;
        search_init(&trial, FALSE);
        if (!search_add_breakpoint(&trial, breakpoint.record, 1)) {
            g_array_set_size(breakpoints, old);
            g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                                _("A breakpoint names nothing to stop at"));
            return FALSE;
        }
    }
    g_array_remove_range(breakpoints, 0, old);
    return TRUE;
}

void breakpoints_reset(GArray *breakpoints)
{
    for (guint i = 0; i < breakpoints->len; i++) {
        nth(breakpoints, i)->hits = 0;
        nth(breakpoints, i)->counted = MOMENT_START;
    }
}

gboolean breakpoints_count(GArray *breakpoints, Recording *recording, GError **error)
{
    for (guint i = 0; i < breakpoints->len; i++) {
        CountedBreakpoint *breakpoint = nth(breakpoints, i);
        /* Hits in a part of history that was dropped before they were counted are lost. */
        Moment from = moment_before(breakpoint->counted, recording_oldest(recording))
                          ? recording_oldest(recording)
                          : breakpoint->counted;
        if (!still_counting(breakpoint) || !moment_before(from, recording->newest))
            continue;

        g_auto(Search) search;
        search_init(&search, FALSE);
        search_add_breakpoint(&search, breakpoint->record, breakpoint->hit - breakpoint->hits);
        if (!travel_search_range(recording, &search, from, recording->newest, error))
            return FALSE;
        if (search.outcome == OUTCOME_PAUSE)
            break;
        breakpoint->hits += search_state(&search, 0)->hits;
        breakpoint->counted = search.outcome == OUTCOME_MATCH ? search.found : recording->newest;
    }
    return TRUE;
}

void breakpoints_add_to(const GArray *breakpoints, Search *search)
{
    for (guint i = 0; i < breakpoints->len; i++)
        search_add_breakpoint(search, nth(breakpoints, i)->record, nth(breakpoints, i)->hit == 0);
}

void breakpoints_arm(const GArray *breakpoints, Search *search)
{
    for (guint i = 0; i < breakpoints->len; i++) {
        const CountedBreakpoint *breakpoint = nth(breakpoints, i);
        if (still_counting(breakpoint)) {
            search_state(search, i)->hits = breakpoint->hits;
            search_state(search, i)->needed = breakpoint->hit;
        }
    }
}

void breakpoints_take_counts(GArray *breakpoints, const Search *search, Moment newest)
{
    for (guint i = 0; i < breakpoints->len; i++) {
        CountedBreakpoint *breakpoint = nth(breakpoints, i);
        if (still_counting(breakpoint)) {
            breakpoint->hits = search_state(search, i)->hits;
            breakpoint->counted = newest;
        }
    }
}

int breakpoints_nearest(const GArray *breakpoints, Moment now, gboolean back, Moment *moment)
{
    int nearest = -1;
    for (guint i = 0; i < breakpoints->len; i++) {
        const CountedBreakpoint *breakpoint = nth(breakpoints, i);
        Moment at = breakpoint->counted;
        gboolean between = back ? moment_before(at, now) && moment_before(*moment, at)
                                : moment_before(now, at) && !moment_before(*moment, at);
        if (breakpoint->hit > 0 && !still_counting(breakpoint) && between) {
            nearest = i;
            *moment = at;
        }
    }
    return nearest;
}
