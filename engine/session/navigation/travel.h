/*
 * Travel through a recording. Machines only run forwards, so the past is reached by forking a
 * checkpoint and replaying, and a search backwards replays span after span, looking for the last
 * match.
 *
 * Each call gives FALSE with an error, or TRUE with the search's outcome set.
 */
#pragma once

#include "engine/session/history/search.h"
#include "engine/session/recording/recording.h"

/* The process that stands at the moment on screen. It makes one if that has died. */
Process *travel_shown(Recording *recording, GError **error);

/* Goes to a moment that history holds. Only `search`'s flags matter, not its conditions. */
gboolean travel_to(Recording *recording, Search *search, Moment moment, GError **error);

/* A process at a moment that history holds, which leaves the one on screen alone. */
Process *travel_replay_aside(Recording *recording, Moment moment, GError **error);

/* Makes a step back from a moment quick, as far as it can, without going there. */
void travel_leave_temporaries(Recording *recording, Moment moment);

/* Then one more, only a few lines before `moment`. It has recorded the bytecodes that led to it, so
 * a replay from there can say what just ran without going further back. */
void travel_leave_explained_temporary(Recording *recording, Moment moment);

/* Goes on from the moment on screen, through the rest of history and then live. */
gboolean travel_forward(Recording *recording, Search *search, Moment until, GError **error);

/* Finds the last match after `earliest` and before `end`, without going there. */
gboolean travel_find_before(Recording *recording, Search *search, Moment earliest, Moment end,
                            GError **error);

/* Runs a search over the history from `from` to `to`, leaving the moment on screen alone. */
gboolean travel_search_range(Recording *recording, Search *search, Moment from, Moment to,
                             GError **error);

/* A replay for the caller to own, standing at a moment; and running it on. Neither can be paused,
 * but a tracer may stop early. */
Process *travel_new_replay(Recording *recording, Moment moment, GError **error);
gboolean travel_replay(Recording *recording, Process *process, Moment until, GError **error);

/* Finds the first step at which an object exists, without going there. */
gboolean travel_find_creation(Recording *recording, Search *search, gint64 object, Moment end,
                              GError **error);

/* Makes sure that the process on screen knows what just ran and, if asked, what it accessed. */
gboolean travel_explain(Recording *recording, gboolean library, gboolean with_accesses,
                        GError **error);
