/* Register allocation by priority. Nodes are numbered in order, and each value gets the ranges of
 * positions in which it is alive. A phi and its inputs are joined into one web where their ranges
 * allow, which saves the moves between them. Then the webs choose registers, the busiest first.
 * Nothing is alive across a call, so ranges are short and a web keeps one place throughout. */
#include "engine/jit/registers.h"

#include <math.h>

enum {
    MAX_REGISTERS = 16,
    /* A loop is taken to run 2 to the power of this many rounds. */
    ROUNDS_LOG = 3,
};

typedef struct Range {
    uint32_t from, to; /* `to` is not included */
    struct Range *next;
} Range;

typedef struct Web {
    Node *node; /* its first value */
    Range *ranges;
    struct Web *joined; /* to this one, which now stands for both */
    float weight, priority;
    Location location;
} Web;

typedef struct {
    Graph *graph;
    Web *webs; /* a value's `mark` is its index here */
    uint32_t web_count, words;
    uint32_t *starts;  /* by block: its first position. Each node has two, for inputs and result */
    uint64_t *live_in; /* by block, a bit for each web */
} Allocator;

static Web *web_of(const Allocator *a, const Node *node)
{
    Web *web = &a->webs[node->mark];
    while (web->joined)
        web = web->joined;
    return web;
}

static void set_live(uint64_t *live, const Node *value, bool is_live)
{
    if (value->block)
        live[value->mark / 64] = (live[value->mark / 64] & ~(1ULL << value->mark % 64)) |
                                 (uint64_t)is_live << value->mark % 64;
}

static void find_live_out(const Allocator *a, const BasicBlock *block, uint64_t *live)
{
    memset(live, 0, a->words * sizeof *live);
    for (int i = 0; i < 2 && block->successors[i]; i++) {
        const BasicBlock *next = block->successors[i];
        for (uint32_t word = 0; word < a->words; word++)
            live[word] |= a->live_in[next->id * a->words + word];
        FOR_EACH_PHI(phi, next)
            set_live(live, phi->inputs[block_predecessor_index(next, block)], true);
    }
}

static bool update_live_in(const Allocator *a, const BasicBlock *block, uint64_t *live)
{
    find_live_out(a, block, live);
    for (const Node *node = block->last; node; node = node->previous) {
        if (node->kind)
            set_live(live, node, false);
        if (node->operation != IR_PHI)
            FOR_EACH_USED(value, node)
                set_live(live, value, true);
    }
    uint64_t *old = &a->live_in[block->id * a->words];
    bool has_changed = memcmp(old, live, a->words * sizeof *live) != 0;
    memcpy(old, live, a->words * sizeof *live);
    return has_changed;
}

/* Ranges are added last first. */
static void add_range(const Allocator *a, Web *web, uint32_t from, uint32_t to)
{
    if (web->ranges && web->ranges->from <= to) {
        web->ranges->from = MIN(web->ranges->from, from);
        return;
    }
    Range *range = GRAPH_NEW(a->graph, Range, 1);
    *range = (Range){from, to, web->ranges};
    web->ranges = range;
}

static float frequency(const BasicBlock *block)
{
    uint32_t depth = block->loop ? block->loop->depth - block->loop->header->is_remainder : 0;
    return (float)(1 << MIN(ROUNDS_LOG * depth, 24));
}

static void weigh_uses(const Allocator *a, const Node *node)
{
    const BasicBlock *block = node->block;
    for (uint32_t i = 0; i < node->input_count; i++)
        if (node->inputs[i]->block)
            a->webs[node->inputs[i]->mark].weight +=
                frequency(node->operation == IR_PHI ? block->predecessors[i] : block);
    /* A register for a slot costs a load; for anything else it saves a store. */
    if (node->kind)
        a->webs[node->mark].weight +=
            node->operation == IR_SLOT ? -frequency(block) : frequency(block);
}

static void build_ranges(const Allocator *a, const BasicBlock *block, uint64_t *live)
{
    uint32_t start = a->starts[block->id], position = a->starts[block->id + 1];
    find_live_out(a, block, live);
    for (uint32_t word = 0; word < a->words; word++)
        for (uint64_t bits = live[word]; bits; bits &= bits - 1)
            add_range(a, &a->webs[word * 64 + __builtin_ctzll(bits)], start, position);

    for (const Node *node = block->last; node; node = node->previous) {
        position -= 2;
        weigh_uses(a, node);
        if (node->kind) {
            Web *web = &a->webs[node->mark];
            add_range(a, web, position + 1, position + 2);
            web->ranges->from = node->operation == IR_PHI ? start : position + 1;
        }
        if (node->operation != IR_PHI)
            FOR_EACH_USED(value, node)
                if (value->block)
                    add_range(a, &a->webs[value->mark], start, position + 1);
    }
}

static bool overlap(const Range *x, const Range *y)
{
    while (x && y) {
        if (x->to <= y->from)
            x = x->next;
        else if (y->to <= x->from)
            y = y->next;
        else
            return true;
    }
    return false;
}

static void join(Web *web, Web *other)
{
    if (web == other || overlap(web->ranges, other->ranges))
        return;
    Range **tail = &web->ranges, *rest = other->ranges;
    for (; rest; tail = &(*tail)->next) {
        if (!*tail || rest->from < (*tail)->from) {
            Range *swapped = *tail;
            *tail = rest;
            rest = swapped;
        }
    }
    web->weight += other->weight;
    other->joined = web;
}

/* Inner loops come later, and matter most. A slot's value stays apart, since it has a home. */
static void join_phis(const Allocator *a)
{
    for (uint32_t id = a->graph->block_count; id-- > 0;) {
        const BasicBlock *block = a->graph->blocks[id];
        FOR_EACH_PHI(phi, block) {
            for (uint32_t i = phi->input_count; i-- > 0;) {
                const Node *input = phi->inputs[i];
                if (input->block && input->operation != IR_SLOT)
                    join(web_of(a, phi), web_of(a, input));
            }
        }
    }
}

static int compare_priorities(const void *x, const void *y)
{
    const Web *first = *(Web *const *)x, *second = *(Web *const *)y;
    if (first->priority != second->priority)
        return first->priority < second->priority ? 1 : -1;
    return first < second ? -1 : 1;
}

/* `busy` has a bit for each register at each position. */
static bool take_register(const Allocator *a, Web *web, RegisterClass class, uint32_t *busy)
{
    bool is_float = kind_is_floating(web->node->kind);
    uint32_t taken = 0, shift = is_float ? MAX_REGISTERS : 0;
    for (const Range *range = web->ranges; range; range = range->next)
        for (uint32_t position = range->from; position < range->to; position++)
            taken |= busy[position];
    taken >>= shift;

    Location preferred = {.storage = is_float ? IN_FLOAT_REGISTER : IN_REGISTER};
    const Node *first = web->node->input_count ? web->node->inputs[0] : NULL;
    Location hint = first && first->block ? web_of(a, first)->location : (Location){0};
    int choice = 0;
    while (choice < class.count && (taken >> class.numbers[choice] & 1))
        choice++;
    if (choice == class.count)
        return false;
    preferred.index = hint.storage == preferred.storage && !(taken >> hint.index & 1)
                          ? hint.index
                          : class.numbers[choice];
    for (const Range *range = web->ranges; range; range = range->next)
        for (uint32_t position = range->from; position < range->to; position++)
            busy[position] |= 1U << (shift + preferred.index);
    web->location = preferred;
    return true;
}

static int choose_places(const Allocator *a, RegisterClass integers, RegisterClass floats,
                         uint32_t *busy)
{
    Web **order = GRAPH_NEW(a->graph, Web *, a->web_count + 1);
    uint32_t count = 0;
    for (Web *web = a->webs; web < a->webs + a->web_count; web++) {
        uint32_t length = 0;
        for (const Range *range = web->ranges; range && !web->joined; range = range->next)
            length += range->to - range->from;
        web->priority = web->weight / sqrtf((float)length + 1);
        if (!web->joined)
            order[count++] = web;
    }
    qsort(order, count, sizeof *order, compare_priorities);

    int spills = 0;
    for (uint32_t i = 0; i < count; i++) {
        Web *web = order[i];
        bool has_home = node_is_slot(a->graph, web->node, web->node->number);
        if ((!has_home || web->weight > 0) &&
            take_register(a, web, kind_is_floating(web->node->kind) ? floats : integers, busy))
            continue;
        web->location =
            has_home ? (Location){IN_SLOT, web->node->number} : (Location){IN_SPILL, spills++};
    }
    return spills;
}

int allocate_registers(Graph *graph, RegisterClass integers, RegisterClass floats)
{
    Allocator a = {.graph = graph, .starts = GRAPH_NEW(graph, uint32_t, graph->block_count + 1)};
    FOR_EACH_BASIC_BLOCK(block, graph) {
        a.starts[block->id + 1] = a.starts[block->id];
        FOR_EACH_NODE(node, block) {
            a.starts[block->id + 1] += 2;
            node->mark = node->kind ? a.web_count++ : 0;
        }
    }
    a.webs = GRAPH_NEW(graph, Web, a.web_count + 1);
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block)
            if (node->kind)
                a.webs[node->mark].node = node;
    a.words = a.web_count / 64 + 1;
    a.live_in = GRAPH_NEW(graph, uint64_t, (graph->block_count + 1) * a.words);
    uint64_t *live = &a.live_in[graph->block_count * a.words];

    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t id = graph->block_count; id-- > 0;)
            has_changed |= update_live_in(&a, graph->blocks[id], live) && graph->loop_count > 0;
    }
    for (uint32_t id = graph->block_count; id-- > 0;)
        build_ranges(&a, graph->blocks[id], live);
    join_phis(&a);
    uint32_t *busy = GRAPH_NEW(graph, uint32_t, a.starts[graph->block_count]);
    int spills = choose_places(&a, integers, floats, busy);
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block) {
            node->busy_registers = busy[0];
            busy += 2;
        }
    for (uint32_t i = 0; i < a.web_count; i++)
        a.webs[i].node->location = web_of(&a, a.webs[i].node)->location;
    return spills;
}
