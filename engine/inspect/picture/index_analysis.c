#include "engine/inspect/picture/index_analysis.h"

#include "engine/inspect/accesses.h"
#include "engine/inspect/operations.h"
#include "engine/protocol/arena.h"

enum {
    MOST_USES = 256,
    LARGEST_EXPRESSION = 16, /* parts */
    DEEPEST_EXPRESSION = 10,
};

static GHashTable *uses_by_method; /* by id */
static Arena expressions;

static int size_of(const Expression *expression)
{
    return expression ? 1 + size_of(expression->left) + size_of(expression->right) : 0;
}

static const Expression *make(Expression expression)
{
    return size_of(&expression) <= LARGEST_EXPRESSION
               ? arena_copy(&expressions, &expression, sizeof expression)
               : NULL;
}

static bool is_constant(const Expression *expression)
{
    return expression && expression->kind == EXPRESSION_CONSTANT;
}

static const Expression *sum_of(const Expression *left, const Expression *right, bool subtracts)
{
    if (!subtracts && is_constant(left) && right && !is_constant(right))
        return sum_of(right, left, false);
    if (!left || !is_constant(right))
        return NULL;
    return make(
        (Expression){EXPRESSION_OFFSET, subtracts ? -right->number : right->number, .left = left});
}

static void note_use(GArray *uses, const Expression *indexed, const Expression *index)
{
    while (index && index->kind == EXPRESSION_OFFSET)
        index = index->left;
    if (indexed && index && uses->len < MOST_USES &&
        (index->kind == EXPRESSION_LOCAL || index->kind == EXPRESSION_FIELD))
        g_array_append_vals(uses, &(IndexUse){indexed, index}, 1);
}

/* What an operation pushes. */
static const Expression *expression_of(const ClassFile *file, const Operation *operation, int room)
{
    if (!operation || room == 0)
        return NULL;
    const Instruction *instruction = &operation->instruction;
    bool is_element = instruction_indexing(file, instruction) == INDEXING_READ;
    bool is_sum = instruction->opcode == OP_IADD || instruction->opcode == OP_ISUB;
    bool has_left = is_element || is_sum || instruction->opcode == OP_GETFIELD ||
                    instruction->opcode == OP_CHECKCAST;
    const Expression *left = has_left ? expression_of(file, operation->inputs[0], room - 1) : NULL;
    const Expression *right =
        left && (is_element || is_sum) ? expression_of(file, operation->inputs[1], room - 1) : NULL;
    if (is_element)
        return right ? make((Expression){EXPRESSION_ELEMENT, .left = left, .right = right}) : NULL;
    if (is_sum)
        return sum_of(left, right, instruction->opcode == OP_ISUB);
    switch (instruction->general) {
    case OP_SIPUSH:
        return make((Expression){EXPRESSION_CONSTANT, .number = instruction->value});
    case OP_ILOAD:
    case OP_ALOAD:
        return make((Expression){EXPRESSION_LOCAL, instruction->index, .pc = instruction->pc});
    case OP_GETSTATIC:
        return make((Expression){EXPRESSION_FIELD, .number = instruction->index});
    case OP_GETFIELD:
        return left ? make((Expression){EXPRESSION_FIELD, instruction->index, .left = left}) : NULL;
    default:
        return left;
    }
}

static GArray *analyse(const Method *method)
{
    const ClassFile *file = method->owner->file;
    GArray *uses = g_array_new(false, false, sizeof(IndexUse));
    FOR_EACH_OPERATION(operation, method)
        if (instruction_indexing(file, &operation->instruction) != INDEXING_NONE)
            note_use(uses, expression_of(file, operation->inputs[0], DEEPEST_EXPRESSION),
                     expression_of(file, operation->inputs[1], DEEPEST_EXPRESSION));
    return uses;
}

const GArray *index_uses(const Method *method)
{
    uses_by_method = uses_by_method ?: g_hash_table_new(NULL, NULL);
    GArray *uses = g_hash_table_lookup(uses_by_method, GUINT_TO_POINTER(method->id));
    if (!uses) {
        uses = analyse(method);
        g_hash_table_insert(uses_by_method, GUINT_TO_POINTER(method->id), uses);
    }
    return uses;
}
