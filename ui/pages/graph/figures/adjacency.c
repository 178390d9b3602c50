/* A grid whose rows are adjacency lists or an adjacency matrix, as the graph that it stands for. */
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
        if (entry->key->target_id == cell->target_id ||
            g_str_equal(member_text(graph, entry->key), member_text(graph, cell)))
            return (int)(entry - head->members);
    return -1;
}

typedef struct {
    NetworkEdge ends;
    Member *cell;
} Arc;

static bool is_matrix(const Figure *figure)
{
    const Node *first = figure->nodes->pdata[0];
    return first->kind == NODE_ARRAY && grid_is_rectangular(figure) &&
           first->length == figure->head->length;
}

/* NULL if some cell names no row. In a matrix, zero and the usual stand-ins for infinity are none.
 */
static GArray *find_arcs(const Graph *graph, const Figure *figure)
{
    const Node *head = figure->head;
    if (head->member_count < 2 || head->member_count > 100 || head->member_count < head->length)
        return NULL;
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    bool by_position = is_matrix(figure);
    FOR_EACH_MEMBER(entry, head) {
        if (!grid_row_of(entry))
            continue;
        FOR_EACH_MEMBER(cell, grid_row_of(entry)) {
            int to = by_position ? (int)cell->index : vertex_named_by(graph, head, cell);
            if (to < 0 || (by_position && !cell->is_number && !cell->is_boolean))
                return NULL;
            if (!by_position || (cell->number != 0 && fabs(cell->number) < 1e8))
                g_array_append_vals(arcs, &(Arc){{(int)(entry - head->members), to}, cell}, 1);
        }
    }
    return g_steal_pointer(&arcs);
}

bool grid_is_graph(Graph *graph, const Figure *figure)
{
    g_autoptr(GArray) arcs = find_arcs(graph, figure);
    return arcs != NULL;
}

static bool has_answer(const GArray *arcs, NetworkEdge ends)
{
    for (guint i = 0; i < arcs->len; i++) {
        NetworkEdge other = g_array_index(arcs, Arc, i).ends;
        if (other.from == ends.to && other.to == ends.from)
            return true;
    }
    return false;
}

bool add_adjacency_graph(Graph *graph, Figure *figure)
{
    g_autoptr(GArray) arcs = find_arcs(graph, figure);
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
                   (Point){size.x + 16, size.y + 2 * TAG_HEIGHT}, size.x + 50);
    for (int i = 0; i < head->member_count; i++)
        rects[i] = (Rect){centres[i].x - size.x / 2, centres[i].y - size.y / 2, size.x, size.y};

    bool has_weights = is_matrix(figure);
    for (const Arc *arc = (Arc *)arcs->data; arc < (Arc *)arcs->data + arcs->len; arc++) {
        bool is_mutual = has_answer(arcs, arc->ends);
        Item edge = {.member = arc->cell, .edge = is_mutual ? EDGE_PLAIN : EDGE_LINK};
        if (has_weights && !arc->cell->is_boolean && arc->cell->number != 1)
            edge.text = member_cell_text(graph, arc->cell);
        if (arc->ends.from == arc->ends.to)
            figure_add_arc(graph, figure, edge, rects[arc->ends.from], rects[arc->ends.to]);
        else if (!is_mutual || arc->ends.from < arc->ends.to)
            figure_add_line(graph, figure, edge, rects[arc->ends.from], rects[arc->ends.to], 0);
    }
    FOR_EACH_MEMBER(entry, head)
        figure_add_vertex(graph, figure, entry, rects[entry - head->members]);
    return true;
}
