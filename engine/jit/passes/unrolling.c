/* Loop unrolling. A new loop that does several rounds for each test and safepoint goes in front of
 * the old one, which is left with the last few rounds. A node's `link` is its latest copy. */
#include "engine/jit/passes/passes.h"

enum {
    NODES_FOR_FOUR_ROUNDS = 20,
    NODES_FOR_TWO_ROUNDS = 40,
};

static Node *latest(const Loop *loop, Node *node)
{
    return node && loop_contains(loop, node->block) ? node->link : node;
}

static void copy_node(Graph *graph, const Loop *loop, Node *node, BasicBlock *to, int32_t *steps)
{
    Node *copy = node_new(graph, node->operation, node->kind, NULL, NULL);
    uint32_t id = copy->id;
    *copy = *node;
    copy->id = id;
    copy->input_count = 0;
    for (uint32_t i = 0; i < node->input_count; i++)
        node_add_input(graph, copy, latest(loop, node->inputs[i]));
    if (node->state)
        copy->state = state_copy(graph, node->state, 0);
    for (uint32_t i = 0; node->state && i < node->state->count; i++)
        copy->state->entries[i].node = latest(loop, node->state->entries[i].node);
    copy->steps = *steps;
    *steps = 0;
    node_append(to, node->link = copy);
}

/* Leaves in each phi's `link` its value for the next round. */
static void copy_round(Graph *graph, const Loop *loop, BasicBlock *body, BasicBlock *to,
                       int32_t *steps)
{
    for (int i = 0; i < 2; i++) {
        FOR_EACH_NODE(node, i ? body : loop->header) {
            *steps += node->steps;
            if (node->operation != IR_PHI && node->operation != IR_SAFEPOINT && node->next)
                copy_node(graph, loop, node, to, steps);
        }
    }
    FOR_EACH_PHI(phi, loop->header)
        phi->replacement = latest(loop, phi->inputs[1]);
    FOR_EACH_PHI(phi, loop->header)
        phi->link = g_steal_pointer(&phi->replacement);
}

static Node *end_block(Graph *graph, BasicBlock *block, const Node *like, Node *a, Node *b)
{
    Node *end = node_new(graph, a ? IR_IF : IR_GOTO, 0, a, b);
    end->scope = like->scope;
    end->pc = like->pc;
    node_append(block, end);
    return end;
}

static void unroll(Graph *graph, const Loop *loop, const CountedLoop *counted, int rounds)
{
    BasicBlock *old = loop->header, *entry = old->predecessors[0];
    BasicBlock *header = block_new(graph), *body = block_new(graph), *exit = block_new(graph);
    int64_t reach = (rounds - 1) * counted->stride;
    loop_require(graph, loop, IF_GREATER, counted->limit,
                 integer_new(graph, 'I', INT32_MIN + reach));
    Node *limit = node_new(graph, IR_ADD, 'I', counted->limit, integer_new(graph, 'I', -reach));
    loop_prepend(graph, loop, limit);

    int32_t steps = 0;
    FOR_EACH_PHI(phi, old) {
        Node *copy = phi->link = node_new(graph, IR_PHI, phi->kind, phi->inputs[0], NULL);
        copy->number = phi->number;
        copy->scope = phi->scope;
        copy->pc = phi->pc;
        node_append(header, phi->inputs[0] = copy);
    }
    copy_node(graph, loop, loop_safepoint(loop), header, &steps);
    end_block(graph, header, old->last, counted->counter->link, limit)->condition =
        counted->is_inclusive ? IF_NOT_GREATER : IF_LESS;
    for (int i = 0; i < rounds; i++)
        copy_round(graph, loop, counted->body, body, &steps);
    end_block(graph, body, counted->body->last, NULL, NULL)->steps = steps;
    end_block(graph, exit, old->last, NULL, NULL);
    FOR_EACH_PHI(phi, old)
        node_add_input(graph, phi->inputs[0], phi->link);

    block_link(graph, entry, 0, header);
    block_link(graph, header, 0, body);
    block_link(graph, header, 1, exit);
    block_link(graph, body, 0, header);
    exit->successors[0] = old;
    old->predecessors[0] = exit;
    old->is_remainder = header->is_unrolled = true;
    block_insert_after(graph, entry, header);
    block_insert_after(graph, header, body);
    block_insert_after(graph, body, exit);
}

int unroll_loops(Graph *graph)
{
    int count = 0;
    for (uint32_t i = 0; i < graph->loop_count; i++) {
        const Loop *loop = graph->loops[i];
        CountedLoop counted;
        if (loop->header->is_remainder || loop->header->is_unrolled ||
            !loop_is_counted(loop, &counted) || !loop_is_straight(loop, &counted) ||
            counted.counter->kind != 'I' || counted.stride > INT16_MAX)
            continue;
        int size = 0;
        for (int part = 0; part < 2; part++)
            FOR_EACH_NODE(node, part ? counted.body : loop->header)
                size += node->operation != IR_PHI;
        if (size > NODES_FOR_TWO_ROUNDS)
            continue;
        unroll(graph, loop, &counted, size > NODES_FOR_FOUR_ROUNDS ? 2 : 4);
        graph_analyze(graph);
        count++;
        i = UINT32_MAX; /* the loops are numbered anew */
    }
    return count;
}
