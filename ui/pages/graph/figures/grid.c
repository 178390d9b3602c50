/* An array of arrays, a list of lists or a map of lists, as one grid. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    SPINE_CELL = 22,
    SPINE_ARROW = 24,
    NARROWEST_NAME = 52,
};

const Node *grid_row_of(const Member *member)
{
    return member->showing == SHOWN_BY_FIGURE ? member->target : NULL;
}

bool grid_is_rectangular(const Figure *figure)
{
    const Node *first = figure->nodes->pdata[0];
    FOR_EACH_NODE(row, figure->nodes)
        if (row->length != first->length)
            return false;
    return true;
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
    bool has_columns = grid_is_rectangular(figure), has_records = false;
    FOR_EACH_NODE(row, figure->nodes)
        FOR_EACH_MEMBER(cell, row) {
            widest = fmax(widest, text_width(FONT_CODE, member_cell_text(graph, cell)));
            has_records |= cell->target && cell->target->kind == NODE_RECORD;
            if (has_columns && row->place == 0)
                widest = fmax(widest, text_width(FONT_CODE_SMALL, member_caption(graph, cell)) - 4);
        }
    bool has_spine = !graph->level.writes_in_place;
    measures.left = measures.caption + ROW_CAPTION_GAP + (has_spine ? SPINE_CELL + SPINE_ARROW : 0);
    measures.cell = (Point){cell_width(graph, figure->head, widest), cell_height(graph)};
    /* A board of pieces is worth more whole than with their names in full. */
    const Node *first = figure->nodes->pdata[0];
    double share =
        floor((graph->room.x + GRAPH_MARGIN / 2.0 - measures.left) / MAX(first->member_count, 1));
    if (graph->level.is_last && has_columns && has_records && share >= NARROWEST_NAME)
        measures.cell.x = fmin(measures.cell.x, share);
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
    Node *row = (Node *)grid_row_of(member);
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
    figure_add(figure, (Item){ITEM_OUTLINE, outline, row, .is_empty = row->member_count == 0});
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
    if (grid_is_rectangular(figure) && !first->is_unordered && first->member_count > 0) {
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
    if (head->kind == NODE_ARRAY && brackets && grid_is_rectangular(figure))
        return scene_format(graph->scene, "%.*s[%" G_GINT64_FORMAT "]%s",
                            (int)(brackets - head->class), head->class, first->length,
                            brackets + 2);
    /* Its cells only name such objects, and could be taken for strings. */
    const Node *cell = first->member_count > 0 ? first->members[0].target : NULL;
    if (head->kind == NODE_ARRAY || !cell || cell->kind != NODE_RECORD || cell->is_in_place)
        return head->class;
    const char *of = C_("a collection of a class", "%s of %s");
    return scene_format(graph->scene, of, head->class,
                        scene_format(graph->scene, of, first->record->hints.name ?: first->class,
                                     cell->family_name));
}

void lay_out_grid(Graph *graph, Figure *figure)
{
    bool is_graph = add_adjacency_graph(graph, figure);
    if (!is_graph)
        add_grid(graph, figure);
    figure->can_shrink =
        is_graph || (grid_is_rectangular(figure) && ((Node *)figure->nodes->pdata[0])->length > 12);
    figure->description = describe(graph, figure);
    figure_add_pager(graph, figure, figure->head, figure->head->member_count);
    figure_enclose(graph, figure);
}
