/* Jump tables. The parser makes a switch into a tree of comparisons, which every pass understands.
 * Where its cases lie close together, a table goes from the tree's root straight to the leaves. A
 * key that is outside the table still takes the tree. */
#include "engine/jit/x86/generator.h"

enum {
    /* A smaller tree is quicker than a table whenever the processor foresees its branches. */
    FEWEST_TESTS = 16,
    ENTRIES_PER_TEST = 4,
    JUMP_SIZE = 5, /* each entry is a jump, so that all the code can be disassembled */
};

typedef struct {
    int64_t low, high, tests;
} Cases;

static bool tests_key(const Node *node)
{
    return node->operation == IR_IF && node->inputs[0]->kind == 'I' && !node->inputs[0]->is_fused &&
           node_is_constant(node->inputs[1]);
}

/* The next test of the same switch, or NULL at a leaf. No bytecode ends between the two. */
static Node *next_test(const Node *test, int successor)
{
    Node *next = test->block->successors[successor]->first;
    return tests_key(next) && next->inputs[0] == test->inputs[0] && !next->steps ? next : NULL;
}

static Cases cases_of(const Node *test)
{
    Cases cases = {test->inputs[1]->value.i, test->inputs[1]->value.i, 1};
    for (int i = 0; i < 2; i++) {
        if (!next_test(test, i))
            continue;
        Cases more = cases_of(next_test(test, i));
        cases =
            (Cases){MIN(cases.low, more.low), MAX(cases.high, more.high), cases.tests + more.tests};
    }
    return cases;
}

/* Prepaid steps are then refunded only at the leaves, which both ways come to. */
static void put_under_table(const Node *test)
{
    for (int i = 0; i < 2; i++) {
        Node *next = next_test(test, i);
        if (!next)
            continue;
        next->has_table = false;
        next->prepaid = next->block->prepaid = test->prepaid;
        put_under_table(next);
    }
}

void choose_jump_tables(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph)
        block->last->has_table = tests_key(block->last);
    FOR_EACH_BASIC_BLOCK(block, graph) {
        Node *root = block->last;
        if (!root->has_table)
            continue;
        Cases cases = cases_of(root);
        root->has_table =
            cases.tests >= FEWEST_TESTS && cases.high - cases.low < ENTRIES_PER_TEST * cases.tests;
        if (root->has_table)
            put_under_table(root);
    }
}

static const BasicBlock *leaf_for(const Node *test, int64_t key)
{
    int successor = !condition_holds(test->condition, key, test->inputs[1]->value.i);
    const Node *next = next_test(test, successor);
    return next ? leaf_for(next, key) : test->block->successors[successor];
}

void generate_jump_table(Generator *g, const Node *root)
{
    Cases cases = cases_of(root);
    CodeLabel table = label_new(&g->assembler), tree = label_new(&g->assembler);
    move_value(g, in_register(RAX), root->inputs[0]);
    if (cases.low)
        ASM(SUB, reg(RAX, 4), imm(cases.low));
    ASM(CMP, reg(RAX, 4), imm(cases.high - cases.low));
    JUMP(JNBE, tree);
    assemble_label_address(&g->assembler, RDI, table);
    ASM(LEA, reg(RAX, 8), indexed(RAX, RAX, JUMP_SIZE - 1, 0, 8));
    ASM(ADD, reg(RAX, 8), reg(RDI, 8));
    ASM(JMP, reg(RAX, 8));
    label_place(&g->assembler, table);
    for (int64_t key = cases.low; key <= cases.high; key++)
        JUMP(JMP, block_destination(leaf_for(root, key))->id);
    label_place(&g->assembler, tree);
}
