#include "engine/inspect/picture/index_analysis.h"

#include "engine/inspect/accesses.h"
#include "engine/protocol/arena.h"

enum {
    MOST_USES = 256,
    LARGEST_EXPRESSION = 16, /* parts */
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

/* What an instruction pushes, given what it pops. */
static const Expression *result_of(const ClassFile *file, const Instruction *instruction,
                                   const Expression *const *inputs, GArray *uses)
{
    Indexing indexing = instruction_indexing(file, instruction);
    if (indexing != INDEXING_NONE) {
        note_use(uses, inputs[0], inputs[1]);
        return indexing == INDEXING_READ && inputs[0] && inputs[1]
                   ? make((Expression){EXPRESSION_ELEMENT, .left = inputs[0], .right = inputs[1]})
                   : NULL;
    }
    switch (instruction->general) {
    case OP_SIPUSH:
        return make((Expression){EXPRESSION_CONSTANT, .number = instruction->value});
    case OP_ILOAD:
    case OP_ALOAD:
        return make((Expression){EXPRESSION_LOCAL, instruction->index, .pc = instruction->pc});
    case OP_GETSTATIC:
        return make((Expression){EXPRESSION_FIELD, .number = instruction->index});
    case OP_GETFIELD:
        return inputs[0]
                   ? make((Expression){EXPRESSION_FIELD, instruction->index, .left = inputs[0]})
                   : NULL;
    case OP_IADD:
    case OP_ISUB:
        return sum_of(inputs[0], inputs[1], instruction->opcode == OP_ISUB);
    case OP_CHECKCAST:
        return inputs[0];
    default:
        return NULL;
    }
}

static void run_instruction(const ClassFile *file, const Instruction *instruction,
                            const Expression **top, GArray *uses)
{
    if (instruction->opcode >= OP_POP && instruction->opcode <= OP_SWAP) {
        Shuffle shuffle = opcode_shuffle(instruction->opcode);
        const Expression *taken[4], **inputs = top - shuffle.taken;
        for (int i = 0; i < shuffle.taken; i++)
            taken[i] = inputs[i];
        for (int i = 0; shuffle.result[i]; i++)
            inputs[i] = taken[shuffle.result[i] - '0'];
        return;
    }
    StackEffect effect = flow_stack_effect(file, instruction);
    const Expression **inputs = top - effect.pops;
    const Expression *result = result_of(file, instruction, inputs, uses);
    for (int i = 0; i < effect.pushes; i++)
        inputs[i] = effect.pushes == 1 ? result : NULL;
}

/* Branches are not followed. In `a[i] = c ? x : y`, javac leaves `a` and `i` on the stack beneath
 * both arms, and so does this. */
static GArray *analyse(const Method *method)
{
    const MethodInfo *info = method->info;
    GArray *uses = g_array_new(false, false, sizeof(IndexUse));
    g_autofree uint16_t *depths = flow_stack_depths(method->owner->file, info);
    g_autofree const Expression **stack = g_new0(const Expression *, info->max_stack + 1);
    for (uint32_t pc = 0; pc < info->code_length;) {
        Instruction instruction = instruction_decode(info->code, pc);
        for (int i = 0; i < info->handler_count; i++)
            if (info->handlers[i].handler == pc)
                stack[0] = NULL;
        if (depths[pc] != FLOW_UNREACHABLE)
            run_instruction(method->owner->file, &instruction, stack + depths[pc], uses);
        pc = instruction.next;
    }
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
