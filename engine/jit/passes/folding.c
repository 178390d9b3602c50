/* Constant folding: what can be worked out now is not left for run time. It also does strength
 * reduction, such as a multiplication in place of a division. */
#include "engine/interpreter/op.h"
#include "engine/jit/passes/passes.h"

static uint8_t opcode_of(const Node *node)
{
    int type = (int)(strchr("IJFD", node->kind) - "IJFD");
    if (node->operation >= IR_CONVERT)
        return node->number;
    return node->operation >= IR_SHL ? OP_ISHL + (node->operation - IR_SHL) * 2 + type
                                     : OP_IADD + (node->operation - IR_ADD) * 4 + type;
}

void decide_branch(Node *branch, bool holds)
{
    BasicBlock *block = branch->block;
    block_unlink(block, holds);
    if (!holds)
        block->successors[0] = g_steal_pointer(&block->successors[1]);
    branch->operation = IR_GOTO;
    branch->input_count = 0;
}

void graph_tidy(Graph *graph)
{
    graph_analyze(graph);
    simplify_phis(graph);
}

static bool is_integer(const Node *node, int64_t value)
{
    return node_is_constant(node) && constant_integer(node) == value;
}

static bool is_truth_value(const Node *node, int depth)
{
    for (uint32_t i = 0; node->operation == IR_PHI && i < node->input_count; i++)
        if (depth == 0 || !is_truth_value(node_resolved(node->inputs[i]), depth - 1))
            return false;
    return node->operation == IR_PHI || node->operation == IR_INSTANCE_OF || is_integer(node, 0) ||
           is_integer(node, 1) || (node->operation == IR_AND && is_integer(node->inputs[1], 1));
}

static bool fold_test(Node *test)
{
    Node *a = test->inputs[0], *b = test->inputs[1];
    if (kind_is_floating(a->kind))
        return false;
    bool is_new = a->operation == IR_NEW && is_integer(b, 0);
    if (is_new || a == b || (node_is_constant(a) && node_is_constant(b))) {
        bool holds = a == b ? condition_holds(test->condition, 0, 0)
                            : condition_holds(test->condition, is_new ? 1 : constant_integer(a),
                                              constant_integer(b));
        if (test->operation == IR_IF)
            decide_branch(test, holds);
        else if (holds)
            node_remove(test);
        return test->operation != IR_GUARD || holds;
    }
    /* A three-way comparison that is only tested becomes the test itself. */
    if (a->operation == IR_COMPARE && is_integer(b, 0) && test->condition < IF_BELOW &&
        (a->number == OP_LCMP || test->condition >= IF_LESS)) {
        test->inputs[0] = a->inputs[0];
        test->inputs[1] = a->inputs[1];
        test->number = a->number == OP_FCMPG || a->number == OP_DCMPG;
        fold_test(test);
        return true;
    }
    return false;
}

static Node *before(Graph *graph, Node *place, Operation operation, Node *a, Node *b)
{
    return node_insert_before(place, node_new(graph, operation, a->kind, a, b));
}

static Node *convert_before(Graph *graph, Node *place, uint8_t opcode, Node *value)
{
    Node *node = node_new(graph, IR_CONVERT, *opcode_info[opcode].pushes, value, NULL);
    node->number = opcode;
    return node_insert_before(place, node);
}

/* Multiplies by the divisor's reciprocal, scaled up and rounded up (Granlund and Montgomery). */
static Node *divide_by_constant(Graph *graph, Node *place, Node *a, int64_t divisor)
{
    int bits = a->kind == 'I' ? 31 : 63, log = 64 - __builtin_clzll(divisor - 1);
    Node *reciprocal =
        integer_new(graph, 'J', (int64_t)(((unsigned __int128)1 << (bits + log)) / divisor + 1));
    Node *quotient;
    if (a->kind == 'I') {
        Node *product =
            before(graph, place, IR_MUL, convert_before(graph, place, OP_I2L, a), reciprocal);
        product = before(graph, place, IR_SHR, product, integer_new(graph, 'I', bits + log));
        quotient = convert_before(graph, place, OP_L2I, product);
    } else {
        Node *high =
            before(graph, place, IR_ADD, before(graph, place, IR_MUL_HIGH, a, reciprocal), a);
        quotient = before(graph, place, IR_SHR, high, integer_new(graph, 'I', log - 1));
    }
    Node *sign = before(graph, place, IR_SHR, a, integer_new(graph, 'I', bits));
    return before(graph, place, IR_SUB, quotient, sign);
}

/* For integers `a` and a constant `b`. NULL if nothing is simpler. */
static Node *simplify_integer(Graph *graph, Node *node, Node *a, int64_t b)
{
    switch (node->operation) {
    case IR_ADD:
        if (a->operation == IR_ADD && node_is_constant(a->inputs[1]))
            return before(graph, node, IR_ADD, a->inputs[0],
                          integer_new(graph, a->kind, b + constant_integer(a->inputs[1])));
        return b == 0 ? a : NULL;
    case IR_SUB:
        return before(graph, node, IR_ADD, a, integer_new(graph, a->kind, -b));
    case IR_MUL:
        if (b > 1 && (b & (b - 1)) == 0)
            return before(graph, node, IR_SHL, a, integer_new(graph, 'I', __builtin_ctzll(b)));
        return b == 1 ? a : b == 0 ? node->inputs[1] : NULL;
    case IR_DIV:
        return b == 1 ? a : b > 1 ? divide_by_constant(graph, node, a, b) : NULL;
    case IR_REM:
        if (b <= 1)
            return NULL;
        Node *quotient = divide_by_constant(graph, node, a, b);
        return before(graph, node, IR_SUB, a,
                      before(graph, node, IR_MUL, quotient, node->inputs[1]));
    case IR_AND:
        return b == -1 || (b == 1 && is_truth_value(a, 2)) ? a : b == 0 ? node->inputs[1] : NULL;
    default:
        return b == 0 ? a : NULL;
    }
}

static Node *simplify_math(Graph *graph, Node *node)
{
    Node **inputs = node->inputs, *last = inputs[node->input_count - 1];
    bool is_floating = kind_is_floating(node->kind);
    if (node_is_constant(inputs[0]) && node_is_constant(last)) {
        bool would_throw = (node->operation == IR_DIV || node->operation == IR_REM) &&
                           !is_floating && !last->number;
        return would_throw
                   ? NULL
                   : constant_new(graph, node->kind,
                                  math_evaluate(opcode_of(node), inputs[0]->value, last->value));
    }
    if (is_floating || node->input_count == 1 || node->operation == IR_COMPARE)
        return NULL;
    if (node_has(node, COMMUTES) && node_is_constant(inputs[0])) {
        inputs[1] = inputs[0];
        inputs[0] = last;
    }
    return node_is_constant(inputs[1])
               ? simplify_integer(graph, node, inputs[0], constant_integer(inputs[1]))
               : NULL;
}

bool fold_node(Graph *graph, Node *node)
{
    Node *simpler = NULL;
    if (node->operation == IR_IF || node->operation == IR_GUARD)
        return fold_test(node);
    if (node->operation >= IR_ADD && node->operation <= IR_COMPARE)
        simpler = simplify_math(graph, node);
    else if (node->operation == IR_CLASS_ID && node->inputs[0]->operation == IR_NEW)
        simpler = integer_new(graph, 'I', ((const Class *)node->inputs[0]->pointer)->id);
    if (simpler)
        node_replace(node, simpler);
    return simpler != NULL;
}

int fold_constants(Graph *graph)
{
    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(node, block) {
            node_resolve_inputs(node);
            count += fold_node(graph, node);
        }
    }
    if (count)
        graph_tidy(graph);
    return count;
}
