#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    BUTTON_HEIGHT = 22,
    WIDEST_CELL = 190,
};

Figure *figure_new(Graph *graph, FigureLayout *lay_out, Node *head)
{
    Figure *figure = g_new(Figure, 1);
    *figure = (Figure){.lay_out = lay_out,
                       .head = head,
                       .key = head->id,
                       .nodes = g_ptr_array_new(),
                       .children = g_ptr_array_new(),
                       .items = g_array_new(FALSE, FALSE, sizeof(Item)),
                       .scale = 1};
    head->figure = figure;
    g_ptr_array_add(graph->figures, figure);
    return figure;
}

void figure_free(Figure *figure)
{
    g_ptr_array_unref(figure->nodes);
    g_ptr_array_unref(figure->children);
    g_array_unref(figure->items);
    g_free(figure);
}

void figure_claim(Figure *figure, Node *node)
{
    node->figure = figure;
    node->place = (int)figure->nodes->len;
    g_ptr_array_add(figure->nodes, node);
}

bool was_in_figure(const Graph *graph, const Figure *figure, NodeHistory history)
{
    return history.figure == figure->key && history.picture == graph->history->picture;
}

double figure_top(const Figure *figure)
{
    return (figure->has_heading ? HEADING_HEIGHT : 0) + (figure->scale < 1 ? TAG_HEIGHT : 0);
}

Transform figure_transform(const Figure *figure)
{
    return (Transform){figure->scale, {figure->rect.x, figure->rect.y + figure_top(figure)}};
}

Transform figure_to_viewport(const Graph *graph, const Figure *figure)
{
    return transform_then(figure_transform(figure), (Transform){1, graph->origin});
}

bool item_stands_for_node(const Item *item)
{
    return item->kind == ITEM_CARD || item->kind == ITEM_OUTLINE || item->kind == ITEM_LABEL ||
           item->kind == ITEM_TABLE || item->kind == ITEM_TABLE_ROW;
}

const Node *item_arrow_target(const Item *item)
{
    bool holds_dot =
        item->kind == ITEM_ROW || item->kind == ITEM_CELL || item->kind == ITEM_TABLE_CELL;
    return holds_dot && item->member->showing == SHOWN_AS_ARROW ? item->member->target : NULL;
}

static void note_places(Item *item)
{
    if (item_stands_for_node(item))
        item->node->rect = item->rect;
    Member *member = item->member;
    if (!member || item->kind == ITEM_EDGE || item->kind == ITEM_CAPTION)
        return;
    member->port = rect_centre(item->rect);
    if (item->kind == ITEM_ROW)
        member->port.x = member->heading == HEADING_LEFT
                             ? item->rect.x + REFERENCE_WIDTH / 4.0
                             : rect_right(item->rect) - REFERENCE_WIDTH / 2.0;
}

void figure_add(Figure *figure, Item item)
{
    note_places(&item);
    figure->size = (Point){fmax(figure->size.x, ceil(rect_right(item.rect))),
                           fmax(figure->size.y, ceil(rect_bottom(item.rect)))};
    g_array_append_val(figure->items, item);
}

void figure_add_edge(Graph *graph, Figure *figure, Item edge, const Point *points, int count)
{
    edge.kind = ITEM_EDGE;
    edge.points =
        memcpy(graph_allocate(graph, count, sizeof(Point)), points, count * sizeof(Point));
    edge.point_count = count;
    edge.rect = rect_around(points, count);
    if (edge.is_curve) /* its control points lie well outside it */
        edge.rect = rect_around((Point[]){points[0], curve_point(points, 0.5), points[3]}, 3);
    figure_add(figure, edge);
}

/* Where the line from a point inside a box towards another leaves the box. */
static Point border_towards(Rect box, Point inside, Point other)
{
    double dx = other.x - inside.x, dy = other.y - inside.y;
    double across = dx != 0 ? ((dx > 0 ? rect_right(box) : box.x) - inside.x) / dx : INFINITY;
    double down = dy != 0 ? ((dy > 0 ? rect_bottom(box) : box.y) - inside.y) / dy : INFINITY;
    return point_mix(inside, other, fmin(fmin(across, down), 1));
}

static Point beside(Point from, Point to, Point point, double distance)
{
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1);
    return (Point){point.x + (to.y - from.y) * distance / length,
                   point.y - (to.x - from.x) * distance / length};
}

void figure_add_line(Graph *graph, Figure *figure, Item edge, Rect from, Rect to, double shift)
{
    Point a = rect_centre(from), b = rect_centre(to);
    Point start = beside(a, b, a, shift), end = beside(a, b, b, shift);
    edge.has_opposite = shift != 0;
    figure_add_edge(graph, figure, edge,
                    (Point[]){border_towards(from, start, end), border_towards(to, end, start)}, 2);
}

void figure_add_arc(Graph *graph, Figure *figure, Item edge, Rect from, Rect to)
{
    Point a = rect_centre(from), b = rect_centre(to);
    edge.is_curve = true;
    if (a.x == b.x && a.y == b.y) {
        double right = rect_right(from), bottom = rect_bottom(from);
        figure_add_edge(graph, figure, edge,
                        (Point[]){{right, a.y + 3},
                                  {right + 22, a.y + 10},
                                  {right + 4, bottom + 24},
                                  {right - 9, bottom}},
                        4);
        return;
    }
    /* It bends downwards, or else to the right: the figure can grow only that way. */
    double bend = 22 + fmin(hypot(b.x - a.x, b.y - a.y) / 6, 40);
    Point trial = beside(a, b, a, bend);
    if (trial.y - a.y + (trial.x - a.x) / 2 < 0)
        bend = -bend;
    Point near_a = beside(a, b, point_mix(a, b, 0.25), bend);
    Point near_b = beside(a, b, point_mix(a, b, 0.75), bend);
    figure_add_edge(
        graph, figure, edge,
        (Point[]){border_towards(from, a, near_a), near_a, near_b, border_towards(to, b, near_b)},
        4);
}

void figure_add_vertex(Graph *graph, Figure *figure, Member *element, Rect rect)
{
    figure_add(figure, (Item){ITEM_VERTEX, rect, .member = element,
                              .text = member_caption(graph, element)});
    figure_add(figure, (Item){ITEM_CAPTION,
                              {rect.x, rect.y - TAG_HEIGHT - 1, rect.width, TAG_HEIGHT},
                              element->owner,
                              .text = "",
                              .index = element->index,
                              .align = ALIGN_CENTRE});
}

static void add_button(Graph *graph, Figure *figure, Rect *line, const char *text, const Node *node,
                       gint64 first)
{
    figure_add(figure, (Item){ITEM_BUTTON, cut_left(line, pill_width(text), 4), .text = text,
                              .note = page_link(graph->scene, node->id, first)});
}

void figure_add_pager(Graph *graph, Figure *figure, const Node *node, gint64 shown)
{
    if (shown >= node->length)
        return;
    Scene *scene = graph->scene;
    Rect line = {0, figure->size.y + 5, 0, BUTTON_HEIGHT};
    gint64 page = node->page;
    if (node->first > 0) {
        add_button(graph, figure, &line, "«", node, 0);
        add_button(graph, figure, &line, "‹", node, MAX(node->first - page, 0));
    }
    if (node->first + shown < node->length) {
        add_button(graph, figure, &line, "›", node, node->first + shown);
        add_button(graph, figure, &line, "»", node, (node->length - 1) / page * page);
    }
    /* Translators: the first and last index on show, and the length of the whole. */
    const char *range =
        scene_format(scene, _("%s–%s of %s"), scene_count(scene, node->first),
                     scene_count(scene, node->first + shown - 1), scene_count(scene, node->length));
    line.width = text_width(FONT_CODE_SMALL, range) + 4;
    figure_add(figure,
               (Item){ITEM_CAPTION, line, .text = range, .index = -1, .align = ALIGN_RIGHT});
}

void figure_enclose(Graph *graph, Figure *figure)
{
    Node *head = figure->head;
    Point size = figure->size;
    if (graph->level.writes_in_place) {
        g_array_prepend_vals(figure->items,
                             &(Item){ITEM_OUTLINE,
                                     {0, 0, size.x, size.y},
                                     .node = head,
                                     .is_empty = node_is_container(head) && head->length == 0},
                             1);
        head->rect = (Rect){0, 0, size.x, size.y};
        return;
    }
    g_autoptr(GArray) contents = figure->items;
    figure->items = g_array_new(FALSE, FALSE, sizeof(Item));
    Point card =
        card_size(graph, &(Node){.title = head->title, .is_garbage = head->is_garbage}, false);
    figure_add(figure, (Item){ITEM_CARD,
                              {0, 0, fmax(size.x + 2 * CARD_PADDING, card.x),
                               size.y + CARD_HEADER + (size.y > 0 ? CARD_PADDING : 1)},
                              .node = head});
    Transform inside = {1, {CARD_PADDING, CARD_HEADER}};
    for (guint i = 0; i < contents->len; i++) {
        Item item = g_array_index(contents, Item, i);
        item.rect = transform_rect(inside, item.rect);
        for (int point = 0; point < item.point_count; point++)
            item.points[point] = transform_point(inside, item.points[point]);
        figure_add(figure, item);
    }
}

bool member_has_dot(const Member *member)
{
    return member->target &&
           (member->showing == SHOWN_AS_ARROW || member->showing == SHOWN_BY_FIGURE);
}

double value_width(const Graph *graph, const Member *member)
{
    return member_has_dot(member) ? REFERENCE_WIDTH
                                  : text_width(FONT_CODE, member_text(graph, member));
}

double cell_height(const Graph *graph)
{
    return graph->level.is_tight ? 22 : 27;
}

double cell_width(Graph *graph, const Node *owner, double text)
{
    if (owner) {
        NodeHistory *history = history_add(graph->history, owner->id);
        text = history->cell_width = fmax(history->cell_width, text);
    }
    return graph->level.is_tight ? CLAMP(text + 7, 24, WIDEST_CELL)
                                 : CLAMP(text + 14, 31, WIDEST_CELL);
}
