/* Machine code for arithmetic, conversions and comparisons. */
#include "engine/jit/x86/generator.h"

#define M(name) ZYDIS_MNEMONIC_##name
/* The instruction for this kind of floating-point number. */
#define FLOATING(name, kind) ((kind) == 'F' ? M(name##SS) : M(name##SD))

static bool is_in(const Node *value, Operand place)
{
    return value->location.storage == IN_REGISTER && value->location.index == place.base;
}

/* Not an immediate. */
static Operand place_of(Generator *g, const Node *value, int spare)
{
    return node_is_constant(value) ? register_with(g, value, spare) : operand_of(g, value, spare);
}

static void integer_binary(Generator *g, const Node *node)
{
    static const ZydisMnemonic mnemonics[] = {
        [IR_ADD] = M(ADD), [IR_SUB] = M(SUB), [IR_MUL] = M(IMUL),
        [IR_AND] = M(AND), [IR_OR] = M(OR),   [IR_XOR] = M(XOR)};
    Operand result = result_register(node);
    bool swaps = node_has(node, COMMUTES) && is_in(node->inputs[1], result);
    const Node *a = node->inputs[swaps], *b = node->inputs[!swaps];
    if (is_in(b, result) && !is_in(a, result))
        result = reg(RAX, result.size);
    Operand second = operand_of(g, b, RDI);
    if (node->operation == IR_MUL && second.type == OPERAND_IMMEDIATE) {
        ASM(IMUL, result, place_of(g, a, RAX), second);
    } else if (node->operation == IR_ADD && a->location.storage == IN_REGISTER &&
               !is_in(a, result) && second.type != OPERAND_MEMORY) {
        ASM(LEA, result,
            second.type == OPERAND_IMMEDIATE ? at(a->location.index, second.value, 8)
                                             : indexed(a->location.index, second.base, 1, 0, 8));
    } else {
        move_value(g, in_register(result.base), a);
        INSTRUCTION(mnemonics[node->operation], result, second);
    }
    set_result(g, node, result);
}

static void shift(Generator *g, const Node *node)
{
    static const ZydisMnemonic by_constant[] = {M(SHL), M(SAR), M(SHR)};
    static const ZydisMnemonic by_register[] = {M(SHLX), M(SARX), M(SHRX)};
    Operand result = result_register(node);
    const Node *count = node->inputs[1];
    if (node_is_constant(count)) {
        move_value(g, in_register(result.base), node->inputs[0]);
        INSTRUCTION(by_constant[node->operation - IR_SHL], result,
                    imm(count->value.i & (8 * result.size - 1)));
    } else {
        Operand amount = resized(register_with(g, count, RDI), result.size);
        INSTRUCTION(by_register[node->operation - IR_SHL], result,
                    place_of(g, node->inputs[0], RAX), amount);
    }
    set_result(g, node, result);
}

/* These instructions use rdx, so the budget steps aside. The processor traps on MIN / -1. */
static void divide_or_multiply_wide(Generator *g, const Node *node)
{
    int size = size_of(node);
    Operand saved = global(&scratch.registers[BUDGET], 8),
            second = place_of(g, node->inputs[1], RDI);
    CodeLabel plain = label_new(&g->assembler), done = label_new(&g->assembler);
    move_value(g, in_register(RAX), node->inputs[0]);
    ASM(MOV, saved, reg(BUDGET, 8));
    if (node->operation == IR_MUL_HIGH) {
        ASM(IMUL, second);
    } else {
        ASM(CMP, second, imm(-1));
        JUMP(JNZ, plain);
        ASM(NEG, reg(RAX, size));
        ASM(XOR, reg(RDX, 4), reg(RDX, 4));
        JUMP(JMP, done);
        label_place(&g->assembler, plain);
        INSTRUCTION(size == 4 ? M(CDQ) : M(CQO), {0});
        ASM(IDIV, second);
        label_place(&g->assembler, done);
    }
    set_result(g, node, reg(node->operation == IR_DIV ? RAX : RDX, size));
    ASM(MOV, reg(BUDGET, 8), saved);
}

static void floating(Generator *g, const Node *node)
{
    char kind = node->kind;
    Operand result = result_register(node), a = register_with(g, node->inputs[0], 0);
    if (node->operation == IR_SQRT) {
        ASM(VSQRTSD, result, a, a);
    } else if (node->operation == IR_ROUND) {
        ASM(VROUNDPD, result, a, imm(node->number));
    } else if (node->operation == IR_NEG) {
        ASM(VPCMPEQD, xmm(1), xmm(1), xmm(1));
        INSTRUCTION(kind == 'F' ? M(VPSLLD) : M(VPSLLQ), xmm(1), xmm(1),
                    imm(8 * size_of(node) - 1));
        ASM(VXORPS, result, a, xmm(1));
    } else {
        const ZydisMnemonic mnemonics[] = {FLOATING(VADD, kind), FLOATING(VSUB, kind),
                                           FLOATING(VMUL, kind), FLOATING(VDIV, kind)};
        INSTRUCTION(mnemonics[node->operation - IR_ADD], result, a,
                    operand_of(g, node->inputs[1], 1));
    }
    set_result(g, node, result);
}

static Slot convert_carefully(Slot *args)
{
    return math_evaluate(args[1].i, args[0], NO_VALUE);
}

static void convert_out_of_range(Generator *g, const Stub *stub)
{
    set_helper_argument(g, 0, stub->node->inputs[0]);
    ASM(MOV, global(&scratch.helper_arguments[1], 8), imm(stub->node->number));
    call_helper(g, convert_carefully);
    JUMP(JMP, stub->resume);
}

static void convert(Generator *g, const Node *node)
{
    const Node *input = node->inputs[0];
    bool from_floating = kind_is_floating(input->kind);
    Operand result = result_register(node), from = place_of(g, input, from_floating ? 1 : RAX);
    if (from_floating && kind_is_floating(node->kind)) {
        from = register_with(g, input, 1);
        INSTRUCTION(node->kind == 'F' ? M(VCVTSD2SS) : M(VCVTSS2SD), result, from, from);
    } else if (kind_is_floating(node->kind)) {
        ASM(VXORPS, xmm(1), xmm(1), xmm(1));
        INSTRUCTION(FLOATING(VCVTSI2, node->kind), result, xmm(1), from);
    } else if (from_floating) {
        /* The processor gives the least integer for whatever does not fit. */
        result = reg(RAX, size_of(node));
        INSTRUCTION(input->kind == 'F' ? M(VCVTTSS2SI) : M(VCVTTSD2SI), result, from);
        ASM(CMP, result, imm(1));
        stub_if(g, M(JO), (Stub){.emit = convert_out_of_range, .node = node});
    } else if (node->number == OP_I2L) {
        ASM(MOVSXD, result, from);
    } else if (node->number == OP_L2I) {
        ASM(MOV, result, resized(from, 4));
    } else {
        INSTRUCTION(node->number == OP_I2C ? M(MOVZX) : M(MOVSX), result,
                    resized(from, node->number == OP_I2B ? 1 : 2));
    }
    set_result(g, node, result);
}

/* NaN sets the flags as "below" does. To have it count as greater, exchange the inputs. */
static void compare_floating(Generator *g, const Node *node, bool exchanges)
{
    Operand a = register_with(g, node->inputs[exchanges], 0);
    INSTRUCTION(FLOATING(VUCOMI, node->inputs[0]->kind), a,
                operand_of(g, node->inputs[!exchanges], 1));
}

void compare_integers(Generator *g, const Node *node)
{
    const Node *first = node->inputs[0];
    Operand b = operand_of(g, node->inputs[1], RDI);
    Operand a = first->is_compressed && node_is_null(node->inputs[1])
                    ? reg(first->location.index, 4)
                : b.type == OPERAND_MEMORY ? register_with(g, first, RAX)
                                           : place_of(g, first, RAX);
    if (a.type == OPERAND_REGISTER && b.type == OPERAND_IMMEDIATE && b.value == 0)
        ASM(TEST, a, a);
    else
        ASM(CMP, a, b);
}

static void compare_three_ways(Generator *g, const Node *node)
{
    bool is_long = node->number == OP_LCMP;
    bool exchanges = node->number == OP_FCMPG || node->number == OP_DCMPG;
    if (is_long)
        compare_integers(g, node);
    else
        compare_floating(g, node, exchanges);
    INSTRUCTION(is_long ? M(SETNLE) : M(SETNBE), reg(exchanges ? RDI : RAX, 1));
    INSTRUCTION(is_long ? M(SETL) : M(SETB), reg(exchanges ? RAX : RDI, 1));
    ASM(SUB, reg(RAX, 1), reg(RDI, 1));
    ASM(MOVSX, result_register(node), reg(RAX, 1));
    set_result(g, node, result_register(node));
}

void generate_test(Generator *g, const Node *node, ConditionCode condition, CodeLabel target)
{
    static const ZydisMnemonic with_sign[] = {M(JZ),   M(JNZ), M(JL), M(JNL),
                                              M(JNLE), M(JLE), M(JB), M(JNB)};
    static const ZydisMnemonic without_sign[] = {M(JZ), M(JNZ), M(JB), M(JNB), M(JNBE), M(JBE)};
    const Node *first = node->inputs[0];
    if (first->is_fused && first->operation == IR_INSTANCE_OF) {
        jump_on_type(g, first, condition == IF_NOT_EQUAL, target);
    } else if (kind_is_floating(first->kind)) {
        compare_floating(g, node, node->number);
        assemble_jump(&g->assembler,
                      without_sign[node->number ? condition_mirrored(condition) : condition],
                      target);
    } else {
        compare_integers(g, node);
        assemble_jump(&g->assembler, with_sign[condition], target);
    }
}

void generate_arithmetic(Generator *g, const Node *node)
{
    if (node->operation == IR_BITS) {
        move_value(g, node->location, node->inputs[0]);
    } else if (node->operation == IR_CONVERT) {
        convert(g, node);
    } else if (node->operation == IR_COMPARE) {
        compare_three_ways(g, node);
    } else if (kind_is_floating(node->kind)) {
        floating(g, node);
    } else if (node->operation == IR_NEG) {
        move_value(g, in_register(result_register(node).base), node->inputs[0]);
        ASM(NEG, result_register(node));
        set_result(g, node, result_register(node));
    } else if (node->operation >= IR_SHL && node->operation <= IR_USHR) {
        shift(g, node);
    } else if (node->operation == IR_DIV || node->operation == IR_REM ||
               node->operation == IR_MUL_HIGH) {
        divide_or_multiply_wide(g, node);
    } else {
        integer_binary(g, node);
    }
}
