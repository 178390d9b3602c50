/* A branch that only chooses a value, as in `a > b ? a : b`, often depends on the data, and the
 * processor cannot foresee it. A conditional move chooses without jumping. The two ways may differ
 * in their steps, so the budget is chosen likewise. */
#include "engine/jit/x86/generator.h"

/* What one way gives the phi: `value`, perhaps negated, plus a constant. */
typedef struct {
    const Node *value;
    bool is_negated;
    int64_t addend;
} Choice;

static bool is_at_hand(const Node *value)
{
    return !kind_is_floating(value->kind) && !value->is_fused &&
           (value->location.storage == IN_REGISTER || node_is_constant(value));
}

/* False unless the block does no more than that. */
static bool find_choice(const BasicBlock *way, const Node *phi, Choice *choice)
{
    const Node *input = phi->inputs[block_predecessor_index(phi->block, way)];
    *choice = (Choice){.value = input};
    if (way->first == way->last)
        return is_at_hand(input);
    if (way->first != input || input->next != way->last)
        return false;
    if (input->operation == IR_NEG)
        *choice = (Choice){input->inputs[0], true, 1};
    else if (input->operation == IR_ADD && input->kind == 'I' && node_is_constant(input->inputs[1]))
        *choice = (Choice){input->inputs[0], false, constant_integer(input->inputs[1])};
    return choice->value != input && is_at_hand(choice->value);
}

/* The one phi whose value depends on the way, or NULL. */
static const Node *chosen_phi(const BasicBlock *yes, const BasicBlock *no)
{
    const Node *chosen = NULL;
    const BasicBlock *join = yes->successors[0];
    FOR_EACH_PHI(phi, join) {
        const Node *a = phi->inputs[block_predecessor_index(join, yes)],
                   *b = phi->inputs[block_predecessor_index(join, no)];
        if (a == b && a->location.storage == phi->location.storage &&
            a->location.index == phi->location.index)
            continue;
        if (chosen)
            return NULL;
        chosen = phi;
    }
    return chosen;
}

static bool only_goes_on(const BasicBlock *way)
{
    return way->predecessor_count == 1 && way->last->operation == IR_GOTO && !way->is_cold;
}

bool branch_only_chooses(const Node *branch)
{
    const BasicBlock *yes = branch->block->successors[0], *no = branch->block->successors[1];
    const Node *tested = branch->inputs[0];
    bool may_be_in_switch = branch->has_table || (!branch->previous && !branch->steps);
    if (may_be_in_switch || (tested->kind != 'I' && tested->kind != 'J') || tested->is_fused ||
        !only_goes_on(yes) || !only_goes_on(no) || yes->successors[0] != no->successors[0])
        return false;
    const Node *phi = chosen_phi(yes, no);
    Choice choice;
    return phi && phi->kind != 'L' && phi->location.storage == IN_REGISTER &&
           find_choice(yes, phi, &choice) && find_choice(no, phi, &choice);
}

/* It leaves the flags as they are. */
static Operand compute(Generator *g, const BasicBlock *way, const Node *phi, int number)
{
    Choice choice;
    find_choice(way, phi, &choice);
    Operand result = reg(number, size_of(phi)), value = register_with(g, choice.value, number);
    if (choice.is_negated) {
        ASM(MOV, result, value);
        ASM(NOT, result);
        value = result;
    }
    if (!choice.addend)
        return value;
    ASM(LEA, result, at(value.base, choice.addend, 8));
    return result;
}

void generate_conditional_move(Generator *g, const Node *branch)
{
#define M(name) ZYDIS_MNEMONIC_CMOV##name
    static const ZydisMnemonic moves[] = {M(Z), M(NZ), M(L), M(NL), M(NLE), M(LE), M(B), M(NB)};
    const BasicBlock *yes = branch->block->successors[0], *no = branch->block->successors[1];
    const Node *phi = chosen_phi(yes, no);
    compare_integers(g, branch);

    Operand result = result_register(phi), if_yes = compute(g, yes, phi, RDI),
            if_no = compute(g, no, phi, RAX);
    bool starts_as_yes = if_yes.base == result.base;
    if (!starts_as_yes && if_no.base != result.base)
        ASM(MOV, result, if_no);
    INSTRUCTION(moves[branch->condition ^ starts_as_yes], result, starts_as_yes ? if_no : if_yes);

    /* The longer way has no refund. */
    bool yes_is_shorter = refund_on_entering(yes) > refund_on_entering(no);
    int32_t more = ABS(refund_on_entering(yes) - refund_on_entering(no));
    if (more) {
        note_origin(g,
                    &(Node){.operation = IR_SAFEPOINT, .pc = branch->pc, .scope = branch->scope});
        ASM(LEA, reg(RAX, 8), at(BUDGET, more, 8));
        INSTRUCTION(moves[branch->condition ^ !yes_is_shorter], reg(BUDGET, 8), reg(RAX, 8));
    }
}
