/* Groups the nodes of each family into figures, and tells lists from trees from other graphs. */
#include "ui/pages/graph/figure.h"

static const gint64 SPARE_KEYS = (gint64)1 << 48; /* beyond any object's id */

/* Disjoint sets of nodes, by their places in the graph. The one reached first leads its set. */
typedef struct {
    Graph *graph;
    guint *leaders;
    bool *is_forest;
} Groups;

static guint leader_of(const Groups *groups, const Node *node)
{
    guint *leaders = groups->leaders, at = node->reached;
    while (leaders[at] != at)
        at = leaders[at] = leaders[leaders[at]];
    return at;
}

static void unite(const Groups *groups, const Node *first, const Node *second)
{
    guint a = leader_of(groups, first), b = leader_of(groups, second);
    groups->leaders[MAX(a, b)] = MIN(a, b);
    groups->is_forest[MIN(a, b)] |= groups->is_forest[MAX(a, b)];
}

static bool is_free(const Node *node)
{
    return node && node->family && !node->figure;
}

/* The trees in one collection are drawn together, as a forest. */
static void unite_elements(const Groups *groups, const Node *container)
{
    const Node *first = NULL;
    FOR_EACH_MEMBER(element, container) {
        if (!is_free(element->target))
            continue;
        first = first ?: element->target;
        if (element->target->family == first->family &&
            leader_of(groups, first) != leader_of(groups, element->target)) {
            unite(groups, first, element->target);
            groups->is_forest[leader_of(groups, first)] = true;
        }
    }
}

/* The pieces of a structure that is being relinked stay together. Each piece goes with the figure
 * that its first node was in. */
static void unite_as_before(const Groups *groups)
{
    Graph *graph = groups->graph;
    g_autoptr(GHashTable) by_figure = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_decided = g_new0(bool, graph->nodes->len);
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    FOR_EACH_NODE(node, graph->nodes) {
        NodeHistory history = history_find(graph->history, node->id);
        if (!is_free(node) || !history.figure || history.picture != graph->history->picture ||
            is_decided[leader_of(groups, node)])
            continue;
        is_decided[leader_of(groups, node)] = true;
        Node *other = g_hash_table_lookup(by_figure, (gpointer)history.figure);
        if (other && other->family == node->family) {
            g_ptr_array_add(pairs, other);
            g_ptr_array_add(pairs, node);
        } else {
            g_hash_table_insert(by_figure, (gpointer)history.figure, node);
        }
    }
    for (guint i = 0; i < pairs->len; i += 2)
        unite(groups, pairs->pdata[i], pairs->pdata[i + 1]);
}

static bool is_held_by_running_frame(const Node *node)
{
    for (const Variable *variable = node->variables; variable; variable = variable->next)
        if (variable->kind == VARIABLE_RUNNING)
            return true;
    return false;
}

/* Halfway through reversing a list, the running method holds two heads that were neighbours, and
 * their chains run apart. The history says so too, but a jump to that moment has none. */
static bool run_apart(const Node *a, const Node *b)
{
    const Node *after_a = node_successor(a), *after_b = node_successor(b);
    return after_a && after_b && (after_a->id > a->id) == (a->id > b->id) &&
           (after_b->id > b->id) == (b->id > a->id);
}

static void unite_halves(const Groups *groups, const Family *family)
{
    const Node *head = NULL;
    FOR_EACH_NODE(node, family->nodes) {
        if (!is_free(node) || node->referrers > 0 || !is_held_by_running_frame(node))
            continue;
        if (head && run_apart(head, node))
            unite(groups, head, node);
        head = node;
    }
}

/* Stepping back also brings nodes to life. */
static bool is_newcomer(const Graph *graph, const Node *node)
{
    NodeHistory history = history_find(graph->history, node->id);
    return !history.figure || history.picture != graph->history->picture;
}

/* A node that has just been made waits beside the structure that it will probably join. */
static void unite_newcomers(const Groups *groups, const Family *family)
{
    const Node *host = NULL;
    FOR_EACH_NODE(node, family->nodes)
        if (is_free(node) &&
            (!host || (!node_is_loose(node) && (node_is_loose(host) || node->id > host->id))))
            host = node;
    FOR_EACH_NODE(node, family->nodes)
        if (is_free(node) && node_is_loose(node) && is_newcomer(groups->graph, node))
            unite(groups, host, node);
}

static bool runs_along(const Link *link, const Link *spine)
{
    return !link->entry && link->field == spine->field &&
           link->member->index == spine->member->index;
}

Node *list_successor(const Figure *figure, const Node *node)
{
    Node *next = figure->spine ? NULL : node_successor(node);
    FOR_EACH_LINK(link, node)
        if (figure->spine && runs_along(link, figure->spine))
            next = link->to;
    return next && next->figure == figure ? next : NULL;
}

/* In a skip list, or a list with random pointers, one field still leads through every node. */
static const Link *find_spine(Figure *figure)
{
    guint alive = 0;
    FOR_EACH_NODE(node, figure->nodes)
        alive += !node->is_garbage;
    FOR_EACH_LINK(link, figure->head) {
        figure->spine = link;
        guint length = 0;
        const Node *node = figure->head;
        for (; node && length <= figure->nodes->len; length++)
            node = list_successor(figure, node);
        if (!node && !link->is_back && length + 1 >= alive)
            return link;
    }
    return NULL;
}

/* The forward links beyond those of a spanning tree. Two that answer each other count as one. */
static int count_extra_links(const Figure *figure)
{
    int extra = 1 - (int)figure->nodes->len;
    FOR_EACH_NODE(node, figure->nodes)
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->is_back || link->to->figure != figure || node->is_garbage)
                continue;
            const Link *answer = link_between(link->to, node);
            extra += !answer || answer->is_back || node->id < link->to->id;
        }
    return extra;
}

static bool has_mutual_links(const Figure *figure)
{
    FOR_EACH_LINK(link, figure->head)
        if (link->to && !link->is_back && link_between(link->to, figure->head) &&
            !link_between(link->to, figure->head)->is_back)
            return true;
    return false;
}

static void choose_shape(Graph *graph, Figure *figure)
{
    const Family *family = figure->head->family;
    if (family->next_sibling) {
        figure->lay_out = lay_out_tree;
        figure->is_forest = true;
        find_skeleton(graph, figure);
        return;
    }
    bool is_list = family->forward && !family->converges;
    int extra = is_list ? 0 : count_extra_links(figure);
    bool is_tree = !is_list && extra <= MAX(2, (int)figure->nodes->len / 8) &&
                   !(extra > 0 && has_mutual_links(figure)) &&
                   (family->has_keys || !family->has_entries);
    bool may_have_levels = family->field_count == 1 && family->fields[0].is_container &&
                           family->fields[0].confluences > 0;
    if (!is_list && (!is_tree || may_have_levels))
        figure->spine = find_spine(figure);
    if (is_list || figure->spine) {
        bool has_levels = may_have_levels && figure->spine && !figure->spine->member->key &&
                          figure->spine->slot == 0;
        figure->lay_out = has_levels && !graph->level.uses_cards ? lay_out_skip_list : lay_out_list;
        order_list(graph, figure);
    } else if (is_tree) {
        figure->lay_out = lay_out_tree;
        find_skeleton(graph, figure);
    }
}

/* A figure goes on under the key that most of its nodes had, if no other has taken that. */
static void choose_key(Graph *graph, Figure *figure, GHashTable *taken)
{
    gint64 key = 0;
    int lead = 0;
    FOR_EACH_NODE(node, figure->nodes) {
        gint64 former = history_find(graph->history, node->id).figure;
        if (!former || g_hash_table_contains(taken, (gpointer)former))
            continue;
        key = lead == 0 ? former : key;
        lead += key == former ? 1 : -1;
    }
    FOR_EACH_NODE(node, figure->nodes)
        if (!key && !g_hash_table_contains(taken, (gpointer)node->id))
            key = node->id;
    /* Its nodes' ids may all be the keys of figures that they have left. */
    for (gint64 spare = figure->head->id + SPARE_KEYS; !key; spare += SPARE_KEYS)
        key = g_hash_table_contains(taken, (gpointer)spare) ? 0 : spare;
    figure->key = key;
    g_hash_table_add(taken, (gpointer)figure->key);
}

void find_linked_structures(Graph *graph)
{
    g_autofree guint *leaders = g_new(guint, graph->nodes->len);
    g_autofree bool *is_forest = g_new0(bool, graph->nodes->len);
    Groups groups = {graph, leaders, is_forest};
    FOR_EACH_NODE(node, graph->nodes)
        leaders[node->reached] = node->reached;
    FOR_EACH_NODE(node, graph->nodes)
        FOR_EACH_LINK(link, node)
            if (is_free(node) && is_free(link->to))
                unite(&groups, node, link->to);
    FOR_EACH_NODE(node, graph->nodes)
        if (node_is_container(node) && !node->is_in_place)
            unite_elements(&groups, node);
    unite_as_before(&groups);
    g_autoptr(GList) families = g_hash_table_get_values(graph->families);
    for (const GList *each = families; each; each = each->next) {
        unite_halves(&groups, each->data);
        unite_newcomers(&groups, each->data);
    }

    guint first_figure = graph->figures->len;
    FOR_EACH_NODE(node, graph->nodes) {
        if (!is_free(node))
            continue;
        Node *leader = graph->nodes->pdata[leader_of(&groups, node)];
        Figure *figure = leader->figure ?: figure_new(graph, lay_out_network, leader);
        figure->is_linked = true;
        figure->is_forest = is_forest[leader->reached];
        figure_claim(figure, node);
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (guint i = first_figure; i < graph->figures->len; i++) {
        choose_key(graph, graph->figures->pdata[i], taken);
        choose_shape(graph, graph->figures->pdata[i]);
    }
}
