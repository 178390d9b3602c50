/* The trees that an array can stand for: a binary heap, and a union-find forest. */
#include "ui/layout/tree.h"
#include "ui/pages/graph/figure.h"

#include <math.h>

enum {
    VERTEX_HEIGHT = 28,
};

/* Element i has the children 2i + 1 and 2i + 2; or 2i and 2i + 1 if the first is left empty. */
void add_heap(Graph *graph, Figure *figure)
{
    Node *node = figure->head;
    int end = node->member_count;
    while (end > 1 && node->members[end - 1].is_null)
        end--;
    int first = end > 1 && node->members[0].is_null, count = end - first;
    Member *members = &node->members[first];
    g_autofree TreeNode *tree = g_new(TreeNode, count);
    for (int i = 0; i < count; i++)
        tree[i] =
            (TreeNode){.parent = i ? (i - 1) / 2 : -1,
                       .side = -1,
                       .width = cell_width(graph, NULL, cell_content_width(graph, &members[i]))};
    tree_layout(tree, count, graph->level.is_tight ? 4 : 10);
    double height = cell_height(graph), pitch = CAPTION_HEIGHT + height + 12;
    for (int i = 0; i < count; i++) {
        Rect rect = {round(tree[i].x - tree[i].width / 2), tree[i].depth * pitch, tree[i].width,
                     CAPTION_HEIGHT};
        if (i > 0)
            figure_add_edge(
                graph, figure, (Item){.edge = EDGE_PLAIN},
                (Point[]){{tree[tree[i].parent].x, rect.y - 12}, {tree[i].x, rect.y + 2}}, 2);
        figure_add(figure,
                   (Item){ITEM_CAPTION, rect, node, .text = member_caption(graph, &members[i]),
                          .index = members[i].index, .align = ALIGN_CENTRE});
        figure_add(figure, (Item){ITEM_CELL,
                                  {rect.x, rect_bottom(rect), rect.width, height},
                                  .member = &members[i],
                                  .is_round = true});
    }
    figure->can_shrink = true;
}

/* A root names itself, or holds a negative size. */
static int parent_of(const Member *element)
{
    return element->number < 0 || element->number == (double)element->index ? -1
                                                                            : (int)element->number;
}

/* The elements, parents first. Those on a cycle are left out. */
static GArray *order_from_roots(const Node *array)
{
    int count = array->member_count;
    g_autofree int *first_child = g_new0(int, count + 1), *next_sibling = g_new(int, count + 1);
    for (int i = count; i > 0; i--) { /* these count from 1, and 0 is the roots' parent */
        int parent = parent_of(&array->members[i - 1]) + 1;
        next_sibling[i] = first_child[parent];
        first_child[parent] = i;
    }
    GArray *order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int next = -1; next < (int)order->len; next++)
        for (int i = first_child[next < 0 ? 0 : g_array_index(order, int, next) + 1]; i;
             i = next_sibling[i])
            g_array_append_vals(order, (int[]){i - 1}, 1);
    return order;
}

bool holds_parents(const Node *array)
{
    if (array->member_count < array->length)
        return false;
    FOR_EACH_MEMBER(element, array)
        if (!element->is_number || element->number != floor(element->number) ||
            element->number >= array->member_count)
            return false;
    g_autoptr(GArray) order = order_from_roots(array);
    return (int)order->len == array->member_count;
}

void add_forest(Graph *graph, Figure *figure)
{
    Node *array = figure->head;
    int count = array->member_count;
    g_autoptr(GArray) order = order_from_roots(array);
    g_autofree TreeNode *tree = g_new(TreeNode, count);
    g_autofree int *position = g_new(int, count);
    g_autofree Rect *rects = g_new(Rect, count);
    double width =
        fmax(text_width(FONT_CODE, member_caption(graph, &array->members[count - 1])) + 12,
             VERTEX_HEIGHT);
    for (int i = 0; i < count; i++) {
        const Member *element = &array->members[g_array_index(order, int, i)];
        position[element->index] = i;
        tree[i] = (TreeNode){.parent = parent_of(element) < 0 ? -1 : position[parent_of(element)],
                             .width = width};
    }
    tree_layout(tree, count, graph->level.is_tight ? 6 : 14);
    for (int i = 0; i < count; i++) {
        Member *element = &array->members[g_array_index(order, int, i)];
        rects[i] = (Rect){round(tree[i].x - width / 2),
                          TAG_HEIGHT + 1 + tree[i].depth * (VERTEX_HEIGHT + TAG_HEIGHT + 12), width,
                          VERTEX_HEIGHT};
        if (tree[i].parent >= 0)
            figure_add_line(graph, figure, (Item){.member = element}, rects[i],
                            rects[tree[i].parent], 0);
        figure_add_vertex(graph, figure, element, rects[i]);
    }
    figure->can_shrink = true;
}
