/* A layered drawing, after Sugiyama, from left to right. Each box goes into a layer to the right of
 * the boxes that point at it, and stands as near as it can to the height at which their arrows
 * leave. That is the barycentre rule, which gives few crossings, and none for a tree. */
#pragma once

#include "ui/layout/geometry.h"

typedef struct {
    int from, to;
    double from_y, to_y; /* where it leaves and arrives, below the top of each box */
} LayeredEdge;

/* Sets each box's x and y, and returns the size of the whole. Where edges form a cycle, earlier
 * boxes stand further left.
 * `is_compact` saves height, and bends arrows for it. */
Point layered_layout(Rect *boxes, int count, const LayeredEdge *edges, int edge_count, Point gap,
                     bool is_compact);
