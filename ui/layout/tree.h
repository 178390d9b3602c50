/* Tidy trees, after Reingold and Tilford. Each subtree is laid out on its own, and then pushed
 * towards its left sibling until their contours nearly touch. A parent stands midway over its
 * children, so no two edges cross. */
#pragma once

#include <glib.h>

typedef struct {
    int parent; /* an earlier node, or -1 for a root; siblings stand in the order given */
    int side;   /* an only child stands to the left (-1) or right (1) of its parent, or under it */
    double width;

    /* The result. */
    double x; /* of its centre */
    int depth;
} TreeNode;

/* Keeps `gap` between neighbours, and returns the width of the whole. */
double tree_layout(TreeNode *nodes, int count, double gap);
