/* The code of the blocks, and the jumps between them. A block's label is its id. */
#include "engine/jit/x86/generator.h"

enum {
    /* In a loop, a jump to this few nodes is replaced by a copy of them. */
    MOST_COPIED_NODES = 10
};

/* How many nodes a copy of the block would take; or too many, if it cannot be copied. */
static int cost_of_copy(const BasicBlock *block)
{
    int count = 0;
    FOR_EACH_NODE(node, block) {
        bool is_cheap = node->operation <= IR_XOR || node->operation == IR_LOAD ||
                        node->operation == IR_LENGTH || node->operation == IR_GUARD ||
                        node->operation == IR_SAFEPOINT || node->operation == IR_GOTO ||
                        (node->operation == IR_IF && !node->has_table);
        count += !is_cheap ? MOST_COPIED_NODES + 1 : node->operation != IR_PHI;
    }
    return count;
}

/* `next` is the block whose code follows, and `allowance` the nodes that may yet be copied. */
static void generate_block(Generator *g, const BasicBlock *block, const BasicBlock *next,
                           int allowance);

/* Each value has one place throughout, so a block's code is right wherever it stands. A copy of a
 * loop's test at the loop's end, for one, leaves a single jump in each round. */
static void go_to(Generator *g, const BasicBlock *to, const BasicBlock *next, int allowance)
{
    to = block_destination(to);
    if (to == next)
        return;
    int left = to->loop && allowance > 0 ? allowance - cost_of_copy(to) : -1;
    if (left >= 0)
        generate_block(g, to, next, left);
    else
        JUMP(JMP, to->id);
}

static void generate_branch(Generator *g, const Node *branch, const BasicBlock *next)
{
    const BasicBlock *block = branch->block, *yes = block_destination(block->successors[0]),
                     *no = block_destination(block->successors[1]);
    if (branch->has_table)
        generate_jump_table(g, branch);
    /* The conditional jump is to take the likelier way, which is the one that stays in the loop. */
    bool negates = yes == next || (no != next && block->loop && !loop_contains(block->loop, yes));
    generate_test(g, branch, branch->condition ^ negates, (negates ? no : yes)->id);
    go_to(g, negates ? yes : no, next, 0);
}

static void generate_block(Generator *g, const BasicBlock *block, const BasicBlock *next,
                           int allowance)
{
    note_origin(g, block->first);
    if (refund_on_entering(block))
        ASM(ADD, reg(BUDGET, 8), imm(refund_on_entering(block)));
    FOR_EACH_NODE(node, block) {
        if (node->is_fused)
            continue;
        note_origin(g, node);
        if (node->operation == IR_GOTO) {
            ParallelMove *moves =
                GRAPH_NEW(g->job->graph, ParallelMove, list_phi_moves(block, NULL) + 1);
            move_all(g, moves, list_phi_moves(block, moves));
            go_to(g, block->successors[0], next, allowance);
        } else if (node->only_chooses) {
            generate_conditional_move(g, node);
            go_to(g, block->successors[0], next, allowance);
        } else if (node->operation == IR_IF) {
            generate_branch(g, node, next);
        } else {
            generate_node(g, node);
        }
    }
}

void generate_blocks(Generator *g)
{
    Graph *graph = g->job->graph;
    FOR_EACH_BASIC_BLOCK(block, graph)
        label_new(&g->assembler);
    if (!g->job->at_loop) {
        note_origin(g, graph->entry->first);
        ASM(POP, reg(RAX, 8)); /* see adapters.c */
    }
    g->code->entry.jump = (int32_t)g->assembler.bytes->len;
    for (BasicBlock **order = graph->layout; *order; order++) {
        bool is_hot = order[0]->loop && !order[0]->is_cold;
        label_place(&g->assembler, order[0]->id);
        generate_block(g, order[0], order[1], is_hot ? MOST_COPIED_NODES : 0);
    }
}
