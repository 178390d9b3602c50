/* Range-check removal. If an index is the loop's counter plus something fixed, it is enough to
 * check its first and last values, before the loop. */
#include "engine/jit/passes/passes.h"

/* What an index adds to the counter, or NULL if it is not of that form. */
static Node *offset_from(Graph *graph, const Loop *loop, const Node *counter, const Node *index)
{
    if (index == counter)
        return integer_new(graph, 'I', 0);
    for (int i = 0; index->operation == IR_ADD && i < 2; i++)
        if (index->inputs[i] == counter && loop_holds_still(loop, index->inputs[!i]))
            return index->inputs[!i];
    return NULL;
}

/* As a long, which cannot overflow. */
static Node *index_at(Graph *graph, const Loop *loop, Node *counter_value, Node *offset)
{
    return loop_prepend(graph, loop,
                        node_new(graph, IR_ADD, 'J', loop_widen(graph, loop, counter_value),
                                 loop_widen(graph, loop, offset)));
}

static bool remove_check(Graph *graph, const Loop *loop, const CountedLoop *counted, Node *check)
{
    if (check->operation != IR_GUARD || check->condition != IF_BELOW ||
        !loop_holds_still(loop, check->inputs[1]))
        return false;
    Node *offset = offset_from(graph, loop, counted->counter, check->inputs[0]);
    if (!offset)
        return false;
    /* Otherwise the counter could wrap round, and the loop go on. */
    if (counted->is_inclusive || counted->stride > 1)
        loop_require(graph, loop, IF_LESS, counted->limit,
                     integer_new(graph, 'I', INT32_MAX - counted->stride));
    loop_require(graph, loop, IF_NOT_LESS,
                 index_at(graph, loop, counted->counter->inputs[0], offset),
                 integer_new(graph, 'J', 0));
    loop_require(graph, loop, counted->is_inclusive ? IF_LESS : IF_NOT_GREATER,
                 index_at(graph, loop, counted->limit, offset),
                 loop_widen(graph, loop, check->inputs[1]));
    node_remove(check);
    return true;
}

int remove_range_checks(Graph *graph)
{
    int count = 0;
    for (uint32_t i = 0; graph->hoists_checks && i < graph->loop_count; i++) {
        const Loop *loop = graph->loops[i];
        CountedLoop counted;
        if (!loop_is_counted(loop, &counted) || counted.counter->kind != 'I')
            continue;
        /* A check that only some rounds make may rely on a test of the index. */
        for (Block *block = loop->header->predecessors[1]; block != loop->header;
             block = block->dominator)
            FOR_EACH_NODE(node, block)
                count += remove_check(graph, loop, &counted, node);
    }
    return count;
}
