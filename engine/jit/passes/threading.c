/* Jump threading. An inlined method that returns true or false leaves a phi of constants, which the
 * caller tests at once. Each way in can go straight to where that test would send it. */
#include "engine/jit/passes/passes.h"

static bool only_tests_constants(const BasicBlock *block)
{
    const Node *phi = block->first, *test = block->last;
    if (phi->operation != IR_PHI || phi->next != test || phi->mark != 1 || phi->kind != 'I' ||
        test->operation != IR_IF || test->inputs[0] != phi || !node_is_constant(test->inputs[1]) ||
        test->condition > IF_NOT_EQUAL)
        return false;
    for (uint32_t i = 0; i < phi->input_count; i++)
        if (!node_is_constant(phi->inputs[i]))
            return false;
    return true;
}

int thread_branches(Graph *graph)
{
    int count = 0;
    graph_count_uses(graph);
    FOR_EACH_BASIC_BLOCK(block, graph) {
        if (!only_tests_constants(block))
            continue;
        const Node *phi = block->first, *test = block->last;
        while (block->predecessor_count > 0) {
            BasicBlock *from = block->predecessors[0];
            bool is_equal = node_equals(phi->inputs[0], test->inputs[1]);
            from->last->steps += phi->steps + test->steps;
            block_unlink(from, 0);
            block_link(graph, from, 0,
                       block->successors[is_equal != (test->condition == IF_EQUAL)]);
        }
        count++;
    }
    if (count)
        graph_tidy(graph);
    return count;
}
