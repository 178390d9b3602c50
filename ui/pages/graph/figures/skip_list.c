/* A list whose nodes each hold an array of links, as towers with an arrow along each level. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    LEVEL_HEIGHT = 20
};

static const Node *levels_of(const Node *node)
{
    FOR_EACH_MEMBER(member, node)
        if (member->showing == SHOWN_BY_FIGURE && member->target)
            return member->target;
    return NULL;
}

/* The arrays are often all of the greatest length, so a tower is as high as its links are. */
static int measure_towers(const Figure *figure, int *heights)
{
    int highest = 1;
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node) {
            heights[node->place] = MAX(heights[node->place], link->slot + 1);
            if (link->to && link->to->figure == figure)
                heights[link->to->place] = MAX(heights[link->to->place], link->slot + 1);
            highest = MAX(highest, link->slot + 1);
        }
    return highest;
}

static void add_tower(Figure *figure, const Node *node, int height)
{
    const Node *levels = levels_of(node);
    for (int level = 0; levels && level < MIN(MAX(height, 1), levels->member_count); level++) {
        Rect cell = {node->rect.x, node->rect.y - 2 - (level + 1) * LEVEL_HEIGHT,
                     node->rect.width - 1, LEVEL_HEIGHT};
        figure_add(figure, (Item){ITEM_CELL, cell, .member = &levels->members[level]});
    }
}

static void add_level_edge(Graph *graph, Figure *figure, const Link *link)
{
    Point start = link->member->port;
    bool goes_on = link->to->place > link->from->place;
    figure_add_edge(
        graph, figure,
        (Item){.member = link->member, .node = link->to, .edge = goes_on ? EDGE_LINK : EDGE_EXTRA},
        (Point[]){start, {goes_on ? link->to->rect.x : rect_right(link->to->rect), start.y}}, 2);
}

void lay_out_skip_list(Graph *graph, Figure *figure)
{
    g_autofree int *heights = g_new0(int, figure->nodes->len);
    Point at = {0, measure_towers(figure, heights) * LEVEL_HEIGHT + 2};
    FOR_EACH_NODE(node, figure->nodes) {
        Point size = linked_node_size(graph, node, NULL, false);
        add_linked_node(graph, figure, node, NULL, (Rect){at.x, at.y, size.x, size.y}, false);
        add_tower(figure, node, heights[node->place]);
        at.x += size.x + (graph->level.is_tight ? 8 : 16);
    }
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node)
            if (link->to && link->to->figure == figure && !link->member->name)
                add_level_edge(graph, figure, link);
    figure->size.y += graph_has_tags(graph) ? TAG_HEIGHT + 3 : 0;
    figure->can_shrink = true;
    /* Translators: the field that holds each node's links. */
    describe_linked(graph, figure, _("a skip list by %s"));
}
