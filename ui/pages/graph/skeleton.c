/* The spanning tree by which a tree is drawn. It follows the links while they make a proper tree.
 * In the middle of a rotation or a deletion they do not, and the last one serves until they do. */
#include "ui/pages/graph/figure.h"

enum {
    NO_PARENT = -1,
    UNVISITED = -2,
    MOST_STALE_EDGES = 4, /* beyond this the old drawing would mislead */
};

typedef struct {
    int parent, child, slot;
} Edge;

static int compare_edges(gconstpointer first, gconstpointer second)
{
    const Edge *a = first, *b = second;
    return a->parent - b->parent ?: a->slot - b->slot;
}

/* A link to one child stands for the whole of its ring. */
static void add_ring(GArray *edges, const Figure *figure, const Link *link)
{
    const Node *child = link->to;
    for (int slot = 0; child && child->figure == figure && slot < (int)figure->nodes->len; slot++) {
        g_array_append_vals(edges, &(Edge){link->from->place, child->place, slot}, 1);
        child = node_next_sibling(child) == link->to ? NULL : node_next_sibling(child);
    }
}

/* Sorted by parent. In a union-find forest the links lead up. */
static GArray *find_edges(const Figure *figure)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->to == node || link->is_back || link->to->figure != figure ||
                (node->is_garbage && !link->to->is_garbage))
                continue;
            if (node->family->next_sibling) {
                if (link->field != node->family->next_sibling)
                    add_ring(edges, figure, link);
                continue;
            }
            Edge edge = node->family->converges ? (Edge){link->to->place, node->place, node->place}
                                                : (Edge){node->place, link->to->place, link->slot};
            g_array_append_val(edges, edge);
        }
    g_array_sort(edges, compare_edges);
    return edges;
}

/* Breadth first from each node that nothing leads to, and then from any that a cycle hides. */
static void span(Figure *figure, const GArray *edges)
{
    int count = (int)figure->nodes->len;
    g_autofree int *first_edge = g_new0(int, count + 1), *queue = g_new(int, count);
    g_autofree bool *has_parent = g_new0(bool, count);
    const Edge *all = (const Edge *)edges->data;
    for (guint i = 0; i < edges->len; i++) {
        first_edge[all[i].parent + 1]++;
        has_parent[all[i].child] = true;
    }
    for (int i = 0; i < count; i++) {
        first_edge[i + 1] += first_edge[i];
        figure->parents[i] = UNVISITED;
    }
    for (int turn = 0, end = 0, next = 0; turn < 2 * count; turn++) {
        int root = turn % count;
        if (figure->parents[root] != UNVISITED || (turn < count && has_parent[root]))
            continue;
        figure->parents[root] = NO_PARENT;
        for (queue[end++] = root; next < end; next++)
            for (int i = first_edge[queue[next]]; i < first_edge[queue[next] + 1]; i++)
                if (figure->parents[all[i].child] == UNVISITED) {
                    figure->parents[all[i].child] = all[i].parent;
                    figure->slots[all[i].child] = all[i].slot;
                    queue[end++] = all[i].child;
                }
    }
}

/* Newcomers that wait beside the tree do not spoil it, and neither does garbage. */
static bool is_proper(const Graph *graph, const Figure *figure, guint edge_count)
{
    guint roots = 0, old_roots = 0;
    FOR_EACH_NODE(node, figure->nodes)
        if (figure->parents[node->place] == NO_PARENT) {
            roots++;
            old_roots += !node->is_garbage &&
                         was_in_figure(graph, figure, history_find(graph->history, node->id));
        }
    return old_roots <= 1 && edge_count + roots == figure->nodes->len;
}

static void restore_last(const Graph *graph, Figure *figure)
{
    guint count = figure->nodes->len;
    g_autofree int *parents = g_memdup2(figure->parents, count * sizeof(int));
    g_autofree int *slots = g_memdup2(figure->slots, count * sizeof(int));
    int stale = 0;
    FOR_EACH_NODE(node, figure->nodes) {
        NodeHistory history = history_find(graph->history, node->id);
        if (!was_in_figure(graph, figure, history))
            continue;
        const Node *parent = graph_node(graph, history.parent);
        parent = parent && parent->figure == figure ? parent : NULL;
        parents[node->place] = parent ? parent->place : NO_PARENT;
        slots[node->place] = history.slot;
        stale += parent ? !link_between(parent, node) : figure->parents[node->place] != NO_PARENT;
    }
    if (stale <= MOST_STALE_EDGES) {
        memcpy(figure->parents, parents, count * sizeof(int));
        memcpy(figure->slots, slots, count * sizeof(int));
    }
}

/* The roots stand in the order of their ring too. */
static void order_roots(Figure *figure)
{
    const Node *root = figure->head;
    for (int slot = -(int)figure->nodes->len; root && root->figure == figure && slot < 0; slot++) {
        if (figure->parents[root->place] != NO_PARENT || figure->slots[root->place] < 0)
            return;
        figure->slots[root->place] = slot;
        root = node_next_sibling(root);
    }
}

void find_skeleton(Graph *graph, Figure *figure)
{
    figure->parents = graph_allocate(graph, figure->nodes->len, sizeof(int));
    figure->slots = graph_allocate(graph, figure->nodes->len, sizeof(int));
    g_autoptr(GArray) edges = find_edges(figure);
    span(figure, edges);
    if (figure->head->family->next_sibling)
        order_roots(figure);
    if (!figure->is_forest && !figure->head->family->converges && !graph->history->has_jumped &&
        !is_proper(graph, figure, edges->len))
        restore_last(graph, figure);
}
