/* Empty loops. A loop that only counts is replaced by arithmetic: as many rounds as the budget
 * covers are added to its variables, and to the step count, at once. The loop itself is left with
 * the last test, or with the round in which the budget ends. */
#include "engine/classfile/opcodes.h"
#include "engine/jit/passes/passes.h"

/* The steps of one round, or 0 if it does anything but count. */
static int32_t idle_steps(const Loop *loop, const CountedLoop *counted)
{
    int32_t steps = 0;
    for (int i = 0; i < 2; i++) {
        FOR_EACH_NODE(node, i ? counted->body : loop->header) {
            bool is_idle = node->operation == IR_PHI
                               ? phi_stride(node) != NULL
                               : node_has(node, IS_PURE) || node->operation == IR_SAFEPOINT ||
                                     node == node->block->last;
            if (!is_idle)
                return 0;
            steps += node->steps;
        }
    }
    return steps;
}

static void skip_rounds(Graph *graph, const Loop *loop, const CountedLoop *counted, int32_t steps)
{
    Node *rounds =
        node_new(graph, IR_SKIP, 'J', loop_widen(graph, loop, counted->counter->inputs[0]),
                 loop_widen(graph, loop, counted->limit));
    node_add_input(graph, rounds, integer_new(graph, 'J', counted->stride));
    rounds->number = steps;
    loop_prepend(graph, loop, rounds);
    Node *narrow = loop_prepend(graph, loop, node_new(graph, IR_CONVERT, 'I', rounds, NULL));
    narrow->number = OP_L2I;

    FOR_EACH_PHI(phi, loop->header) {
        Node *gain =
            node_new(graph, IR_MUL, phi->kind, phi->kind == 'I' ? narrow : rounds, phi_stride(phi));
        loop_prepend(graph, loop, gain);
        phi->inputs[0] =
            loop_prepend(graph, loop, node_new(graph, IR_ADD, phi->kind, phi->inputs[0], gain));
    }
    loop->header->is_remainder = true;
}

int remove_empty_loops(Graph *graph)
{
    int count = 0;
    for (uint32_t i = 0; i < graph->loop_count; i++) {
        const Loop *loop = graph->loops[i];
        CountedLoop counted;
        if (!loop_is_counted(loop, &counted) || !loop_is_straight(loop, &counted))
            continue;
        int32_t steps = idle_steps(loop, &counted);
        if (steps)
            skip_rounds(graph, loop, &counted, steps);
        count += steps > 0;
    }
    return count;
}
