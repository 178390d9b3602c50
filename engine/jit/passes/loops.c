/* What the loop passes share. */
#include "engine/classfile/opcodes.h"
#include "engine/jit/ir/bytecodes.h"
#include "engine/jit/passes/passes.h"

Node *phi_stride(const Node *phi)
{
    if (phi->input_count != 2 || kind_is_floating(phi->kind))
        return NULL;
    const Node *next = phi->inputs[1];
    bool adds = next->operation == IR_ADD && next->inputs[0] == phi;
    return adds && node_is_constant(next->inputs[1]) ? next->inputs[1] : NULL;
}

bool loop_is_counted(const Loop *loop, CountedLoop *counted)
{
    const BasicBlock *header = loop->header;
    const Node *test = header->last;
    if (loop->has_call || test->operation != IR_IF || test->condition >= IF_BELOW)
        return false;
    bool stays_if_true = loop_contains(loop, header->successors[0]);
    if (stays_if_true == loop_contains(loop, header->successors[1]))
        return false;

    ConditionCode stays = test->condition ^ !stays_if_true;
    bool is_mirrored = loop_is_invariant(loop, test->inputs[0]);
    if (is_mirrored)
        stays = condition_mirrored(stays);
    Node *counter = test->inputs[is_mirrored], *limit = test->inputs[!is_mirrored];
    if (counter->operation != IR_PHI || counter->block != header || !phi_stride(counter) ||
        !loop_is_invariant(loop, limit) || (stays != IF_LESS && stays != IF_NOT_GREATER))
        return false;
    *counted = (CountedLoop){counter, limit, constant_integer(phi_stride(counter)),
                             stays == IF_NOT_GREATER, header->successors[!stays_if_true]};
    return counted->stride > 0;
}

bool loop_is_straight(const Loop *loop, const CountedLoop *counted)
{
    return counted->body == loop->header->predecessors[1];
}

Node *loop_safepoint(const Loop *loop)
{
    Node *node = loop->header->first;
    while (node->operation != IR_SAFEPOINT)
        node = node->next;
    return node;
}

static bool may_throw(const Node *node)
{
    return node_has(node, IS_CHECK) && node->reason == LEAVE_SLOW_PATH;
}

bool loop_checks_have_passed(const Loop *loop)
{
    for (const BasicBlock *block = loop->header; block; block = block->next)
        for (const Node *node = loop_contains(loop, block) ? block->first : NULL; node;
             node = node->next)
            if (may_throw(node) && node->has_thrown)
                return false;
    return true;
}

void loop_assume_checks_pass(Graph *graph, const Loop *loop)
{
    for (const BasicBlock *block = loop->header; block; block = block->next)
        for (const Node *node = loop_contains(loop, block) ? block->first : NULL; node;
             node = node->next)
            if (may_throw(node))
                bytecodes_add(graph->must_pass, node->scope->method, node->pc, node->pc + 1);
}

static State *state_on_entry(Graph *graph, const Loop *loop)
{
    State *state = state_copy(graph, loop_safepoint(loop)->state, 0);
    for (uint32_t i = 0; i < state->count; i++) {
        const Node *value = state->entries[i].node;
        if (value && value->block == loop->header)
            state->entries[i].node = value->inputs[0];
    }
    return state;
}

Node *loop_prepend(Graph *graph, const Loop *loop, Node *node)
{
    if (node_has(node, IS_CHECK)) {
        node->state = state_on_entry(graph, loop);
        node->reason = LEAVE_HOISTED;
    }
    return node_insert_before(loop->header->predecessors[0]->last, node);
}

void loop_require(Graph *graph, const Loop *loop, ConditionCode condition, Node *a, Node *b)
{
    Node *guard = node_new(graph, IR_GUARD, 0, a, b);
    guard->condition = condition;
    loop_prepend(graph, loop, guard);
}

Node *loop_widen(Graph *graph, const Loop *loop, Node *value)
{
    if (node_is_constant(value))
        return integer_new(graph, 'J', constant_integer(value));
    if (value->kind == 'J')
        return value;
    Node *wide = node_new(graph, IR_CONVERT, 'J', value, NULL);
    wide->number = OP_I2L;
    return loop_prepend(graph, loop, wide);
}
