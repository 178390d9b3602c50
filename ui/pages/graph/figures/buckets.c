/* An array of lists, as a hash table's buckets with their chains. An element is a chain's first
 * node, or a small object that holds it and perhaps counts the nodes. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    BUCKET_CELL = 26,
    WRAP_GAP = 12, /* between the lines of a chain that is too long for one */
    MOST_BUCKET_FIELDS = 3,
    MOST_LOOSE_NODES = 6,
};

static const char *find_chain_field(const Node *container)
{
    FOR_EACH_MEMBER(bucket, container)
        if (bucket->target && !bucket->target->family && bucket->target->kind == NODE_RECORD)
            FOR_EACH_MEMBER(field, bucket->target)
                if (field->target && field->target->family)
                    return field->name;
    return NULL;
}

/* NULL if the element is no such object. */
static Member *start_in_object(const Node *object, const char *chain_field)
{
    if (object->kind != NODE_RECORD || object->family || object->member_count > MOST_BUCKET_FIELDS)
        return NULL;
    Member *start = NULL;
    FOR_EACH_MEMBER(field, object) {
        if (field->target && !field->target->family && !node_is_plain(field->target))
            return NULL;
        start = field->name == chain_field ? field : start;
    }
    return start;
}

Member *chain_start(const Figure *figure, Member *bucket)
{
    return figure->chain_field && bucket->target
               ? start_in_object(bucket->target, figure->chain_field)
               : bucket;
}

/* The chains' nodes, or NULL unless every element starts one and they never meet. */
static GPtrArray *find_chains(const Figure *trial, const Node *container)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    FOR_EACH_MEMBER(bucket, container) {
        const Member *start = chain_start(trial, bucket);
        const Family *family = start && start->target ? start->target->family : NULL;
        if (!start || (!start->is_null && (!family || !family->forward || family->converges)) ||
            (start != bucket &&
             (bucket->target->figure || !g_hash_table_add(seen, bucket->target))))
            return NULL;
        for (Node *node = start->target; node; node = node_successor(node)) {
            if (node->figure || node->is_garbage != container->is_garbage ||
                !g_hash_table_add(seen, node))
                return NULL;
            g_ptr_array_add(nodes, node);
        }
    }
    return g_steal_pointer(&nodes);
}

void find_buckets(Graph *graph, Node *container)
{
    Figure trial = {.chain_field =
                        graph->level.writes_in_place ? find_chain_field(container) : NULL};
    if (container->length < 2 || (container->kind != NODE_ARRAY && !trial.chain_field) ||
        container->kind == NODE_MAP)
        return;
    g_autoptr(GPtrArray) nodes = find_chains(&trial, container);
    if (!nodes || nodes->len == 0)
        return;
    Figure *figure = figure_new(graph, lay_out_buckets, container);
    figure->chain_field = trial.chain_field;
    FOR_EACH_NODE(node, nodes)
        figure_claim(figure, node);
    FOR_EACH_MEMBER(bucket, container) {
        bucket->showing = chain_start(figure, bucket)->showing = SHOWN_BY_FIGURE;
        if (bucket->target)
            bucket->target->figure = figure;
    }
    ((Node *)nodes->pdata[0])->family->buckets = figure;
}

/* A node on its way into a chain, or out of one, waits beside it. */
void adopt_loose_nodes(Graph *graph)
{
    int count = 0;
    FOR_EACH_NODE(node, graph->nodes) {
        if (node->figure || !node->family || !node->family->buckets || node->referrers > 0)
            continue;
        const Node *next = node_successor(node);
        Figure *figure = next ? next->figure : node->family->buckets;
        if (figure && (!next || next->referrers > 0) && count++ < MOST_LOOSE_NODES)
            figure_claim(figure, node);
    }
}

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
static bool waits_at(const Graph *graph, const Node *loose, Member *bucket)
{
    const Node *next = node_successor(loose), *array = bucket->owner;
    for (const Node *node = chain_start(array->figure, bucket)->target; next && node;
         node = node_successor(node))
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
static double bucket_height(Graph *graph, const Figure *figure, Member *bucket)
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

/* The cells of a bucket that is an object. The one that starts the chain comes last. */
typedef struct {
    const char *fields[MOST_BUCKET_FIELDS];
    double widths[MOST_BUCKET_FIELDS];
    int count;
    double caption; /* the width of the indices */
} BucketColumns;

static void widen_column(Graph *graph, BucketColumns *columns, const char *field, double text)
{
    int i = 0;
    while (i < columns->count && columns->fields[i] != field)
        i++;
    if (i == MOST_BUCKET_FIELDS)
        return;
    columns->count = MAX(columns->count, i + 1);
    columns->fields[i] = field;
    text = fmax(text, text_width(FONT_CODE_SMALL, field) - 4);
    columns->widths[i] = fmax(columns->widths[i], cell_width(graph, NULL, text));
}

static BucketColumns measure_columns(Graph *graph, const Figure *figure)
{
    BucketColumns columns = {.caption = row_caption_width(graph, figure)};
    if (!figure->chain_field)
        return columns;
    for (int with_chain = 0; with_chain <= 1; with_chain++)
        FOR_EACH_MEMBER(bucket, figure->head)
            if (bucket->target)
                FOR_EACH_MEMBER(field, bucket->target)
                    if ((field->name == figure->chain_field) == with_chain)
                        widen_column(
                            graph, &columns, field->name,
                            with_chain ? 0 : text_width(FONT_CODE, member_cell_text(graph, field)));
    return columns;
}

/* The cells of one bucket, or without one the names of their fields. Returns the last. */
static Rect add_bucket(Figure *figure, const BucketColumns *columns, Member *bucket, Rect cell)
{
    Node *object = bucket && figure->chain_field ? bucket->target : NULL;
    if (bucket && !object) {
        figure_add(figure, (Item){ITEM_CELL, cell, .member = bucket});
        return cell;
    }
    cell.width = 0;
    for (int i = 0; i < columns->count; i++)
        cell.width += columns->widths[i];
    if (object)
        figure_add(figure, (Item){ITEM_OUTLINE, cell, .node = object});
    cell.width = 0;
    for (int i = 0; i < columns->count; i++) {
        cell = (Rect){rect_right(cell), cell.y, columns->widths[i], cell.height};
        if (!object)
            figure_add(figure, (Item){ITEM_CAPTION, cell, .text = columns->fields[i], .index = -1,
                                      .align = ALIGN_CENTRE});
        else
            FOR_EACH_MEMBER(field, object)
                if (field->name == columns->fields[i])
                    figure_add(figure, (Item){ITEM_CELL, cell, .member = field});
    }
    return cell;
}

/* Returns the chain's height. */
static double add_chain(Graph *graph, Figure *figure, Member *bucket, Point at,
                        const BucketColumns *columns)
{
    Member *start = chain_start(figure, bucket);
    double caption = columns->caption;
    double height = bucket_height(graph, figure, bucket);
    figure_add(figure, (Item){ITEM_CAPTION,
                              {at.x, at.y, caption, height},
                              figure->head,
                              start != bucket ? bucket : NULL,
                              .text = member_caption(graph, bucket),
                              .index = bucket->index,
                              .align = ALIGN_RIGHT});
    Rect cell = add_bucket(figure, columns, bucket,
                           (Rect){at.x + caption + ROW_CAPTION_GAP, at.y, BUCKET_CELL, height});
    double x = rect_right(cell) + list_node_gap(graph) - 6;
    double indent = x + GAP;
    for (Node *node = start->target; node; node = node_successor(node)) {
        if (graph->level.is_last && node != start->target &&
            x + linked_node_size(graph, node, NULL, false).x + GAP > at.x + graph->room.x) {
            x = indent;
            cell.y += height + WRAP_GAP;
        }
        x = add_node(graph, figure, node, x, cell);
        history_add(graph->history, node->id)->bucket = bucket->index;
    }
    for (guint i = figure->nodes->len;
         i-- > 0 && ((Node *)figure->nodes->pdata[i])->referrers == 0;)
        if (waits_at(graph, figure->nodes->pdata[i], bucket))
            x = add_node(graph, figure, figure->nodes->pdata[i], x, cell);
    if (start->target)
        figure_add_edge(graph, figure, (Item){.member = start, .node = start->target},
                        (Point[]){start->port, {start->target->rect.x, start->port.y}}, 2);
    return rect_bottom(cell) - at.y;
}

static void add_chains(Graph *graph, Figure *figure)
{
    Node *array = figure->head;
    note_chosen_bucket(graph, array);
    BucketColumns fields = measure_columns(graph, figure);
    /* Many buckets stand in several columns of equal length. */
    int fitting = MAX((int)((graph->room.y - HEADING_HEIGHT) / (cell_height(graph) + 3)), 8);
    int columns = (array->member_count + fitting - 1) / fitting;
    int per_column = (array->member_count + columns - 1) / columns;
    Point at = {0};
    FOR_EACH_MEMBER(bucket, array) {
        if (bucket > array->members && (bucket - array->members) % per_column == 0)
            at = (Point){figure->size.x + 2 * GAP, 0};
        if (at.y == 0 && fields.count > 0)
            at.y = add_bucket(figure, &fields, NULL,
                              (Rect){at.x + fields.caption + ROW_CAPTION_GAP, 0, 0, CAPTION_HEIGHT})
                       .height;
        at.y += add_chain(graph, figure, bucket, at, &fields);
    }
    add_list_edges(graph, figure, 0);
}

void lay_out_buckets(Graph *graph, Figure *figure)
{
    Node *array = figure->head;
    if (!add_adjacency_graph(graph, figure))
        add_chains(graph, figure);
    figure->can_shrink = !graph->level.uses_cards;
    const Node *first = figure->nodes->pdata[0];
    /* Translators: an array, and the field that links each of its chains. */
    figure->description = scene_format(graph->scene, _("%s, with chains by %s"), array->class,
                                       first->family->forward);
    figure_add_pager(graph, figure, array, array->member_count);
    figure_enclose(graph, figure);
}
