#include "ui/layout/tree.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double left, right;
} Extent;

/* How far a subtree reaches on each level. The deepest level comes first, so that adding a parent
 * is an append, and `shift` moves them all at once. */
typedef struct {
    GArray *levels;
    double shift;
} Contour;

static Extent *level_of(const Contour *contour, guint depth)
{
    return &g_array_index(contour->levels, Extent, contour->levels->len - 1 - depth);
}

/* Moves `right` until it is clear of `left`, and makes `left` the contour of both. Returns how far
 * `right` moved. The time goes with the shallower of the two. */
static double join(Contour *left, Contour right, double gap)
{
    guint shared = MIN(left->levels->len, right.levels->len);
    double distance = -INFINITY;
    for (guint depth = 0; depth < shared; depth++)
        distance = fmax(distance, level_of(left, depth)->right + left->shift + gap -
                                      level_of(&right, depth)->left - right.shift);
    right.shift += distance;

    bool keeps_left = left->levels->len >= right.levels->len;
    Contour deeper = keeps_left ? *left : right;
    for (guint depth = 0; depth < shared; depth++)
        *level_of(&deeper, depth) =
            (Extent){level_of(left, depth)->left + left->shift - deeper.shift,
                     level_of(&right, depth)->right + right.shift - deeper.shift};
    g_array_unref(keeps_left ? right.levels : left->levels);
    *left = deeper;
    return distance;
}

typedef struct {
    int first_child, next_sibling;
    Contour contour;
} Subtree;

/* Sets each sibling's x relative to the first, and returns the last one. */
static int join_siblings(TreeNode *nodes, Subtree *subtrees, int first, double gap)
{
    int last = first;
    nodes[first].x = 0;
    for (int i = subtrees[first].next_sibling; i >= 0; last = i, i = subtrees[i].next_sibling)
        nodes[i].x = join(&subtrees[first].contour, subtrees[i].contour, gap);
    return last;
}

/* Leaves each child's x relative to the parent. */
static void place_children(TreeNode *nodes, Subtree *subtrees, int parent, double gap)
{
    int first = subtrees[parent].first_child;
    Contour contour = {NULL, 0};
    if (first < 0) {
        contour.levels = g_array_new(FALSE, FALSE, sizeof(Extent));
    } else {
        int last = join_siblings(nodes, subtrees, first, gap);
        double centre =
            last == first ? -nodes[first].side * (nodes[first].width + gap) / 2 : nodes[last].x / 2;
        /* In a ternary tree the middle child stands under its parent, whatever its siblings. */
        for (int i = first; i >= 0; i = subtrees[i].next_sibling)
            if (nodes[i].side == 0 && (nodes[first].side != 0 || nodes[last].side != 0))
                centre = nodes[i].x;
        for (int i = first; i >= 0; i = subtrees[i].next_sibling)
            nodes[i].x -= centre;
        contour = subtrees[first].contour;
        contour.shift -= centre;
    }
    double half = nodes[parent].width / 2;
    g_array_append_vals(contour.levels, &(Extent){-half - contour.shift, half - contour.shift}, 1);
    subtrees[parent].contour = contour;
}

double tree_layout(TreeNode *nodes, int count, double gap)
{
    g_autofree Subtree *subtrees = g_new(Subtree, count);
    for (int i = 0; i < count; i++)
        subtrees[i].first_child = -1;
    int first_root = -1;
    for (int i = count - 1; i >= 0; i--) {
        place_children(nodes, subtrees, i, gap);
        int *first = nodes[i].parent < 0 ? &first_root : &subtrees[nodes[i].parent].first_child;
        subtrees[i].next_sibling = *first;
        *first = i;
    }
    if (first_root < 0)
        return 0;
    join_siblings(nodes, subtrees, first_root, gap);
    g_array_unref(subtrees[first_root].contour.levels);

    double left = INFINITY, right = -INFINITY;
    for (int i = 0; i < count; i++) {
        const TreeNode *parent = nodes[i].parent < 0 ? NULL : &nodes[nodes[i].parent];
        nodes[i].x += parent ? parent->x : 0;
        nodes[i].depth = parent ? parent->depth + 1 : 0;
        left = fmin(left, nodes[i].x - nodes[i].width / 2);
        right = fmax(right, nodes[i].x + nodes[i].width / 2);
    }
    for (int i = 0; i < count; i++)
        nodes[i].x -= left;
    return right - left;
}
