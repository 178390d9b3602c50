/* The shape of the graph: edges, dominators and loops. */
#include "engine/jit/ir/ir.h"

BasicBlock *block_new(Graph *graph)
{
    return GRAPH_NEW(graph, BasicBlock, 1);
}

void block_insert_after(Graph *graph, BasicBlock *previous, BasicBlock *block)
{
    block->next = previous->next;
    previous->next = block;
    if (graph->last == previous)
        graph->last = block;
}

void block_link(Graph *graph, BasicBlock *from, int successor, BasicBlock *to)
{
    uint32_t count = to->predecessor_count++;
    if ((count & (count - 1)) == 0) {
        BasicBlock **predecessors = GRAPH_NEW(graph, BasicBlock *, MAX(2 * count, 1));
        for (uint32_t i = 0; i < count; i++)
            predecessors[i] = to->predecessors[i];
        to->predecessors = predecessors;
    }
    to->predecessors[count] = from;
    from->successors[successor] = to;
}

uint32_t block_predecessor_index(const BasicBlock *block, const BasicBlock *predecessor)
{
    uint32_t index = 0;
    while (block->predecessors[index] != predecessor)
        index++;
    return index;
}

void block_unlink(BasicBlock *from, int successor)
{
    BasicBlock *to = g_steal_pointer(&from->successors[successor]);
    uint32_t index = block_predecessor_index(to, from), last = --to->predecessor_count;
    to->predecessors[index] = to->predecessors[last];
    FOR_EACH_PHI(phi, to)
        phi->inputs[index] = phi->inputs[--phi->input_count];
}

static void drop_unreachable(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph)
        block->data = NULL;
    graph->entry->data = graph;
    BasicBlock *previous = NULL;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        for (int i = 0; i < 2; i++) {
            if (block->successors[i] && block->data)
                block->successors[i]->data = graph;
            else if (block->successors[i])
                block_unlink(block, i);
        }
        if (block->data || !previous)
            previous = block;
        else
            previous->next = block->next;
    }
}

/* The successor is left without edges, so it is unreachable. */
static void absorb_successor(BasicBlock *block)
{
    BasicBlock *next = block->successors[0];
    Node *jump = block->last;
    FOR_EACH_NODE(node, next) {
        if (node->operation == IR_PHI) {
            node_replace(node, node->inputs[0]);
            continue;
        }
        node_append(block, node);
    }
    node_remove(jump);
    for (int i = 0; i < 2; i++) {
        BasicBlock *after = block->successors[i] = g_steal_pointer(&next->successors[i]);
        if (after)
            after->predecessors[block_predecessor_index(after, next)] = block;
    }
}

bool block_dominates(const BasicBlock *dominator, const BasicBlock *block)
{
    while (block->id > dominator->id)
        block = block->dominator;
    return block == dominator;
}

/* In this order of blocks, one pass is enough. */
static void find_dominators(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph) {
        block->dominator = NULL;
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            BasicBlock *a = block->predecessors[i], *b = block->dominator;
            if (a->id >= block->id)
                continue;
            while (b && a != b)
                *(a->id > b->id ? &a : &b) = (a->id > b->id ? a : b)->dominator;
            block->dominator = a;
        }
    }
}

static void add_to_loop(Loop *loop, BasicBlock *block)
{
    if (!block->loop) {
        block->loop = loop;
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            add_to_loop(loop, block->predecessors[i]);
        return;
    }
    Loop *inner = block->loop;
    while (inner->outer)
        inner = inner->outer;
    if (inner != loop) {
        inner->outer = loop;
        add_to_loop(loop, inner->header->predecessors[0]);
    }
}

static bool find_loop(Graph *graph, BasicBlock *header)
{
    Loop *loop = NULL;
    for (uint32_t i = 0; i < header->predecessor_count; i++) {
        BasicBlock *latch = header->predecessors[i];
        if (latch->id < header->id)
            continue;
        if (!block_dominates(header, latch))
            return false;
        if (!loop) {
            loop = header->loop = graph->loops[graph->loop_count++] = GRAPH_NEW(graph, Loop, 1);
            loop->header = header;
        }
        add_to_loop(loop, latch);
    }
    return true;
}

static void summarize_loops(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph) {
        if (!block->loop)
            continue;
        if (block_is_header(block))
            block->loop->depth = block->loop->outer ? block->loop->outer->depth + 1 : 1;
        FOR_EACH_NODE(node, block) {
            block->loop->has_call |= node->operation == IR_CALL;
            block->loop->stores |= node_has(node, IS_PURE) ? 0 : node->aliases;
        }
    }
    for (uint32_t i = 0; i < graph->loop_count; i++) {
        const Loop *loop = graph->loops[i];
        if (loop->outer) {
            loop->outer->has_call |= loop->has_call;
            loop->outer->stores |= loop->stores;
        }
    }
}

bool graph_analyze(Graph *graph)
{
    drop_unreachable(graph);
    FOR_EACH_BASIC_BLOCK(block, graph)
        while (block->successors[0] && !block->successors[1] &&
               block->successors[0]->predecessor_count == 1)
            absorb_successor(block);
    drop_unreachable(graph);

    graph->block_count = graph->loop_count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        block->id = graph->block_count++;
        block->loop = NULL;
        graph->last = block;
    }
    find_dominators(graph);

    BasicBlock **blocks = graph->blocks = GRAPH_NEW(graph, BasicBlock *, graph->block_count);
    graph->loops = GRAPH_NEW(graph, Loop *, graph->block_count);
    FOR_EACH_BASIC_BLOCK(block, graph)
        blocks[block->id] = block;
    for (uint32_t id = graph->block_count; id-- > 0;)
        if (!find_loop(graph, blocks[id]))
            return false;
    summarize_loops(graph);
    return true;
}

bool loop_contains(const Loop *loop, const BasicBlock *block)
{
    const Loop *inner = block ? block->loop : NULL;
    while (inner && inner != loop)
        inner = inner->outer;
    return inner != NULL;
}
