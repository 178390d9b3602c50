/* Adjacency lists or an adjacency matrix, as the graph that they stand for. */
#include "ui/layout/network.h"
#include "ui/pages/graph/figure.h"

#include <math.h>

/* The row that a value names: by its index, or in a map by its key. */
static int vertex_named_by(const Graph *graph, const Node *head, const Member *cell)
{
    if (head->kind != NODE_MAP)
        return cell->is_number && cell->number >= 0 && cell->number < head->member_count &&
                       cell->number == floor(cell->number)
                   ? (int)cell->number
                   : -1;
    FOR_EACH_MEMBER(entry, head)
        if ((cell->target_id && entry->key->target_id == cell->target_id) ||
            g_str_equal(member_text(graph, entry->key), member_text(graph, cell)))
            return (int)(entry - head->members);
    return -1;
}

typedef struct {
    NetworkEdge ends;
    Member *cell;
    const char *weight; /* or NULL */
} Arc;

static bool is_matrix(const Figure *figure)
{
    const Node *first = figure->nodes->pdata[0];
    return figure->lay_out == lay_out_grid && first->kind == NODE_ARRAY &&
           grid_is_rectangular(figure) && first->length == figure->head->length;
}

/* An arc for each cell of the grid, or each node of the chains, that knows only where it starts. */
static GArray *list_cells(const Figure *figure)
{
    GArray *arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    FOR_EACH_MEMBER(entry, figure->head) {
        Arc arc = {.ends.from = (int)(entry - figure->head->members)};
        if (figure->lay_out == lay_out_grid && grid_row_of(entry))
            FOR_EACH_MEMBER(cell, grid_row_of(entry)) {
                arc.cell = cell;
                g_array_append_val(arcs, arc);
            }
        Member *start = figure->lay_out == lay_out_buckets ? chain_start(figure, entry) : NULL;
        for (const Node *node = start ? start->target : NULL; node; node = node_successor(node))
            for (arc.cell = node->members; arc.cell < node->members + node->member_count;
                 arc.cell++)
                if (!arc.cell->may_link) {
                    g_array_append_val(arcs, arc);
                    break;
                }
    }
    return arcs;
}

#define FOR_EACH_ARC(arc, arcs) \
    for (Arc *arc = (Arc *)(arcs)->data; arc && arc < (Arc *)(arcs)->data + (arcs)->len; arc++)

/* Zero and the usual stand-ins for infinity are no edge. */
static bool read_matrix(const Graph *graph, GArray *arcs)
{
    guint kept = 0;
    FOR_EACH_ARC(arc, arcs) {
        const Member *cell = arc->cell;
        if (!cell->is_number && !cell->is_boolean)
            return false;
        arc->ends.to = (int)cell->index;
        arc->weight = cell->is_boolean || cell->number == 1 ? NULL : member_cell_text(graph, cell);
        if (cell->number != 0 && fabs(cell->number) < 1e8)
            g_array_index(arcs, Arc, kept++) = *arc;
    }
    g_array_set_size(arcs, kept);
    return true;
}

/* The parts of an edge: the fields of an edge object, the elements of a pair, or the rest of a
 * chain's node. */
static const Member *part_of(const Arc *arc, int number)
{
    const Node *edge = arc->cell->owner->family ? arc->cell->owner : NULL;
    if (arc->cell->target && !node_is_plain(arc->cell->target))
        edge = arc->cell->target;
    if (edge)
        FOR_EACH_MEMBER(part, edge)
            if (!part->may_link && number-- == 0)
                return part;
    return NULL;
}

static int vertex_of_part(const Graph *graph, const Node *head, const Arc *arc, int number)
{
    const Member *part = part_of(arc, number);
    return part ? vertex_named_by(graph, head, part) : -1;
}

/* Each edge names both of its ends, or only the far one, and then its weight. */
static bool read_edges(const Graph *graph, const Node *head, GArray *arcs, int ends)
{
    FOR_EACH_ARC(arc, arcs) {
        int first = vertex_of_part(graph, head, arc, 0),
            last = vertex_of_part(graph, head, arc, ends - 1);
        if (first < 0 || last < 0 ||
            (ends == 2 && first != arc->ends.from && last != arc->ends.from))
            return false;
        arc->ends.to = first == arc->ends.from ? last : first;
        arc->weight = part_of(arc, ends) ? member_cell_text(graph, part_of(arc, ends)) : NULL;
    }
    return true;
}

static bool read_neighbours(const Graph *graph, const Node *head, GArray *arcs)
{
    FOR_EACH_ARC(arc, arcs) {
        arc->weight = NULL;
        arc->ends.to = vertex_named_by(graph, head, arc->cell);
        if (arc->ends.to < 0 || (arc->cell->owner->family && part_of(arc, 1)))
            return false;
    }
    return true;
}

/* NULL if some cell names no row. */
static GArray *find_arcs(const Graph *graph, const Figure *figure)
{
    const Node *head = figure->head;
    if ((figure->lay_out != lay_out_grid && figure->lay_out != lay_out_buckets) ||
        head->member_count < 2 || head->member_count > 100 || head->member_count < head->length)
        return NULL;
    g_autoptr(GArray) arcs = list_cells(figure);
    bool is_graph = is_matrix(figure)
                        ? read_matrix(graph, arcs)
                        : read_neighbours(graph, head, arcs) || read_edges(graph, head, arcs, 2) ||
                              read_edges(graph, head, arcs, 1);
    return is_graph ? g_steal_pointer(&arcs) : NULL;
}

bool stands_for_graph(Graph *graph, const Figure *figure)
{
    g_autoptr(GArray) arcs = find_arcs(graph, figure);
    return arcs != NULL;
}

static const Arc *answer_to(const GArray *arcs, const Arc *arc)
{
    FOR_EACH_ARC(other, arcs)
        if (other->ends.from == arc->ends.to && other->ends.to == arc->ends.from)
            return other;
    return NULL;
}

/* Two arcs that answer each other with one weight are a single line. */
static void add_arc(Graph *graph, Figure *figure, const GArray *arcs, const Arc *arc,
                    const Rect *rects)
{
    const Arc *answer = answer_to(arcs, arc);
    bool is_mutual = answer && g_strcmp0(answer->weight, arc->weight) == 0;
    Item edge = {
        .member = arc->cell, .text = arc->weight, .edge = is_mutual ? EDGE_PLAIN : EDGE_LINK};
    Rect from = rects[arc->ends.from], to = rects[arc->ends.to];
    if (arc->ends.from == arc->ends.to)
        figure_add_arc(graph, figure, edge, from, to);
    else if (!is_mutual || arc->ends.from < arc->ends.to)
        figure_add_line(graph, figure, edge, from, to, answer && !is_mutual ? TWO_WAY : 0);
}

bool add_adjacency_graph(Graph *graph, Figure *figure)
{
    bool is_wanted = chosen_drawing(graph, figure->head, DRAWING_CELLS) == DRAWING_GRAPH;
    g_autoptr(GArray) arcs = is_wanted ? find_arcs(graph, figure) : NULL;
    if (!arcs)
        return false;
    Node *head = figure->head;
    g_autofree NetworkEdge *edges = g_new(NetworkEdge, arcs->len + 1);
    for (guint i = 0; i < arcs->len; i++)
        edges[i] = g_array_index(arcs, Arc, i).ends;
    Point size = {30, 30};
    FOR_EACH_MEMBER(entry, head)
        size.x = fmax(size.x, text_width(FONT_CODE, member_caption(graph, entry)) + 14);
    g_autofree Point *centres = g_new(Point, head->member_count);
    g_autofree Rect *rects = g_new(Rect, head->member_count);
    network_layout(centres, head->member_count, edges, (int)arcs->len,
                   (Point){size.x + 16, size.y + 2 * TAG_HEIGHT},
                   size.x + (arcs->len && ((Arc *)arcs->data)->weight ? 66 : 50));
    for (int i = 0; i < head->member_count; i++)
        rects[i] = (Rect){centres[i].x - size.x / 2, centres[i].y - size.y / 2, size.x, size.y};

    FOR_EACH_ARC(arc, arcs)
        add_arc(graph, figure, arcs, arc, rects);
    FOR_EACH_MEMBER(entry, head)
        figure_add_vertex(graph, figure, entry, rects[entry - head->members]);
    return true;
}
