/* Loop-invariant code motion: what every round would do alike is done once, before the loop. That
 * goes for checks too. One that fails hands the first round to the interpreter, where the loop
 * ends: the check throws or traps, which deoptimises the code, or the round never gets as far. */
#include "engine/jit/passes/passes.h"

static bool runs_every_round(const Loop *loop, const BasicBlock *block)
{
    for (uint32_t i = 1; i < loop->header->predecessor_count; i++)
        if (!block_dominates(block, loop->header->predecessors[i]))
            return false;
    return block->loop == loop;
}

static bool has_invariant_inputs(const Loop *loop, const Node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        if (!loop_is_invariant(loop, node->inputs[i]))
            return false;
    return true;
}

static bool asks_about_object(const Node *node)
{
    return node->operation == IR_CLASS_ID || node->operation == IR_LENGTH ||
           node->operation == IR_INSTANCE_OF;
}

/* A test that stays in the loop may be what makes it safe to use these values. `link` says so. */
static void hold_back(const Loop *loop, const Node *test)
{
    for (uint32_t i = 0; i < test->input_count; i++) {
        Node *input = test->inputs[i];
        input->link = loop->header->last;
        if (asks_about_object(input))
            input->inputs[0]->link = loop->header->last;
    }
}

static bool can_move(const Loop *loop, const Node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        if (node->inputs[i]->link == loop->header->last)
            return false;
    return node_has(node, IS_PURE | IS_CHECK) && node->operation != IR_PHI &&
           !(node->aliases & loop->stores) && has_invariant_inputs(loop, node);
}

/* Whether a test concerns nothing that changes, though it may look at it inside the loop. */
static bool tests_invariants(const Loop *loop, const Node *test)
{
    for (uint32_t i = 0; i < test->input_count; i++) {
        const Node *input = test->inputs[i];
        if (asks_about_object(input))
            input = input->inputs[0];
        if (!loop_is_invariant(loop, input))
            return false;
    }
    return true;
}

static int hoist_from(Graph *graph, const Loop *loop)
{
    int count = 0;
    bool moves_checks = loop_checks_have_passed(loop), has_moved_check = false;
    for (BasicBlock *block = loop->header; block; block = block->next) {
        if (!loop_contains(loop, block))
            continue;
        bool is_certain = runs_every_round(loop, block);
        FOR_EACH_NODE(node, block) {
            bool is_check = node_has(node, IS_CHECK);
            if (is_certain && can_move(loop, node) && (moves_checks || !is_check)) {
                if (is_check && !has_moved_check)
                    loop_assume_checks_pass(graph, loop);
                has_moved_check |= is_check;
                node_remove(node);
                loop_prepend(graph, loop, node);
                count++;
            } else if ((is_check || node->operation == IR_IF) && tests_invariants(loop, node)) {
                hold_back(loop, node);
            }
        }
    }
    return count;
}

int hoist_invariants(Graph *graph)
{
    int count = 0;
    for (uint32_t i = 0; i < graph->loop_count; i++)
        if (!graph->loops[i]->has_call)
            count += hoist_from(graph, graph->loops[i]);
    return count;
}
