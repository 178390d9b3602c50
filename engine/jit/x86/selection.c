/* Instruction selection: where x86-64 can do the work of two nodes at once, one leaves its
 * share to the other. Registers have been chosen by now, and stay as they are.
 *
 *     mov ebx, [rbp+12]                 mov ebx, [rbp+12]        compressed
 *     shl rbx, 3
 *     mov ebp, [rbx+8]         ->       cmp [rbx*8+8], 66        fused
 *     cmp ebp, 66 */
#include "engine/jit/x86/generator.h"

#include "engine/jit/registers.h"

/* Whether the user's instructions work on this input while it is a compressed reference. */
static bool takes_compressed(const Node *user, uint32_t input)
{
    switch (user->operation) {
    case IR_LOAD:
        return user->input_count == 1;
    case IR_STORE:
        return user->input_count == 2 || input == 0;
    case IR_IF:
    case IR_GUARD:
        return node_is_null(user->inputs[1]);
    default:
        return user->operation == IR_LENGTH || user->operation == IR_CLASS_ID ||
               user->operation == IR_INSTANCE_OF || user->operation == IR_CHECK_CAST ||
               user->operation == IR_CHECK_STORE;
    }
}

static uint32_t loop_depth(const Node *node)
{
    return node->block->loop ? node->block->loop->depth : 0;
}

/* A reference stays compressed if that costs no more than decoding it once, where it is loaded. A
 * value's `mark` counts its decodings. Exits decode for themselves. */
static void keep_compressed(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block) {
            node->mark = 0;
            node->is_compressed = node->operation == IR_LOAD && node->cell == 'L' &&
                                  node->location.storage == IN_REGISTER;
        }
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(user, block) {
            for (uint32_t i = 0; i < user->input_count; i++) {
                Node *value = user->inputs[i];
                if (value->is_compressed)
                    value->is_compressed = user->operation != IR_PHI &&
                                           loop_depth(user) <= loop_depth(value) &&
                                           (takes_compressed(user, i) || ++value->mark <= 1);
            }
            for (uint32_t i = 0; user->operation == IR_CALL && i < user->state->count; i++) {
                Node *value = user->state->entries[i].node;
                if (value->is_compressed)
                    value->is_compressed = ++value->mark <= 1;
            }
        }
}

/* `mark` is the number of the value's uses. */
static bool can_fuse(const Node *value, const Node *test)
{
    bool is_first = value == test->inputs[0];
    if (!is_first && value != test->inputs[1])
        return false;
    const Node *other = test->inputs[is_first];
    if (value->operation == IR_LENGTH || value->operation == IR_CLASS_ID)
        return value->mark == 1 &&
               (node_is_constant(other) || other->location.storage == IN_REGISTER);
    /* A guard's exit may hold the answer too, since it is known there. */
    uint32_t uses = 0;
    FOR_EACH_USED(used, test)
        uses += used == value;
    return value->operation == IR_INSTANCE_OF && value->mark == uses && is_first &&
           node_is_constant(other) && !other->number && test->condition <= IF_NOT_EQUAL;
}

/* A cast tests for null anyway, to let it pass. */
static bool is_null_check_after_cast(const Node *test)
{
    const Node *cast = test->previous;
    return cast->operation == IR_CHECK_CAST && test->operation == IR_GUARD &&
           test->condition == IF_NOT_EQUAL && test->inputs[0] == cast->inputs[0] &&
           node_is_null(test->inputs[1]);
}

/* Only into the very next node: until then, the registers of the inputs still hold them. */
static void fuse_into_tests(Graph *graph)
{
    graph_count_uses(graph);
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block) {
            if ((node->operation != IR_IF && node->operation != IR_GUARD) || !node->previous)
                continue;
            node->previous->is_fused |= can_fuse(node->previous, node);
            node->is_fused = is_null_check_after_cast(node);
        }
}

/* New objects are zeroed beforehand. */
static bool stores_zero_again(const Node *store)
{
    const Node *value = store->inputs[0], *object = store->inputs[1];
    if (!node_is_constant(value) || value->number || object->operation != IR_NEW ||
        store->input_count != 2 || needs_card(store))
        return false;
    const Node *earlier = store->previous;
    while (earlier && (node_has(earlier, IS_PURE | IS_CHECK) ||
                       (earlier->operation == IR_STORE && earlier->inputs[1] == object &&
                        earlier->number != store->number)))
        earlier = earlier->previous;
    return earlier == object;
}

int select_instructions(Graph *graph)
{
    if (reference_encoding.mode == ENCODING_ZERO_BASED)
        keep_compressed(graph);
    fuse_into_tests(graph);
    plan_steps(graph);
    choose_jump_tables(graph);

    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block) {
            node->is_fused |= node->operation == IR_STORE && stores_zero_again(node);
            node->only_chooses = node->operation == IR_IF && branch_only_chooses(node);
            count += node->is_compressed || node->is_fused || node->has_table || node->only_chooses;
        }
    return count;
}
