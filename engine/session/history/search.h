/*
 * Every move is a search: run until a condition matches. This layer turns moves, moments and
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
    GPtrArray *conditions; /* of ConditionRecord messages */
    GArray *states;
    gboolean explain; /* record each visible bytecode, so that the stop knows what just ran */
    gboolean library; /* library code is visible */
    gboolean uninterruptible; /* it cannot be paused */
    const char *trace;        /* kinds of event to report on the way; "" for the usual ones */

    /* A scan stops for nothing, and remembers the last match before `scan_end`. */
    gboolean scan;
    Moment scan_end;

    Outcome outcome;
    int matched; /* the index of the condition, or -1 */
    Moment found;
    AgentReport *matching; /* the report of that, with a scan's latest matches */
    Moment first_seen;     /* a scan's first visible bytecode */
} Search;

void search_init(Search *search, gboolean library);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Adds a copy of a condition, which stops at its `needed`th match. */
ConditionState *search_add(Search *search, const ConditionRecord *condition, gint64 needed);

/* Adds the condition of a move that starts from `position`. With NULLs, any one bytecode. */
void search_add_step(Search *search, const Request *request, const AgentReport *position);

/* FALSE if it names nothing to stop at. */
gboolean search_add_breakpoint(Search *search, const Breakpoint *breakpoint, gint64 needed);

/* Reads a moment as users write it. It becomes a condition, or else `until`. */
gboolean search_add_moment(Search *search, const char *text, Moment *until, GError **error);

gboolean search_has_condition(const Search *search, gint64 index);
const ConditionRecord *search_condition(const Search *search, int index);
ConditionState *search_state(const Search *search, int index);
void search_forget(Search *search); /* what its conditions have seen */

/* The goal borrows from the search. */
GoalRecord search_to_goal(const Search *search, Moment until, Arena *arena);
void search_take_stop(Search *search, const AgentReport *stop);
