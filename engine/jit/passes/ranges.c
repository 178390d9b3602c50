/* Range-check removal. If an index is the loop's counter plus something fixed, it is enough to
 * check its first and last values, before the loop.
 *
 * Only the interpreter can deoptimise, and it knows nothing of those two checks. So they are made
 * only where a failure means that the loop is bound to throw or trap, which the interpreter sees.
 */
#include "engine/jit/passes/passes.h"

/* What an index adds to the counter, or NULL if it is not of that form. */
static Node *offset_from(Graph *graph, const Loop *loop, const Node *counter, const Node *index)
{
    if (index == counter)
        return integer_new(graph, 'I', 0);
    for (int i = 0; index->operation == IR_ADD && i < 2; i++)
        if (index->inputs[i] == counter && loop_is_invariant(loop, index->inputs[!i]))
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

/* Whether a break or a return may end the loop before its counter does. One that has never been
 * taken is a trap, and does not count. */
static bool may_end_early(const Loop *loop)
{
    for (const BasicBlock *block = loop->header->next; block; block = block->next) {
        for (int i = 0; i < 2 && loop_contains(loop, block); i++) {
            const BasicBlock *to = block->successors[i];
            if (to && !loop_contains(loop, to) &&
                !(to->last->operation == IR_LEAVE && to->last->reason == LEAVE_UNCOMMON_TRAP))
                return true;
        }
    }
    return false;
}

/* The limit that a loop with the same rounds and a stride of 1 would have, as a long. */
static Node *tight_limit(Graph *graph, const Loop *loop, const CountedLoop *counted)
{
    Node *limit = loop_widen(graph, loop, counted->limit);
    if (counted->stride == 1)
        return limit;
    Node *first = index_at(graph, loop, counted->counter->inputs[0],
                           integer_new(graph, 'I', !counted->is_inclusive));
    Node *span = loop_prepend(graph, loop, node_new(graph, IR_SUB, 'J', limit, first));
    Node *slack = loop_prepend(
        graph, loop, node_new(graph, IR_REM, 'J', span, integer_new(graph, 'J', counted->stride)));
    return loop_prepend(graph, loop, node_new(graph, IR_SUB, 'J', limit, slack));
}

/* As in `for (...; i < a.length; i++) a[i]`. */
static bool ends_within(const CountedLoop *counted, const Node *offset, const Node *length)
{
    return node_equals(counted->limit, length) && node_is_constant(offset) &&
           constant_integer(offset) + counted->is_inclusive <= 0;
}

static bool remove_check(Graph *graph, const Loop *loop, const CountedLoop *counted, Node *check)
{
    if (check->operation != IR_GUARD || check->condition != IF_BELOW ||
        !loop_is_invariant(loop, check->inputs[1]))
        return false;
    Node *offset = offset_from(graph, loop, counted->counter, check->inputs[0]);
    if (!offset || (may_end_early(loop) && !ends_within(counted, offset, check->inputs[1])))
        return false;
    loop_assume_checks_pass(graph, loop);
    /* Otherwise the counter could wrap round, and the loop go on. */
    if (counted->is_inclusive || counted->stride > 1)
        loop_require(graph, loop, IF_LESS, counted->limit,
                     integer_new(graph, 'I', INT32_MAX - counted->stride));
    loop_require(graph, loop, IF_NOT_LESS,
                 index_at(graph, loop, counted->counter->inputs[0], offset),
                 integer_new(graph, 'J', 0));
    loop_require(graph, loop, counted->is_inclusive ? IF_LESS : IF_NOT_GREATER,
                 index_at(graph, loop, tight_limit(graph, loop, counted), offset),
                 loop_widen(graph, loop, check->inputs[1]));
    node_remove(check);
    return true;
}

int remove_range_checks(Graph *graph)
{
    int count = 0;
    for (uint32_t i = 0; i < graph->loop_count; i++) {
        const Loop *loop = graph->loops[i];
        CountedLoop counted;
        if (!loop_is_counted(loop, &counted) || counted.counter->kind != 'I' ||
            !loop_checks_have_passed(loop))
            continue;
        /* A check that only some rounds make may rely on a test of the index. */
        for (BasicBlock *block = loop->header->predecessors[1]; block != loop->header;
             block = block->dominator)
            FOR_EACH_NODE(node, block)
                count += remove_check(graph, loop, &counted, node);
    }
    return count;
}
