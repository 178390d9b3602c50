/* Ops that only compute. The engine is built with -fwrapv, so integers wrap as Java's do. */
#include "engine/interpreter/op.h"

#include <math.h>

OP(op_move)
{
    slots[op->result] = slots[op->a];
    NEXT;
}

/* Arguments are mostly pushed several at a time. */
OP(op_move_two)
{
    slots[op->result] = slots[op->a];
    slots[op->result + 1] = slots[op->b];
    NEXT;
}

OP(op_constant)
{
    slots[op->result] = op->value;
    NEXT;
}

/* Out-of-range values stop at the nearest end, and NaN becomes 0. */
static inline int32_t to_int(double x)
{
    return isnan(x) ? 0 : x >= INT32_MAX ? INT32_MAX : x <= INT32_MIN ? INT32_MIN : (int32_t)x;
}

static inline int64_t to_long(double x)
{
    return isnan(x) ? 0 : x >= 0x1p63 ? INT64_MAX : x <= -0x1p63 ? INT64_MIN : (int64_t)x;
}

/* Columns: opcode, result type, value. The operands are the slots a and b. */
/* clang-format off */
#define UNARY_OPS(X) \
    X(INEG, int, -a.i) \
    X(LNEG, long, -a.j) \
    X(FNEG, float, -a.f) \
    X(DNEG, double, -a.d) \
    X(I2L, long, a.i) \
    X(I2F, float, (float)a.i) \
    X(I2D, double, a.i) \
    X(L2I, int, (int32_t)a.j) \
    X(L2F, float, (float)a.j) \
    X(L2D, double, (double)a.j) \
    X(F2I, int, to_int(a.f)) \
    X(F2L, long, to_long(a.f)) \
    X(F2D, double, a.f) \
    X(D2I, int, to_int(a.d)) \
    X(D2L, long, to_long(a.d)) \
    X(D2F, float, (float)a.d) \
    X(I2B, int, (int8_t)a.i) \
    X(I2C, int, (uint16_t)a.i) \
    X(I2S, int, (int16_t)a.i)

/* The last column is what must hold for it not to throw. The processor traps on MIN / -1. */
#define BINARY_OPS(X) \
    X(IADD, int, a.i + b.i, true) \
    X(LADD, long, a.j + b.j, true) \
    X(FADD, float, a.f + b.f, true) \
    X(DADD, double, a.d + b.d, true) \
    X(ISUB, int, a.i - b.i, true) \
    X(LSUB, long, a.j - b.j, true) \
    X(FSUB, float, a.f - b.f, true) \
    X(DSUB, double, a.d - b.d, true) \
    X(IMUL, int, a.i * b.i, true) \
    X(LMUL, long, a.j * b.j, true) \
    X(FMUL, float, a.f * b.f, true) \
    X(DMUL, double, a.d * b.d, true) \
    X(IDIV, int, b.i == -1 ? -a.i : a.i / b.i, b.i != 0) \
    X(LDIV, long, b.j == -1 ? -a.j : a.j / b.j, b.j != 0) \
    X(FDIV, float, a.f / b.f, true) \
    X(DDIV, double, a.d / b.d, true) \
    X(IREM, int, b.i == -1 ? 0 : a.i % b.i, b.i != 0) \
    X(LREM, long, b.j == -1 ? 0 : a.j % b.j, b.j != 0) \
    X(FREM, float, fmodf(a.f, b.f), true) \
    X(DREM, double, fmod(a.d, b.d), true) \
    X(ISHL, int, (uint32_t)a.i << (b.i & 31), true) \
    X(LSHL, long, a.bits << (b.i & 63), true) \
    X(ISHR, int, a.i >> (b.i & 31), true) \
    X(LSHR, long, a.j >> (b.i & 63), true) \
    X(IUSHR, int, (uint32_t)a.i >> (b.i & 31), true) \
    X(LUSHR, long, a.bits >> (b.i & 63), true) \
    X(IAND, int, a.i & b.i, true) \
    X(LAND, long, a.j & b.j, true) \
    X(IOR, int, a.i | b.i, true) \
    X(LOR, long, a.j | b.j, true) \
    X(IXOR, int, a.i ^ b.i, true) \
    X(LXOR, long, a.j ^ b.j, true) \
    X(LCMP, int, (a.j > b.j) - (a.j < b.j), true) \
    X(FCMPL, int, a.f > b.f ? 1 : a.f == b.f ? 0 : -1, true) \
    X(FCMPG, int, a.f < b.f ? -1 : a.f == b.f ? 0 : 1, true) \
    X(DCMPL, int, a.d > b.d ? 1 : a.d == b.d ? 0 : -1, true) \
    X(DCMPG, int, a.d < b.d ? -1 : a.d == b.d ? 0 : 1, true)
/* clang-format on */

#define COMPUTE(name, second, type, expression, condition) \
    static OP(name)                                        \
    {                                                      \
        G_GNUC_UNUSED Slot a = slots[op->a], b = second;   \
        REQUIRE(condition);                                \
        slots[op->result] = type##_slot(expression);       \
        NEXT;                                              \
    }

#define DEFINE_UNARY(NAME, type, expression) COMPUTE(op_##NAME, a, type, expression, true)
#define DEFINE_BINARY(NAME, ...)                  \
    COMPUTE(op_##NAME, slots[op->b], __VA_ARGS__) \
    COMPUTE(op_##NAME##_constant, op->value, __VA_ARGS__)

UNARY_OPS(DEFINE_UNARY)
BINARY_OPS(DEFINE_BINARY)

#define LIST_UNARY(NAME, ...) [OP_##NAME] = {op_##NAME},
#define LIST_BINARY(NAME, ...) [OP_##NAME] = {op_##NAME, op_##NAME##_constant},

const OpForms math_ops[OPCODE_COUNT] = {UNARY_OPS(LIST_UNARY) BINARY_OPS(LIST_BINARY)};

static OP(stop)
{
    return EXIT_FINISHED;
}

Slot math_evaluate(uint8_t opcode, Slot a, Slot b)
{
    Slot slots[] = {a, b};
    const Op ops[] = {{.handler = math_ops[opcode][0], .b = 1}, {.handler = stop}};
    ops->handler(ops, slots, 0, NULL);
    return slots[0];
}
