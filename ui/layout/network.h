/* A node-link drawing of a graph that has no better shape, by stress majorisation: the distance
 * between two nodes comes as near as it can to the length of the shortest path between them. */
#pragma once

#include "ui/layout/geometry.h"

typedef struct {
    int from, to;
} NetworkEdge;

/* Sets the nodes' centres so that boxes of the size `node` keep apart, with the long side across
 * and, if there is room, edges of `edge_length`. Returns the size of the whole. The same graph
 * always gives the same drawing. */
Point network_layout(Point *centres, int count, const NetworkEdge *edges, int edge_count,
                     Point node, double edge_length);
