/* Routing arrows so that they keep off boxes and text.
 *
 * An arrow is a plain curve when nothing is in its way. Otherwise it follows lanes: the lines
 * that run just outside each obstacle's edges form a grid, and the cheapest way through that grid
 * wins, where turning and sharing a lane with an arrow to somewhere else cost extra. */
#pragma once

#include "ui/scene/scene.h"

typedef struct {
    const char *from, *to;
    Style style;
} Connection;

/* Adds an arrow with the id "FROM->TO" for each connection whose source is in view. */
void route_connections(Scene *scene, const Connection *connections, guint count);
