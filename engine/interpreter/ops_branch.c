/* Ops that branch. A switch is followed by a goto for its default, then one for each case. */
#include "engine/interpreter/op.h"

static inline OP(op_goto)
{
    budget -= op->steps;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(op->result, slots, budget, frame);
    op = (const Op *)((const char *)op + op->jump);
    RUN(op);
}

/* How most loops end. */
OP(op_increment_goto)
{
    slots[op->a] = int_slot(slots[op->a].i + op->value.i);
    return op_goto(OP_ARGUMENTS);
}

static OP(op_table_switch)
{
    uint32_t index = (uint32_t)slots[op->a].i - (uint32_t)op[2].value.i;
    return op_goto(index < op->b ? &op[2 + index] : &op[1], slots, budget, frame);
}

static OP(op_lookup_switch)
{
    int32_t key = slots[op->a].i;
    const Op *low = op + 2, *high = low + op->b;
    while (low < high) {
        const Op *middle = low + (high - low) / 2;
        if (middle->value.i == key)
            return op_goto(middle, slots, budget, frame);
        if (middle->value.i < key)
            low = middle + 1;
        else
            high = middle;
    }
    return op_goto(op + 1, slots, budget, frame);
}

#define BRANCH(name, second, condition)    \
    static OP(name)                        \
    {                                      \
        Slot a = slots[op->a], b = second; \
        if (condition)                     \
            return op_goto(OP_ARGUMENTS);  \
        NEXT;                              \
    }

#define DEFINE(name, condition)           \
    BRANCH(name, slots[op->b], condition) \
    BRANCH(name##_constant, op->value, condition)

/* With NaN on either side, an "l" comparison counts as less and a "g" one as greater. */
/* clang-format off */
#define DEFINE_SIX(name, member, less, greater) \
    DEFINE(name##_eq, a.member == b.member) \
    DEFINE(name##_ne, a.member != b.member) \
    DEFINE(name##_lt, less) \
    DEFINE(name##_ge, !(less)) \
    DEFINE(name##_gt, greater) \
    DEFINE(name##_le, !(greater))

DEFINE_SIX(icmp, i, a.i < b.i, a.i > b.i)
DEFINE_SIX(lcmp, j, a.j < b.j, a.j > b.j)
DEFINE_SIX(fcmpl, f, !(a.f >= b.f), a.f > b.f)
DEFINE_SIX(fcmpg, f, a.f < b.f, !(a.f <= b.f))
DEFINE_SIX(dcmpl, d, !(a.d >= b.d), a.d > b.d)
DEFINE_SIX(dcmpg, d, a.d < b.d, !(a.d <= b.d))
DEFINE(acmp_eq, a.ref == b.ref)
DEFINE(acmp_ne, a.ref != b.ref)

#define FORMS(name) {name, name##_constant}
#define SIX(name) \
    FORMS(name##_eq), FORMS(name##_ne), FORMS(name##_lt), \
    FORMS(name##_ge), FORMS(name##_gt), FORMS(name##_le)
/* clang-format on */

/* A test of one value is a comparison with the constant zero. */
const OpForms branch_ops[OPCODE_COUNT] = {
    [OP_IFEQ] = SIX(icmp),
    [OP_IF_ICMPEQ] = SIX(icmp),
    [OP_IF_ACMPEQ] = FORMS(acmp_eq),
    [OP_IF_ACMPNE] = FORMS(acmp_ne),
    [OP_IFNULL] = FORMS(acmp_eq),
    [OP_IFNONNULL] = FORMS(acmp_ne),
    [OP_GOTO] = {op_goto},
    [OP_TABLESWITCH] = {op_table_switch},
    [OP_LOOKUPSWITCH] = {op_lookup_switch},
};

const OpForms compare_branch_ops[5][6] = {
    {SIX(lcmp)}, {SIX(fcmpl)}, {SIX(fcmpg)}, {SIX(dcmpl)}, {SIX(dcmpg)},
};
