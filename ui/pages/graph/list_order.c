/* The order in which a list's nodes stand. A whole list stands in the order of its links. One that
 * is being relinked keeps the order that it had, so that only its arrows change. */
#include "ui/pages/graph/figure.h"

enum {
    UNKNOWN = -1,
    MOST_PIECES = 8, /* that are measured */
};

typedef struct {
    Figure *figure;
    int *former; /* each node's place in the last picture, or UNKNOWN */
    bool *is_led_to;
    GQueue row;
    GList **cells; /* each node's in `row`, once it is there */
} Ordering;

static GList *cell_of(const Ordering *ordering, const Node *node)
{
    return node ? ordering->cells[node->place] : NULL;
}

/* A NULL `before` appends. */
static void insert(Ordering *ordering, GList *before, Node *node)
{
    g_queue_insert_before(&ordering->row, before, node);
    ordering->cells[node->place] = before ? before->prev : ordering->row.tail;
}

/* The nodes from `start` on that have no place yet go just before the one that they lead to, or
 * else before `otherwise`. */
static void insert_chain(Ordering *ordering, Node *start, GList *otherwise)
{
    const Node *end = start;
    for (guint i = 0; end && !cell_of(ordering, end) && i < ordering->figure->nodes->len; i++)
        end = list_successor(ordering->figure, end);
    GList *before = otherwise ?: cell_of(ordering, end);
    for (Node *node = start; node && !cell_of(ordering, node);
         node = list_successor(ordering->figure, node))
        insert(ordering, before, node);
}

static int compare_former(gconstpointer a, gconstpointer b, gpointer data)
{
    const int *former = data;
    return former[(*(Node *const *)a)->place] - former[(*(Node *const *)b)->place];
}

/* Where a walk that passes every node starts; NULL if the list is not whole. */
static Node *start_of_whole(const Ordering *ordering)
{
    const Figure *figure = ordering->figure;
    Node *start = NULL, *leftmost = figure->head;
    FOR_EACH_NODE(node, figure->nodes) {
        if (!ordering->is_led_to[node->place] && start)
            return NULL;
        start = ordering->is_led_to[node->place] ? start : node;
        leftmost = ordering->former[node->place] == 0 ? node : leftmost;
    }
    start = start ?: leftmost; /* a ring */
    g_autofree bool *is_passed = g_new0(bool, figure->nodes->len);
    guint passed = 0;
    for (const Node *node = start; node && !is_passed[node->place];
         node = list_successor(figure, node), passed++)
        is_passed[node->place] = true;
    return passed == figure->nodes->len ? start : NULL;
}

/* Whether the links run against the order of the last picture throughout. */
static bool has_turned(const Ordering *ordering)
{
    int previous = UNKNOWN, falls = 0;
    for (const GList *cell = ordering->row.head; cell; cell = cell->next) {
        int former = ordering->former[((Node *)cell->data)->place];
        if (former == UNKNOWN)
            continue;
        if (previous != UNKNOWN && former > previous)
            return false;
        falls += previous != UNKNOWN;
        previous = former;
    }
    return falls > 0;
}

static bool ends_at_variable(const Figure *figure, const Node *node)
{
    for (guint i = 0; i < figure->nodes->len && list_successor(figure, node); i++)
        node = list_successor(figure, node);
    return node->variables != NULL;
}

static guint chain_length(const Figure *figure, const Node *node)
{
    guint length = 0;
    for (; node && length < figure->nodes->len; length++)
        node = list_successor(figure, node);
    return length;
}

/* Of two chains that run apart, the one that ends at the old head has been reversed already. */
static void insert_reversed_half(Ordering *ordering)
{
    const Figure *figure = ordering->figure;
    Node *heads[2];
    int count = 0;
    FOR_EACH_NODE(node, figure->nodes)
        if (!ordering->is_led_to[node->place] && list_successor(figure, node) && count++ < 2)
            heads[count - 1] = node;
    if (count != 2 || figure->is_forest ||
        chain_length(figure, heads[0]) + chain_length(figure, heads[1]) > figure->nodes->len ||
        (list_successor(figure, heads[0])->id > heads[0]->id) ==
            (list_successor(figure, heads[1])->id > heads[1]->id))
        return;
    insert_chain(ordering, heads[ends_at_variable(figure, heads[1])], NULL);
    g_queue_reverse(&ordering->row);
}

/* The others then join it where they lead. */
static void insert_longest_chain(Ordering *ordering)
{
    Node *start = NULL;
    guint longest = 0, tried = 0;
    FOR_EACH_NODE(node, ordering->figure->nodes) {
        if (ordering->is_led_to[node->place] || tried++ >= MOST_PIECES)
            continue;
        guint length = chain_length(ordering->figure, node);
        start = length > longest ? node : start;
        longest = MAX(longest, length);
    }
    if (start && !ordering->figure->is_forest)
        insert_chain(ordering, start, NULL);
}

static void order_pieces(Ordering *ordering)
{
    Figure *figure = ordering->figure;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    FOR_EACH_NODE(node, figure->nodes)
        if (ordering->former[node->place] != UNKNOWN)
            g_ptr_array_add(known, node);
    g_ptr_array_sort_with_data(known, compare_former, ordering->former);
    FOR_EACH_NODE(node, known)
        insert(ordering, NULL, node);
    if (known->len == 0)
        insert_reversed_half(ordering);
    if (g_queue_is_empty(&ordering->row))
        insert_longest_chain(ordering);

    FOR_EACH_NODE(node, known) {
        Node *next = list_successor(figure, node);
        if (next && !cell_of(ordering, next))
            insert_chain(ordering, next, cell_of(ordering, node)->next);
    }
    for (int heads_first = 1; heads_first >= 0; heads_first--)
        FOR_EACH_NODE(node, figure->nodes)
            if (!cell_of(ordering, node) && !(heads_first && ordering->is_led_to[node->place]))
                insert_chain(ordering, node, NULL);
}

/* The links that would have to pass other nodes. */
static int count_jumps(const Ordering *ordering)
{
    int jumps = 0;
    for (const GList *cell = ordering->row.head; cell; cell = cell->next) {
        const GList *next = cell_of(ordering, list_successor(ordering->figure, cell->data));
        jumps += next && next != cell->next && next != cell->prev;
    }
    return jumps;
}

/* A breakpoint in a method that relinks the list may never catch it whole, so that the old order
 * would stay for ever. */
static void order_afresh_if_tangled(Ordering *kept, int tolerance)
{
    guint count = kept->figure->nodes->len;
    int jumps = count_jumps(kept);
    if (jumps <= tolerance)
        return;
    g_autofree GList **cells = g_new0(GList *, count);
    for (guint i = 0; i < count; i++)
        kept->former[i] = UNKNOWN;
    Ordering fresh = {kept->figure, kept->former, kept->is_led_to, G_QUEUE_INIT, cells};
    order_pieces(&fresh);
    bool is_better = count_jumps(&fresh) + tolerance <= jumps;
    g_queue_clear(is_better ? &kept->row : &fresh.row);
    if (is_better)
        kept->row = fresh.row;
}

void order_list(Graph *graph, Figure *figure)
{
    guint count = figure->nodes->len;
    g_autofree int *former = g_new(int, count);
    g_autofree bool *is_led_to = g_new0(bool, count);
    g_autofree GList **cells = g_new0(GList *, count);
    FOR_EACH_NODE(node, figure->nodes) {
        NodeHistory history = history_find(graph->history, node->id);
        former[node->place] = was_in_figure(graph, figure, history) ? history.place : UNKNOWN;
        if (list_successor(figure, node))
            is_led_to[list_successor(figure, node)->place] = true;
    }
    Ordering ordering = {figure, former, is_led_to, G_QUEUE_INIT, cells};
    Node *start = start_of_whole(&ordering);
    if (start) {
        insert_chain(&ordering, start, NULL);
        if (has_turned(&ordering))
            g_queue_reverse(&ordering.row);
    } else {
        order_pieces(&ordering);
        order_afresh_if_tangled(&ordering, graph->history->has_jumped ? 0 : 2);
    }
    g_ptr_array_set_size(figure->nodes, 0);
    for (const GList *cell = ordering.row.head; cell; cell = cell->next)
        figure_claim(figure, cell->data);
    g_queue_clear(&ordering.row);
}
