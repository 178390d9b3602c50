/* Linked nodes that make neither a list nor a tree. */
#include "ui/layout/network.h"
#include "ui/pages/graph/entries.h"
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MANY_LINKS = 1000,
    LEAST_LINE_SPACING = 8, /* on average; closer lines merge into a blot */
};

static int compare_ids(gconstpointer first, gconstpointer second)
{
    gint64 a = (*(Node *const *)first)->id, b = (*(Node *const *)second)->id;
    return (a > b) - (a < b);
}

static const char *weight_of(const Graph *graph, const Link *link)
{
    const Member *value = link->entry ? entry_value(link->entry) : NULL;
    return value ? member_cell_text(graph, value) : NULL;
}

/* Two vertices in each other's lists are joined by one line, as in an undirected graph. */
static void add_network_line(Graph *graph, Figure *figure, const Link *link, Item edge)
{
    const Link *answer = link_between(link->to, link->from);
    bool is_undirected = answer && answer->field == link->field &&
                         (link->entry || !link->member->name) &&
                         g_strcmp0(weight_of(graph, link), weight_of(graph, answer)) == 0;
    edge.edge = is_undirected ? EDGE_PLAIN : edge.edge;
    edge.text = is_undirected && link->to->id < link->from->id ? NULL : weight_of(graph, link);
    figure_add_line(graph, figure, edge, link->from->rect, link->to->rect,
                    answer && !is_undirected ? TWO_WAY : 0);
}

static bool is_crowded(const GArray *edges, const Point *centres, Point size)
{
    double length = 0;
    for (guint i = 0; i < edges->len; i++) {
        NetworkEdge edge = g_array_index(edges, NetworkEdge, i);
        length += hypot(centres[edge.to].x - centres[edge.from].x,
                        centres[edge.to].y - centres[edge.from].y);
    }
    return edges->len > MANY_LINKS && length * LEAST_LINE_SPACING > size.x * size.y;
}

static bool is_singled_out(const Graph *graph, const Node *node)
{
    return node->variables || node->id == graph->selected;
}

static void add_network_edges(Graph *graph, Figure *figure, bool only_some)
{
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->to->figure != figure ||
                (only_some && !is_singled_out(graph, node) && !is_singled_out(graph, link->to)))
                continue;
            Item edge = {.member = link->member,
                         .node = link->to,
                         .edge = link->is_back ? EDGE_BACK : EDGE_LINK};
            if (graph->level.uses_cards)
                link->member->showing = SHOWN_AS_ARROW;
            else if (link->to == node)
                figure_add_arc(graph, figure, edge, node->rect, node->rect);
            else
                add_network_line(graph, figure, link, edge);
        }
}

void lay_out_network(Graph *graph, Figure *figure)
{
    /* In order of birth, the drawing does not depend on which variable reached it first. */
    g_ptr_array_sort(figure->nodes, compare_ids);
    int count = 0;
    Point largest = {0};
    FOR_EACH_NODE(node, figure->nodes) {
        node->place = count++;
        Point size = linked_node_size(graph, node, NULL, false);
        largest = (Point){fmax(largest.x, size.x), fmax(largest.y, size.y)};
    }
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(NetworkEdge));
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node)
            if (link->to && link->to->figure == figure)
                g_array_append_vals(edges, &(NetworkEdge){node->place, link->to->place}, 1);
    g_autofree Point *centres = g_new(Point, count);
    double margin = graph->level.uses_cards ? 40 : 20;
    Point extent = network_layout(centres, count, (NetworkEdge *)edges->data, (int)edges->len,
                                  (Point){largest.x + margin, largest.y + 2 * TAG_HEIGHT},
                                  fmax(largest.x, largest.y) + (graph->level.is_tight ? 34 : 52));
    FOR_EACH_NODE(node, figure->nodes) {
        Point size = linked_node_size(graph, node, NULL, false), centre = centres[node->place];
        add_linked_node(
            graph, figure, node, NULL,
            (Rect){round(centre.x - size.x / 2), round(centre.y - size.y / 2), size.x, size.y},
            false);
    }
    bool only_some = !graph->level.uses_cards && is_crowded(edges, centres, extent);
    add_network_edges(graph, figure, only_some);
    figure->can_shrink = !graph->level.uses_cards;
    /* Translators: the fields that link the nodes. */
    describe_linked(graph, figure,
                    only_some ? _("a graph by %s; select a node for its links")
                              : _("a graph by %s"));
}
