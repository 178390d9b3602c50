/* Block layout: the order of the code, and which blocks need none. A jump that is taken costs more
 * than one that is not, so the usual way should run straight on. */
#include "engine/jit/x86/generator.h"

int32_t refund_on_entering(const BasicBlock *block)
{
    return block->predecessor_count == 1 ? block->predecessors[0]->last->prepaid - block->prepaid
                                         : 0;
}

uint32_t list_phi_moves(const BasicBlock *block, ParallelMove *moves)
{
    uint32_t count = 0;
    const BasicBlock *next = block->successors[0];
    FOR_EACH_PHI(phi, next) {
        const Node *input = phi->inputs[block_predecessor_index(next, block)];
        if (input->location.storage == phi->location.storage &&
            input->location.index == phi->location.index)
            continue;
        if (moves)
            moves[count] = (ParallelMove){phi->location, input->location, input};
        count++;
    }
    return count;
}

static bool only_jumps(const BasicBlock *block)
{
    if (block->predecessor_count == 1 && block->predecessors[0]->last->only_chooses)
        return true;
    return block->first->operation == IR_GOTO && !refund_on_entering(block) &&
           !list_phi_moves(block, NULL);
}

const BasicBlock *block_destination(const BasicBlock *block)
{
    while (block->has_no_code)
        block = block->successors[0];
    return block;
}

static bool is_seldom_run(const Graph *graph, const BasicBlock *block)
{
    return block != graph->entry && (block->is_cold || block->last->operation == IR_LEAVE);
}

/* If the branch leads to `next` neither way, a block that can be brought forward to follow it. */
static BasicBlock *better_follower(const Graph *graph, const BasicBlock *block,
                                   const BasicBlock *next)
{
    BasicBlock *follower = NULL;
    for (int i = 0; i < 2 && block->last->operation == IR_IF && !block->last->only_chooses; i++) {
        BasicBlock *way = (BasicBlock *)block_destination(block->successors[i]);
        if (way == next)
            return NULL;
        if (!way->data && way->predecessor_count == 1 && way->loop == block->loop &&
            !is_seldom_run(graph, way))
            follower = way;
    }
    return follower;
}

/* The first from `block` on that is still to be placed. A block's `data` says that it has been. */
static BasicBlock *next_to_place(const Graph *graph, BasicBlock *block, bool is_late)
{
    while (block && (block->data || block->has_no_code || is_seldom_run(graph, block) != is_late))
        block = block->next;
    return block;
}

/* The blocks keep the bytecode's order, but those that are seldom run go last. */
int lay_out_blocks(Graph *graph)
{
    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        block->has_no_code = only_jumps(block);
        block->data = NULL;
    }
    BasicBlock **end = graph->layout = GRAPH_NEW(graph, BasicBlock *, graph->block_count + 1);
    for (int is_late = 0; is_late < 2; is_late++) {
        BasicBlock *next = next_to_place(graph, graph->entry, is_late);
        for (BasicBlock *block = next; block;) {
            block->data = *end++ = block;
            next = next_to_place(graph, next, is_late);
            BasicBlock *follower = better_follower(graph, block, next);
            count += is_late || follower;
            block = follower ?: next;
        }
    }
    return count;
}
