/* Where objects go, so that they stay where they are.
 *
 * Objects stand in columns. Each keeps its place for the whole run, forwards and backwards; two
 * may share a place if they never exist together. A newcomer takes the free place nearest to the
 * object that it is linked with, preferably to its right, which makes lists read as chains and
 * trees as trees. An object is usually made before it is linked, so it may move once: when its
 * first link is to something older and far away. */
#pragma once

#include "ui/layout/geometry.h"

enum {
    PLACEMENT_ROW_GAP = 22
};

typedef struct {
    gint64 id;
    int span; /* how many columns it covers */
    double height;
    gint64 linked_to; /* an earlier item that points at it, or that it points at; or 0 */
    gint64 sibling;   /* an earlier item of its kind to stand beside while unlinked; or 0 */

    bool is_branch; /* what points at it can point at several things, as in a tree */

    /* The result. */
    int column;
    double y;
} Placed;

/* Zero it to start. */
typedef struct {
    GHashTable *homes;
    int columns;
} Placement;

void placement_clear(Placement *placement);

/* Places the items, earlier ones first. A different number of columns starts afresh. Unlinked
 * ones stay above the height `fold` while there is room. */
void placement_arrange(Placement *placement, Placed *items, guint count, int columns, double fold);
