/* An array of arrays, a list of lists or a map of lists, as one grid; or as a graph, if its rows
 * are adjacency lists or an adjacency matrix. */
#include "ui/layout/network.h"
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SPINE_CELL = 22,
    SPINE_ARROW = 24,
};

static const Node *row_of(const Member *member)
{
    return member->showing == SHOWN_BY_FIGURE ? member->target : NULL;
}

static bool is_rectangular(const Figure *figure)
{
    const Node *first = figure->nodes->pdata[0];
    FOR_EACH_NODE(row, figure->nodes)
        if (row->length != first->length)
            return false;
    return true;
}

/* The row that a value names: by its index, or in a map by its key. */
static int vertex_named_by(const Graph *graph, const Node *head, const Member *cell)
{
    if (head->kind != NODE_MAP)
        return cell->is_number && cell->number >= 0 && cell->number < head->member_count &&
                       cell->number == floor(cell->number)
                   ? (int)cell->number
                   : -1;
    FOR_EACH_MEMBER(entry, head)
        if (g_str_equal(member_text(graph, entry->key), member_text(graph, cell)))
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
    return first->kind == NODE_ARRAY && is_rectangular(figure) &&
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
        if (!row_of(entry))
            continue;
        FOR_EACH_MEMBER(cell, row_of(entry)) {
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

static void add_network(Graph *graph, Figure *figure, const GArray *arcs)
{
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
    FOR_EACH_MEMBER(entry, head) {
        Rect rect = rects[entry - head->members];
        figure_add(figure, (Item){ITEM_VERTEX, rect, .member = entry,
                                  .text = member_caption(graph, entry)});
        figure_add(figure, (Item){ITEM_CAPTION,
                                  {rect.x, rect.y - TAG_HEIGHT - 1, rect.width, TAG_HEIGHT},
                                  head,
                                  .text = "",
                                  .index = entry->index,
                                  .align = ALIGN_CENTRE});
    }
}

typedef struct {
    double caption, left; /* the width of the rows' captions, and where the cells start */
    Point cell;
    double row_gap;
    int per_line; /* a row that is too long wraps, unless the grid is rectangular */
} Measures;

static Measures measure(Graph *graph, Figure *figure)
{
    Measures measures = {.caption = row_caption_width(graph, figure), .per_line = G_MAXINT};
    double widest = 0;
    bool has_columns = is_rectangular(figure);
    FOR_EACH_NODE(row, figure->nodes)
        FOR_EACH_MEMBER(cell, row) {
            widest = fmax(widest, text_width(FONT_CODE, member_cell_text(graph, cell)));
            if (has_columns && row->place == 0)
                widest = fmax(widest, text_width(FONT_CODE_SMALL, member_caption(graph, cell)) - 4);
        }
    bool has_spine = !graph->level.writes_in_place;
    measures.left = measures.caption + ROW_CAPTION_GAP + (has_spine ? SPINE_CELL + SPINE_ARROW : 0);
    measures.cell = (Point){cell_width(graph, figure->head, widest), cell_height(graph)};
    measures.row_gap = has_columns && !has_spine ? 0 : 4;
    if (!has_columns)
        measures.per_line = MAX((int)((figure->most_width - measures.left) / measures.cell.x), 1);
    return measures;
}

/* Returns its height. */
static double add_grid_row(Graph *graph, Figure *figure, const Measures *measures, Member *member,
                           double y)
{
    Point size = measures->cell;
    Node *row = (Node *)row_of(member);
    figure_add(figure, (Item){ITEM_CAPTION,
                              {0, y, measures->caption, size.y},
                              figure->head,
                              member->key
                                  ?: row ? member
                                         : NULL,
                              member_caption(graph, member),
                              .index = member->index,
                              .align = ALIGN_RIGHT});
    double x = measures->caption + ROW_CAPTION_GAP;
    if (!graph->level.writes_in_place || !row) {
        double width =
            row ? SPINE_CELL
                : cell_width(graph, NULL, text_width(FONT_CODE, member_cell_text(graph, member)));
        figure_add(figure, (Item){ITEM_CELL, {x, y, width, size.y}, .member = member});
        if (!row)
            return size.y;
        figure_add_edge(graph, figure, (Item){.member = member, .node = row},
                        (Point[]){member->port, {measures->left, member->port.y}}, 2);
    }
    int columns = CLAMP(row->member_count, 1, measures->per_line);
    int lines = MAX((row->member_count + columns - 1) / columns, 1);
    Rect outline = {measures->left, y, columns * size.x, lines * size.y};
    figure_add(figure, (Item){ITEM_OUTLINE, outline, row, .is_flagged = row->member_count == 0});
    for (int i = 0, line = 0; i < row->member_count; i++, line = i / columns)
        figure_add(figure, (Item){ITEM_CELL,
                                  {measures->left + i % columns * size.x, y + line * size.y, size.x,
                                   size.y},
                                  .member = &row->members[i]});
    if (row->member_count < row->length)
        figure_add(figure,
                   (Item){ITEM_BUTTON,
                          {rect_right(outline) + 4, y, 34, size.y},
                          .text = "›",
                          .note = page_link(graph->scene, row->id,
                                            (row->first + row->member_count) % row->length)});
    return outline.height;
}

static void add_grid(Graph *graph, Figure *figure)
{
    Measures measures = measure(graph, figure);
    const Node *first = figure->nodes->pdata[0];
    double y = 0;
    if (is_rectangular(figure) && !first->is_unordered && first->member_count > 0) {
        FOR_EACH_MEMBER(cell, first)
            figure_add(figure,
                       (Item){ITEM_CAPTION,
                              {measures.left + (double)(cell - first->members) * measures.cell.x, 0,
                               measures.cell.x, CAPTION_HEIGHT},
                              .text = member_caption(graph, cell),
                              .index = cell->index,
                              .align = ALIGN_CENTRE});
        y = CAPTION_HEIGHT;
    }
    FOR_EACH_MEMBER(member, figure->head)
        y += add_grid_row(graph, figure, &measures, member, y) + measures.row_gap;
}

static const char *describe(Graph *graph, const Figure *figure)
{
    const Node *head = figure->head, *first = figure->nodes->pdata[0];
    const char *brackets = strstr(head->class, "[]");
    if (head->kind == NODE_ARRAY && brackets && is_rectangular(figure))
        return scene_format(graph->scene, "%.*s[%" G_GINT64_FORMAT "]%s",
                            (int)(brackets - head->class), head->class, first->length,
                            brackets + 2);
    return head->class;
}

void lay_out_grid(Graph *graph, Figure *figure)
{
    bool wants_graph = chosen_drawing(graph, figure->head, DRAWING_CELLS) == DRAWING_GRAPH;
    g_autoptr(GArray) arcs = wants_graph ? find_arcs(graph, figure) : NULL;
    if (arcs)
        add_network(graph, figure, arcs);
    else
        add_grid(graph, figure);
    figure->can_shrink =
        arcs || (is_rectangular(figure) && ((Node *)figure->nodes->pdata[0])->length > 12);
    figure->description = describe(graph, figure);
    figure_add_pager(graph, figure, figure->head, figure->head->member_count);
    figure_enclose(graph, figure);
}
