/* An array of lists, as a hash table's buckets with their chains. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    BUCKET_CELL = 26
};

/* The bucket that the running method has chosen; in a constructor, the one that its caller had. */
static void note_chosen_bucket(Graph *graph, const Node *array)
{
    for (guint i = 0; i < graph->markers->len; i++) {
        const IndexMarker *marker = &g_array_index(graph->markers, IndexMarker, i);
        if (marker->array == array)
            history_add(graph->history, array->id)->bucket = marker->index;
    }
}

/* A loose node waits at the end of the chain that it leads into; or else where it died, or at the
 * chosen bucket. */
static bool waits_at(const Graph *graph, const Node *loose, const Member *bucket)
{
    const Node *next = node_successor(loose), *array = bucket->owner;
    for (const Node *node = bucket->target; next && node; node = node_successor(node))
        if (node == next)
            return true;
    gint64 home = history_find(graph->history, loose->is_garbage ? loose->id : array->id).bucket;
    return !next &&
           bucket->index == CLAMP(home, array->first, array->first + array->member_count - 1);
}

/* Returns where the next one goes. */
static double add_node(Graph *graph, Figure *figure, Node *node, double x, Rect cell)
{
    Point size = linked_node_size(graph, node, NULL, false);
    point_list_fields(graph, node);
    add_linked_node(graph, figure, node, NULL,
                    (Rect){x, round(cell.y + (cell.height - size.y) / 2), size.x, size.y}, false);
    return x + size.x + list_node_gap(graph);
}

/* Empty buckets are as high as full ones, so that none moves when another fills. Cards are too
 * high for that. */
static double bucket_height(Graph *graph, const Figure *figure, const Member *bucket)
{
    double height = linked_node_size(graph, figure->nodes->pdata[0], NULL, false).y;
    if (graph->level.uses_cards) {
        height = cell_height(graph);
        for (const Node *node = bucket->target; node; node = node_successor(node))
            height = fmax(height, linked_node_size(graph, node, NULL, false).y);
        FOR_EACH_NODE(node, figure->nodes)
            if (node->referrers == 0 && waits_at(graph, node, bucket))
                height = fmax(height, linked_node_size(graph, node, NULL, false).y);
    }
    return height + (graph->level.is_tight ? 2 : 5);
}

/* Returns the chain's height. */
static double add_chain(Graph *graph, Figure *figure, Member *bucket, Point at, double caption)
{
    double height = bucket_height(graph, figure, bucket);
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
        x = add_node(graph, figure, node, x, cell);
        history_add(graph->history, node->id)->bucket = bucket->index;
    }
    for (guint i = figure->nodes->len;
         i-- > 0 && ((Node *)figure->nodes->pdata[i])->referrers == 0;)
        if (waits_at(graph, figure->nodes->pdata[i], bucket))
            x = add_node(graph, figure, figure->nodes->pdata[i], x, cell);
    if (bucket->target)
        figure_add_edge(graph, figure, (Item){.member = bucket, .node = bucket->target},
                        (Point[]){bucket->port, {bucket->target->rect.x, bucket->port.y}}, 2);
    return height;
}

void lay_out_buckets(Graph *graph, Figure *figure)
{
    Node *array = figure->head;
    note_chosen_bucket(graph, array);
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
