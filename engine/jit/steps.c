#include "engine/jit/registers.h"

static void plan_block(BasicBlock *block)
{
    int32_t ahead = 0;
    for (int i = 0; i < 2; i++)
        if (block->successors[i])
            ahead = MAX(ahead, block->successors[i]->prepaid);
    for (Node *node = block->last; node; node = node->previous) {
        node->prepaid = ahead;
        ahead = node->steps + (node->operation == IR_SAFEPOINT ? 0 : ahead);
    }
    block->prepaid = ahead;
}

/* A back edge leads to a safepoint, so nothing is prepaid there: zero is right from the start. */
void plan_steps(Graph *graph)
{
    for (uint32_t id = graph->block_count; id-- > 0;)
        plan_block(graph->blocks[id]);
}
