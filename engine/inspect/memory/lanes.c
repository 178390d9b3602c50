/* The latest accesses and edges, as nodes in the threads' lanes and links between them. They are
 * taken from the newest backwards, each with the node that it is linked from, however old. */
#include "engine/inspect/memory/memory.h"

#include "engine/thread/scheduler.h"

/* An access, or else an edge. */
typedef struct {
    uint64_t step;
    const JournalAccess *access;
    size_t variable;
    const Edge *edge;
} Item;

typedef struct {
    LaneNode node;
    uint64_t last_step;
} Node;

typedef struct {
    const Node *from, *to;
    bool is_race;
} Link;

typedef struct {
    const ShownVariables *shown;
    GPtrArray *nodes;
    GArray *links;
} Lanes;

static Node *find_node(const Lanes *lanes, Access at)
{
    for (guint i = 0; i < lanes->nodes->len; i++) {
        Node *node = lanes->nodes->pdata[i];
        if (node->node.thread_id == at.thread &&
            ((uint64_t)node->node.step == at.step || node->last_step == at.step))
            return node;
    }
    return NULL;
}

static Node *add_node(Lanes *lanes, LaneNode node, uint64_t last_step)
{
    Node *added = g_memdup2(&(Node){node, last_step}, sizeof(Node));
    g_ptr_array_add(lanes->nodes, added);
    return added;
}

static Node *access_node(Lanes *lanes, size_t variable, const JournalAccess *access)
{
    const JournalEntry *entry = lanes->shown->entries[variable];
    return find_node(lanes, access->at)
               ?: add_node(lanes,
                           (LaneNode){
                               .kind = access->writes ? LANE_NODE_WRITE : LANE_NODE_READ,
                               .at = inspect_access(access->at, access->writes),
                               .variable = (int64_t)variable,
                               .value = inspect_journal_value(entry, access->value),
                               .is_repeated = access->last_step > access->at.step,
                               .is_stale = access->is_stale,
                           },
                           access->last_step);
}

/* The node of the access that a variable's journal has at that place, or NULL. */
static Node *journal_node(Lanes *lanes, size_t variable, Access at)
{
    const JournalAccess *each;
    for (uint32_t age = 0; (each = journal_access(lanes->shown->entries[variable], age)); age++)
        if (access_same_site(each->at, at) && each->at.step <= at.step &&
            at.step <= each->last_step)
            return access_node(lanes, variable, each);
    return NULL;
}

static void add_link(Lanes *lanes, const Node *from, const Node *to, bool is_race)
{
    g_array_append_vals(lanes->links, &(Link){from, to, is_race}, 1);
}

static void add_access(Lanes *lanes, size_t variable, const JournalAccess *access)
{
    const Node *node = access_node(lanes, variable, access);
    if (access->order != ORDER_RACE)
        return;
    const Node *other =
        journal_node(lanes, variable, access->other) ?: find_node(lanes, access->other);
    if (!other)
        other = add_node(lanes,
                         (LaneNode){.kind = access->other_reads ? LANE_NODE_READ : LANE_NODE_WRITE,
                                    .at = inspect_access(access->other, !access->other_reads),
                                    .variable = (int64_t)variable},
                         access->other.step);
    add_link(lanes, other, node, true);
}

/* An edge between accesses to a volatile of the program's joins those very nodes. */
static const Node *edge_end(Lanes *lanes, Access at, LaneNode otherwise)
{
    const Node *node = NULL;
    for (size_t i = 0; i < lanes->shown->count && !node; i++)
        node = journal_node(lanes, i, at);
    return node ?: find_node(lanes, at) ?: add_node(lanes, otherwise, at.step);
}

static void add_edge(Lanes *lanes, const Edge *edge)
{
    OrderingEdge record = inspect_edge(edge->kind, edge->from, edge->to);
    const Node *from =
        edge_end(lanes, edge->from,
                 (LaneNode){LANE_NODE_RELEASE, .at = record.from, .ordering = record.kind});
    const Node *to = edge_end(
        lanes, edge->to, (LaneNode){LANE_NODE_ACQUIRE, .at = record.to, .ordering = record.kind});
    add_link(lanes, from, to, false);
}

static bool is_in_program(Access at)
{
    const Method *method = method_table[at.method];
    return method && (method->owner->is_user || method->owner->is_hidden);
}

static bool is_programs_thread(uint32_t id)
{
    return !thread_by_id(id) || !thread_by_id(id)->is_system;
}

static bool is_followed_by_access(const ShownVariables *shown, Access at)
{
    for (size_t i = 0; i < shown->count; i++)
        for (int j = 0; j < JOURNAL_COPIES; j++)
            if (shown->entries[i]->copies[j].thread == at.thread &&
                shown->entries[i]->copies[j].step > at.step)
                return true;
    return false;
}

/* The library's threads and its class loading also synchronise, as does a thread that ends. */
static bool concerns_program(const Edge *edge, const ShownVariables *shown)
{
    if (edge->is_for_vm || !is_programs_thread(edge->from.thread) ||
        !is_programs_thread(edge->to.thread))
        return false;
    return edge->kind == SYNC_START || is_in_program(edge->to) ||
           (is_in_program(edge->from) && is_followed_by_access(shown, edge->to));
}

/* A variable that only one thread has used would crowd out the others. */
static bool is_contended(const JournalEntry *entry)
{
    return entry->copies[1].thread || entry->copies[0].thread != entry->write.thread ||
           journal_access(entry, 0)->order != ORDER_ALONE;
}

static int compare_items(const void *a, const void *b)
{
    const Item *x = a, *y = b;
    return (x->step < y->step) - (x->step > y->step);
}

static GArray *items_newest_first(const ShownVariables *shown)
{
    GArray *items = g_array_new(false, false, sizeof(Item));
    const JournalAccess *access;
    const Edge *edge;
    size_t contended = 0;
    for (size_t i = 0; i < shown->count; i++)
        contended += is_contended(shown->entries[i]);
    for (size_t i = 0; i < shown->count; i++)
        for (uint32_t age = 0; (access = journal_access(shown->entries[i], age)); age++)
            if (is_contended(shown->entries[i]) || (contended < 2 && age == 0))
                g_array_append_vals(items, &(Item){access->last_step, access, i, NULL}, 1);
    for (uint32_t age = 0; (edge = journal_edge(age)); age++)
        if (concerns_program(edge, shown))
            g_array_append_vals(items, &(Item){edge->to.step, .edge = edge}, 1);
    g_array_sort(items, compare_items);
    return items;
}

static int compare_nodes(const void *a, const void *b)
{
    const LaneNode *x = *(const LaneNode *const *)a, *y = *(const LaneNode *const *)b;
    if (x->step != y->step)
        return x->step < y->step ? -1 : 1;
    return (x->kind == LANE_NODE_ACQUIRE) - (y->kind == LANE_NODE_ACQUIRE);
}

void memory_put_lanes(MemoryReply *reply, const ShownVariables *shown, size_t max_nodes)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(Link));
    g_autoptr(GArray) items = items_newest_first(shown);
    Lanes lanes = {shown, nodes, links};
    for (guint i = 0; i < items->len && nodes->len < max_nodes; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (item->access)
            add_access(&lanes, item->variable, item->access);
        else
            add_edge(&lanes, item->edge);
    }

    g_ptr_array_sort(nodes, compare_nodes);
    for (guint i = 0; i < nodes->len; i++)
        REPLY_ADD(reply->nodes, ((const Node *)nodes->pdata[i])->node);
    for (guint i = 0; i < links->len; i++) {
        const Link *link = &g_array_index(links, Link, i);
        guint from, to;
        g_ptr_array_find(nodes, link->from, &from);
        g_ptr_array_find(nodes, link->to, &to);
        REPLY_ADD(reply->links, (LaneLink){from, to, link->is_race});
    }
}
