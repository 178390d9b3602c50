/* A linked list as a row that wraps. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    TURN = 13,        /* the room at each end of a row, for the arrow to the next row */
    INDEX_ARROW = 22, /* from a key up to its node */
    ARC_STEP = 9,
    DEEPEST_ARC = 5,
};

double list_node_gap(const Graph *graph)
{
    return graph->level.uses_cards ? 38 : graph->level.is_tight ? 19 : 28;
}

static Item edge_of(const Link *link, EdgeKind kind)
{
    return (Item){
        .member = link->member, .node = link->to, .edge = link->is_back ? EDGE_BACK : kind};
}

/* From a card, the router takes the arrow from the field's own dot. */
void point_list_fields(const Graph *graph, const Node *node)
{
    FOR_EACH_LINK(link, node)
        if (link->to && link->to->figure == node->figure && graph->level.uses_cards)
            link->member->heading = link->to->place < node->place ? HEADING_LEFT : HEADING_RIGHT;
}

static void add_neighbour_edge(Graph *graph, Figure *figure, const Link *link)
{
    Rect from = link->from->rect, to = link->to->rect;
    bool goes_right = to.x > from.x;
    double shift = link->from->family->back || link_between(link->to, link->from) ? TWO_WAY : 0;
    double y = rect_centre(from).y + (goes_right ? -shift : shift);
    figure_add_edge(graph, figure, edge_of(link, EDGE_LINK),
                    (Point[]){{goes_right ? rect_right(from) : from.x, y},
                              {goes_right ? to.x : rect_right(to), y}},
                    2);
}

/* Between the end of one row and the start of the next, through the gap between them. */
static void add_turning_edge(Graph *graph, Figure *figure, const Link *link, double lane)
{
    bool goes_on = link->to->place > link->from->place;
    Rect end = goes_on ? link->from->rect : link->to->rect,
         start = goes_on ? link->to->rect : link->from->rect;
    double shift = !link->from->family->back ? 0 : goes_on ? TWO_WAY / 2.0 : -TWO_WAY / 2.0;
    double high = rect_centre(end).y - 2 * shift, low = rect_centre(start).y - 2 * shift;
    double right = rect_right(end) + TURN - 2 + shift, left = start.x - TURN + 2 + shift;
    lane += shift;
    Point points[] = {
        {rect_right(end), high}, {right, high}, {right, lane}, {left, lane}, {left, low},
        {start.x, low}};
    for (guint i = 0; !goes_on && i < G_N_ELEMENTS(points) / 2; i++) {
        Point first = points[i];
        points[i] = points[G_N_ELEMENTS(points) - 1 - i];
        points[G_N_ELEMENTS(points) - 1 - i] = first;
    }
    figure_add_edge(graph, figure, edge_of(link, EDGE_LINK), points, G_N_ELEMENTS(points));
}

/* Longer jumps lie deeper, so that they nest. */
static int arc_depth(const Link *link)
{
    return MIN((int)g_bit_storage(abs(link->to->place - link->from->place) - 1U), DEEPEST_ARC);
}

static bool is_jump(const Link *link)
{
    return link->to && link->to->figure == link->from->figure && link->to != link->from &&
           abs(link->to->place - link->from->place) > 1;
}

/* The link that closes a ring, and a skip list's higher ones, are part of the shape. */
static void add_jump(Graph *graph, Figure *figure, const Link *link)
{
    Rect from = link->from->rect, to = link->to->rect;
    bool is_expected =
        figure->spine || abs(link->to->place - link->from->place) + 1 == (int)figure->nodes->len;
    Item edge = edge_of(link, is_expected ? EDGE_LINK : EDGE_EXTRA);
    if (from.y != to.y) {
        figure_add_arc(graph, figure, edge, from, to);
        return;
    }
    double side = (to.x > from.x ? 1 : -1) * (link->is_back ? -5 : 5);
    double y =
        rect_bottom(from) + 7 + arc_depth(link) * ARC_STEP + (link->is_back ? TWO_WAY + 1 : 0);
    double x0 = rect_centre(from).x + side, x1 = rect_centre(to).x - side;
    figure_add_edge(graph, figure, edge,
                    (Point[]){{x0, rect_bottom(from)}, {x0, y}, {x1, y}, {x1, rect_bottom(to)}}, 4);
}

void add_list_edges(Graph *graph, Figure *figure, double below)
{
    FOR_EACH_NODE(node, figure->nodes) {
        const Node *previous = NULL; /* a skip list's levels often lead to the same node */
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->to->figure != figure ||
                (link->to == previous && !link->member->name))
                continue;
            previous = link->to;
            if (graph->level.uses_cards)
                link->member->showing = SHOWN_AS_ARROW;
            else if (link->to == node || (!figure->is_linked && node->referrers == 0))
                figure_add_arc(graph, figure, edge_of(link, EDGE_LINK), node->rect, link->to->rect);
            else if (is_jump(link))
                add_jump(graph, figure, link);
            else if (link->to->rect.y == node->rect.y)
                add_neighbour_edge(graph, figure, link);
            else
                add_turning_edge(graph, figure, link,
                                 fmin(rect_bottom(node->rect), rect_bottom(link->to->rect)) +
                                     below + 7);
        }
    }
}

static Member *entry_for(const Figure *figure, const Node *node)
{
    if (figure->index)
        FOR_EACH_MEMBER(entry, figure->index)
            if (entry->target == node)
                return entry;
    return NULL;
}

static double key_width(Graph *graph, const Member *entry)
{
    return entry ? cell_width(graph, NULL, text_width(FONT_CODE, member_caption(graph, entry))) : 0;
}

static void add_key(Graph *graph, Figure *figure, Member *entry, double y)
{
    Rect node = entry->target->rect;
    double width = fmax(node.width, key_width(graph, entry)), x = rect_centre(node).x;
    Rect cell = {round(x - width / 2), y, width, cell_height(graph)};
    figure_add(figure, (Item){ITEM_CELL, cell, .member = entry->key});
    figure_add_edge(graph, figure,
                    (Item){.member = entry, .node = entry->target, .edge = EDGE_BACK},
                    (Point[]){{x, y}, {x, rect_bottom(node)}}, 2);
    figure->index->rect = rect_union(figure->index->rect, cell);
}

/* The room under each row, for jumps and keys. */
static double room_below(Graph *graph, const Figure *figure)
{
    int deepest = 0;
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node)
            deepest = is_jump(link) ? MAX(deepest, arc_depth(link) + 1) : deepest;
    double arcs = graph->level.uses_cards ? 0 : deepest * ARC_STEP;
    return figure->index ? fmax(arcs + 8, INDEX_ARROW) + cell_height(graph) : arcs;
}

void lay_out_list(Graph *graph, Figure *figure)
{
    double gap = list_node_gap(graph), below = room_below(graph, figure), height = 0, total = -gap;
    g_autofree Point *sizes = g_new(Point, figure->nodes->len);
    FOR_EACH_NODE(node, figure->nodes) {
        sizes[node->place] = linked_node_size(graph, node, NULL, false);
        height = fmax(height, sizes[node->place].y);
        total += fmax(sizes[node->place].x, key_width(graph, entry_for(figure, node))) + gap;
    }
    double above = graph_has_tags(graph) ? TAG_HEIGHT + 3 : 0;
    double pitch = above + height + below + (graph->level.uses_cards ? 26 : 14);
    /* A list that will be shrunk to dots gets longer rows, so that it shrinks both ways. */
    double width = fmax(figure->most_width, sqrt(total * pitch * graph->room.x / graph->room.y));
    bool wraps = total > width;
    figure->is_wrapped = wraps;
    if (figure->index)
        figure->index->rect = (Rect){0};
    double left = wraps ? TURN : 0;
    Point at = {left, above};
    FOR_EACH_NODE(node, figure->nodes) {
        Point size = sizes[node->place];
        Member *entry = entry_for(figure, node);
        double slot = fmax(size.x, key_width(graph, entry));
        if (wraps && at.x > left && at.x + slot + TURN > width)
            at = (Point){left, at.y + pitch};
        point_list_fields(graph, node);
        add_linked_node(graph, figure, node, NULL,
                        (Rect){at.x + floor((slot - size.x) / 2), at.y, size.x, size.y}, false);
        if (entry)
            add_key(graph, figure, entry, at.y + height + below - cell_height(graph));
        at.x += slot + gap;
    }
    add_list_edges(graph, figure, below);
    if (figure->index) {
        const char *text = scene_format(graph->scene, _("%s: %s, its keys under their values"),
                                        node_path(graph, figure->index), figure->index->class);
        Rect line = {left, figure->size.y + 2, fmin(text_width(FONT_CODE_SMALL, text), width),
                     CAPTION_HEIGHT};
        figure_add(figure, (Item){ITEM_OUTLINE, figure->index->rect, .node = figure->index});
        figure_add(figure, (Item){ITEM_CAPTION, line, .text = text, .index = -1});
    }
    figure->can_shrink = !graph->level.uses_cards;
    /* Translators: the fields that link the nodes. */
    describe_linked(graph, figure, _("a list by %s"));
}
