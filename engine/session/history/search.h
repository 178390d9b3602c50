/*
 * Every move is a search: run until a condition matches. This floor turns moves, moments and
 * breakpoints into conditions. The engine tests them (engine/debug_agent/conditions.c).
 */
#pragma once

#include "engine/protocol/moment.h"
#include "engine/protocol/wire.h"

typedef enum {
    OUTCOME_LIMIT, /* it reached the moment that it was to go no further than */
    OUTCOME_MATCH,
    OUTCOME_PAUSE,
    OUTCOME_END, /* of the program, or going back, of history */
    OUTCOME_FAULT,
} Outcome;

typedef struct {
    GPtrArray *conditions; /* records with a "kind" */
    GArray *states;
    gboolean explain;  /* note each visible bytecode, so that the stop knows what just ran */
    gboolean library;  /* library code is visible */
    gboolean unbroken; /* it cannot be paused */
    const char *trace; /* kinds of event to report on the way; "" for the usual ones */

    /* A scan stops for nothing, and remembers the last match before `scan_end`. */
    gboolean scan;
    Moment scan_end;

    Outcome outcome;
    int matched; /* the index of the condition, or -1 */
    Moment found;
    GVariant *matches; /* a scan's latest matches, up to `found`: an array of Match */
    Moment first_seen; /* a scan's first visible bytecode */
} Search;

void search_init(Search *search, gboolean library);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Adds a condition that stops at its `needed`th match. `keys` may be floating, or NULL. */
ConditionState *search_add(Search *search, ConditionKind kind, GVariant *keys, gint64 needed);

/* Adds the condition of a step that starts from `position`, a process's account of itself. */
void search_add_stride(Search *search, GVariant *request, GVariant *position);

/* FALSE if the record is no breakpoint. */
gboolean search_add_breakpoint(Search *search, GVariant *breakpoint, gint64 needed);

/* Reads a moment as users write it. It becomes a condition, or else `until`. */
gboolean search_add_moment(Search *search, const char *text, Moment *until, GError **error);

ConditionKind search_kind(const Search *search, int index);
ConditionState *search_state(const Search *search, int index);
void search_forget(Search *search); /* what its conditions have seen */

GVariant *search_to_goal(const Search *search, Moment until);
void search_take_stop(Search *search, GVariant *stop);
