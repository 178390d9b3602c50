/* An array of lists, as a hash table's buckets with their chains. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    BUCKET_CELL = 26
};

/* Returns the chain's height. */
static double add_chain(Graph *graph, Figure *figure, Member *bucket, Point at, double caption)
{
    double height = cell_height(graph);
    for (const Node *node = bucket->target; node; node = node_successor(node))
        height = fmax(height, linked_node_size(graph, node, NULL, false).y +
                                  (graph->level.is_tight ? 2 : 5));
    figure_add(figure, (Item){ITEM_CAPTION,
                              {at.x, at.y, caption, height},
                              figure->head,
                              .text = member_caption(graph, bucket),
                              .index = bucket->index,
                              .align = ALIGN_RIGHT});
    Rect cell = {at.x + caption + ROW_CAPTION_GAP, at.y, BUCKET_CELL, height};
    figure_add(figure, (Item){ITEM_CELL, cell, .member = bucket});
    double x = rect_right(cell) + list_node_gap(graph) - 6;
    for (Node *node = bucket->target; node; node = node_successor(node)) {
        Point size = linked_node_size(graph, node, NULL, false);
        point_list_fields(graph, node);
        add_linked_node(graph, figure, node, NULL,
                        (Rect){x, round(at.y + (height - size.y) / 2), size.x, size.y}, false);
        x += size.x + list_node_gap(graph);
    }
    if (bucket->target)
        figure_add_edge(graph, figure, (Item){.member = bucket, .node = bucket->target},
                        (Point[]){bucket->port, {bucket->target->rect.x, bucket->port.y}}, 2);
    return height;
}

void lay_out_buckets(Graph *graph, Figure *figure)
{
    Node *array = figure->head;
    double caption = row_caption_width(graph, figure);
    /* Many buckets stand in several columns of equal length. */
    int fitting = MAX((int)((graph->room.y - HEADING_HEIGHT) / (cell_height(graph) + 3)), 8);
    int columns = (array->member_count + fitting - 1) / fitting;
    int per_column = (array->member_count + columns - 1) / columns;
    Point at = {0};
    FOR_EACH_MEMBER(bucket, array) {
        if (bucket > array->members && (bucket - array->members) % per_column == 0)
            at = (Point){figure->size.x + 2 * GAP, 0};
        at.y += add_chain(graph, figure, bucket, at, caption);
    }
    add_list_edges(graph, figure, 0);
    figure->can_shrink = !graph->level.uses_cards;
    const Node *first = figure->nodes->pdata[0];
    /* Translators: an array, and the field that links each of its chains. */
    figure->description = scene_format(graph->scene, _("%s, with chains by %s"), array->class,
                                       first->family->forward);
    figure_add_pager(graph, figure, array, array->member_count);
    figure_enclose(graph, figure);
}
