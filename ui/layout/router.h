/* Routing arrows so that they keep off boxes and text.
 *
 * An arrow is a plain curve when nothing is in its way. Otherwise it is routed orthogonally: the
 * lines that run just outside each obstacle's edges form a grid of lanes, and A* finds the cheapest
 * way through it, where turning and sharing a lane with an arrow to somewhere else cost extra. */
#pragma once

#include "ui/layout/geometry.h"

typedef enum {
    HEADING_RIGHT,
    HEADING_DOWN,
    HEADING_LEFT,
} Heading;

typedef enum {
    ROUTE_CURVE,   /* the four points of a Bézier curve */
    ROUTE_CORNERS, /* straight lines */
    ROUTE_STUB,    /* it only sets out, since its target is out of view or walled in */
} RouteKind;

typedef struct {
    Point start;
    Heading heading; /* in which it sets out */
    Rect target;
    Rect goal; /* the part of the target that is in view */

    /* The result. */
    RouteKind kind;
    GArray *points; /* the caller's to free */
} Route;

/* `obstacles` is an array of Rect. */
void route_arrows(Route *routes, guint count, const GArray *obstacles);
