/* The rules that every pass must keep. A pass that breaks one is named at once, long before wrong
 * machine code could show it. */
#include "engine/jit/ir/ir.h"
#include "engine/model/machine.h"

typedef struct {
    const char *pass;
    bool *is_defined; /* by node id */
    /* No value may be live across a call. An epoch is the code between two calls. */
    uint32_t *node_epochs, *final_epochs;
} Checker;

static void require(const Checker *checker, bool condition, const Node *node, const char *fault)
{
    if (!condition)
        machine_fail("the JIT went wrong in its pass \"%s\": `%s` %s", checker->pass,
                     node_to_text(node), fault);
}

static void check_use(const Checker *checker, const Node *user, const Node *value,
                      const BasicBlock *where, uint32_t epoch)
{
    if (!value || node_is_constant(value))
        return;
    require(checker, value->block && value->kind, user, "uses a value that is gone");
    require(checker, checker->is_defined[value->id] && block_dominates(value->block, where), user,
            "uses a value before it is made");
    require(checker, checker->node_epochs[value->id] == epoch, user, "uses a value across a call");
}

static uint32_t first_epoch(const Checker *checker, const BasicBlock *block)
{
    uint32_t fresh = block->last->id + 1;
    if (block->predecessor_count == 0 || (block_is_header(block) && block->loop->has_call))
        return fresh;
    uint32_t epoch = checker->final_epochs[block->predecessors[0]->id];
    for (uint32_t i = 1; i < block->predecessor_count && !block_is_header(block); i++)
        if (checker->final_epochs[block->predecessors[i]->id] != epoch)
            return fresh;
    return epoch;
}

static void check_block(const Checker *checker, const BasicBlock *block)
{
    uint32_t epoch = first_epoch(checker, block);
    FOR_EACH_NODE(node, block) {
        require(checker, node->block == block, node, "is in the wrong block");
        require(checker, (node->operation >= IR_IF) == (node == block->last), node,
                "is out of place");
        if (node->operation == IR_PHI) {
            require(checker, !node->previous || node->previous->operation == IR_PHI, node,
                    "is out of place");
            require(checker, node->input_count == block->predecessor_count, node,
                    "does not match its block's predecessors");
        }
        for (uint32_t i = 0; i < node->input_count && node->operation != IR_PHI; i++)
            check_use(checker, node, node->inputs[i], block, epoch);
        for (uint32_t i = 0; node->state && i < node->state->count; i++)
            check_use(checker, node, node->state->entries[i].node, block, epoch);
        if (node->operation == IR_CALL)
            epoch = node->id + 1;
        checker->is_defined[node->id] = true;
        checker->node_epochs[node->id] = epoch;
    }
    checker->final_epochs[block->id] = epoch;

    const BasicBlock *next = block->successors[0];
    if (block->last->operation != IR_GOTO)
        return;
    FOR_EACH_PHI(phi, next) {
        const Node *input = phi->inputs[block_predecessor_index(next, block)];
        check_use(checker, phi, input, block, epoch);
        require(checker, input->kind == phi->kind, phi, "mixes kinds");
    }
}

void graph_check(const Graph *graph, const char *after_pass)
{
    g_autofree bool *is_defined = g_new0(bool, graph->node_count);
    g_autofree uint32_t *epochs = g_new0(uint32_t, graph->node_count + graph->block_count);
    Checker checker = {after_pass, is_defined, epochs, epochs + graph->node_count};
    FOR_EACH_BASIC_BLOCK(block, graph)
        check_block(&checker, block);
}
