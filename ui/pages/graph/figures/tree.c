/* A tree from the top, with left on the left. */
#include "ui/layout/tree.h"
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

enum {
    WIDEST_GAP = 34
};

/* A narrow tree spreads over this share of the width, which leaves room for tags between its nodes.
 */
static const double SPREADS_TO = 0.62;

static int compare_siblings(gconstpointer first, gconstpointer second, gpointer data)
{
    const Figure *figure = data;
    int a = *(const int *)first, b = *(const int *)second;
    if (figure->parents[a] != figure->parents[b])
        return figure->parents[a] - figure->parents[b];
    bool has_order = figure->parents[a] >= 0 || figure->head->family->next_sibling;
    return (has_order ? figure->slots[a] - figure->slots[b] : 0) ?: a - b;
}

/* The nodes' places, level by level, so that parents come first. */
static int *order_by_level(Figure *figure)
{
    int count = (int)figure->nodes->len, *order = g_new(int, count), end = 0;
    g_autofree int *sorted = g_new(int, count), *first_child = g_new0(int, count + 2);
    for (int i = 0; i < count; i++) {
        sorted[i] = i;
        first_child[figure->parents[i] + 2]++;
    }
    qsort_r(sorted, count, sizeof(int), compare_siblings, figure);
    for (int i = 1; i < count + 2; i++)
        first_child[i] += first_child[i - 1];
    for (int next = -1; next < end; next++) {
        int parent = next < 0 ? -1 : order[next];
        for (int i = first_child[parent + 1]; i < first_child[parent + 2]; i++)
            order[end++] = sorted[i];
    }
    return order;
}

static const Node *parent_of(const Figure *figure, const Node *node)
{
    return figure->parents[node->place] < 0 ? NULL
                                            : figure->nodes->pdata[figure->parents[node->place]];
}

/* With two forward links, the first declared is the left one. */
static int side_of(const Node *parent, int slot)
{
    int slots = 0, before = 0;
    if (parent->family->next_sibling)
        return 0;
    FOR_EACH_MEMBER(member, parent)
        if (member->showing == SHOWN_BY_FIGURE && member->target &&
            node_is_container(member->target))
            return member->target->kind == NODE_ARRAY && member->target->length == 2
                       ? (slot % 2 ? 1 : -1)
                       : 0;
    FOR_EACH_LINK(link, parent) {
        slots += !link->is_back;
        before += !link->is_back && link->slot < slot;
    }
    return slots < 2 || 2 * before + 1 == slots ? 0 : 2 * before < slots ? -1 : 1;
}

static const Link *incoming_link(const Figure *figure, const Node *node)
{
    const Node *parent = parent_of(figure, node);
    return parent ? link_between(parent, node) : NULL;
}

static Point top_of(Rect rect, Point towards)
{
    return (Point){CLAMP(towards.x, rect.x + rect.width * 0.3, rect.x + rect.width * 0.7), rect.y};
}

/* From the foot of a parent to the top of its child, or the other way. */
static void add_branch(Graph *graph, Figure *figure, const Link *link, bool goes_down)
{
    Rect parent = goes_down ? link->from->rect : link->to->rect,
         child = goes_down ? link->to->rect : link->from->rect;
    Point high = {top_of(parent, rect_centre(child)).x, rect_bottom(parent)},
          low = top_of(child, high);
    if (graph->level.uses_cards && goes_down)
        high = link->member->port;
    bool is_mirror = !goes_down && !link->from->family->converges;
    double shift = is_mirror ? (low.x < high.x ? -TWO_WAY : TWO_WAY) * 1.5 : 0;
    high.x += shift;
    low.x += shift;
    figure_add_edge(
        graph, figure,
        (Item){.member = link->member, .node = link->to, .edge = is_mirror ? EDGE_BACK : EDGE_LINK},
        goes_down ? (Point[]){high, low} : (Point[]){low, high}, 2);
}

/* Of a link that joins no parent and child. */
static EdgeKind stray_kind(const Link *link)
{
    const Family *family = link->from->family;
    return link->to == link->from && family->converges            ? EDGE_LINK
           : link->is_back && (family->is_crossed || link->entry) ? EDGE_CROSS
                                                                  : EDGE_EXTRA;
}

/* As in a textbook's automaton, where most failure links go there. */
static bool crosses_to_root(const Figure *figure, const Link *link)
{
    return link->is_back && link->from->family->is_crossed && !parent_of(figure, link->to);
}

/* Neighbours on a ring are joined both ways. What closes the ring goes without saying. */
static void add_ring_edge(Graph *graph, Figure *figure, const Link *link)
{
    Rect from = link->from->rect, to = link->to->rect;
    Item edge = {
        .member = link->member, .node = link->to, .edge = link->is_back ? EDGE_BACK : EDGE_LINK};
    if (parent_of(figure, link->from) != parent_of(figure, link->to)) {
        edge.edge = EDGE_EXTRA;
        figure_add_arc(graph, figure, edge, from, to);
    } else if (link->is_back ? to.x < from.x : to.x > from.x) {
        figure_add_line(graph, figure, edge, from, to, TWO_WAY);
    }
}

static void add_tree_edges(Graph *graph, Figure *figure)
{
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->to->figure != figure)
                continue;
            bool goes_down = parent_of(figure, link->to) == node && !link->is_back;
            if (graph->level.uses_cards && !(goes_down && link->member->heading == HEADING_DOWN))
                link->member->showing = link->is_back ? SHOWN_AS_NAME : SHOWN_AS_ARROW;
            else if (link->field == node->family->next_sibling ||
                     link->field == node->family->previous_sibling)
                add_ring_edge(graph, figure, link);
            else if (crosses_to_root(figure, link))
                continue;
            else if (goes_down ||
                     (parent_of(figure, node) == link->to && !node->family->is_crossed))
                add_branch(graph, figure, link, goes_down);
            else
                figure_add_arc(
                    graph, figure,
                    (Item){.member = link->member, .node = link->to, .edge = stray_kind(link)},
                    node->rect, link->to->rect);
        }
}

/* The widest gap at which the tree stays within `most`. Returns its width. */
static double spread_tree(TreeNode *tree, int count, double least_gap, double most)
{
    for (int gap = WIDEST_GAP; gap > least_gap; gap -= 6) {
        double width = tree_layout(tree, count, gap);
        if (width <= most)
            return width;
    }
    return tree_layout(tree, count, least_gap);
}

void lay_out_tree(Graph *graph, Figure *figure)
{
    int count = (int)figure->nodes->len;
    bool has_links_below = !figure->head->family->converges;
    g_autofree int *order = order_by_level(figure), *position = g_new(int, count);
    g_autofree TreeNode *tree = g_new(TreeNode, count);
    g_autofree Point *sizes = g_new(Point, count);
    double height = 0;
    for (int i = 0; i < count; i++) {
        const Node *node = figure->nodes->pdata[order[i]], *parent = parent_of(figure, node);
        position[order[i]] = i;
        sizes[i] = linked_node_size(graph, node, incoming_link(figure, node), has_links_below);
        height = fmax(height, sizes[i].y);
        tree[i] = (TreeNode){.parent = parent ? position[parent->place] : -1,
                             .side = parent ? side_of(parent, figure->slots[order[i]]) : 0,
                             .width = sizes[i].x};
    }
    bool is_tight = graph->level.is_tight;
    double gap = graph->level.uses_cards ? 16 : is_tight ? 5 : 14;
    if (figure->head->family->next_sibling)
        gap = list_node_gap(graph);
    double width = tree_layout(tree, count, gap);
    if (width < SPREADS_TO * graph->room.x && graph->options.is_main_subject)
        width = spread_tree(tree, count, gap, SPREADS_TO * graph->room.x);
    double above = graph_has_tags(graph) ? TAG_HEIGHT + 3 : 0,
           pitch = height + (is_tight ? 23 : 32);
    /* A wide tree that will be shrunk to dots may as well use the height that it is given. */
    if (width > graph->room.x)
        pitch = CLAMP(width * 0.6 * graph->room.y / graph->room.x / (tree[count - 1].depth + 1),
                      pitch, 400);
    for (int i = 0; i < count; i++) {
        Node *node = figure->nodes->pdata[order[i]];
        add_linked_node(graph, figure, node, incoming_link(figure, node),
                        (Rect){round(tree[i].x - sizes[i].x / 2),
                               above + round(tree[i].depth * pitch), sizes[i].x, sizes[i].y},
                        has_links_below);
    }
    add_tree_edges(graph, figure);
    figure->can_shrink = !graph->level.uses_cards;
    /* Translators: the fields that link the nodes. */
    describe_linked(graph, figure,
                    figure->head->family->next_sibling ? _("rings of siblings by %s")
                    : figure->is_forest                ? _("trees by %s")
                                                       : _("a tree by %s"));
    const Family *family = figure->head->family;
    if (family->is_crossed && figure->description && !graph->level.uses_cards)
        figure->description =
            /* Translators: a tree's description, and the field whose links cross it. */
            scene_format(graph->scene, _("%s; dashed: %s, except to the root"), figure->description,
                         family->back);
}
