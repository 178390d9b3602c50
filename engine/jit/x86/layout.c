/* The order of the blocks, and the jumps between them. A block's label is its id. */
#include "engine/jit/x86/generator.h"

enum {
    /* In a loop, a jump to this few nodes is replaced by a copy of them. */
    MOST_COPIED_NODES = 10
};

int32_t refund_on_entering(const BasicBlock *block)
{
    return block->predecessor_count == 1 ? block->predecessors[0]->last->prepaid - block->prepaid
                                         : 0;
}

/* `moves` may be NULL, only to count them. */
static uint32_t list_phi_moves(const BasicBlock *block, ParallelMove *moves)
{
    uint32_t count = 0;
    const BasicBlock *next = block->successors[0];
    FOR_EACH_PHI(phi, next) {
        const Node *input = phi->inputs[block_predecessor_index(next, block)];
        if (input->location.storage == phi->location.storage &&
            input->location.index == phi->location.index)
            continue;
        if (moves)
            moves[count] = (ParallelMove){phi->location, input->location, input};
        count++;
    }
    return count;
}

/* Such a block gets no code; its `data` says so. */
static bool only_jumps(const BasicBlock *block)
{
    if (block->predecessor_count == 1 && block->predecessors[0]->last->only_chooses)
        return true;
    return block->first->operation == IR_GOTO && !refund_on_entering(block) &&
           !list_phi_moves(block, NULL);
}

const BasicBlock *block_destination(const BasicBlock *block)
{
    while (block->data)
        block = block->successors[0];
    return block;
}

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

static bool is_seldom_run(const Graph *graph, const BasicBlock *block)
{
    return block != graph->entry && (block->is_cold || block->last->operation == IR_LEAVE);
}

/* Blocks that are seldom run go last. */
void generate_blocks(Generator *g)
{
    Graph *graph = g->job->graph;
    BasicBlock **order = GRAPH_NEW(graph, BasicBlock *, graph->block_count + 1), **end = order;
    FOR_EACH_BASIC_BLOCK(block, graph)
    {
        label_new(&g->assembler);
        block->data = only_jumps(block) ? block : NULL;
    }
    for (int is_late = 0; is_late < 2; is_late++)
        FOR_EACH_BASIC_BLOCK(block, graph)
    if (!block->data && is_seldom_run(graph, block) == is_late)
        *end++ = block;

    if (!g->job->at_loop) {
        note_origin(g, graph->entry->first);
        ASM(POP, reg(RAX, 8)); /* see adapters.c */
    }
    g->code->entry.jump = (int32_t)g->assembler.bytes->len;
    for (; order < end; order++) {
        bool is_hot = order[0]->loop && !order[0]->is_cold;
        label_place(&g->assembler, order[0]->id);
        generate_block(g, order[0], order[1], is_hot ? MOST_COPIED_NODES : 0);
    }
}
