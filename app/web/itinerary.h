/* Which moments of a run a web page holds: its stops, and the steps and events between them. Where
 * there are too many between two stops, it keeps those near each. */
#pragma once

#include "engine/session/session.h"

#include <stdbool.h>

typedef struct {
    const Overview *overview; /* as the move replied */
    guint stop;               /* the last one reached */
    bool is_stop;
    bool follows_gap;      /* the moments just before this one are left out */
    double progress;       /* from 0 to 1 */
    const char *unreached; /* a stop's moment that never comes: the run's end stands in for it */
} Waypoint;

/* Called while the session is at the waypoint. It may ask, but not move. */
typedef bool (*WaypointVisitor)(const Waypoint *waypoint, gpointer data, GError **error);

typedef struct {
    const char *const *stops; /* moments; NULL is just before the program's first bytecode */
    guint stop_count;
    guint most_between; /* waypoints between two stops */
    bool must_advance;  /* a stop that comes too early, or never, is an error */
    WaypointVisitor visit;
    gpointer data;
} Itinerary;

bool itinerary_follow(const Itinerary *itinerary, Session *session, GError **error);
