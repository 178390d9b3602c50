/* Getting values to where they are needed. */
#include "engine/jit/x86/generator.h"

static bool same_location(Location a, Location b)
{
    return a.storage == b.storage && a.index == b.index && a.storage != IN_CONSTANT;
}

static Operand operand_at(Location location, int size)
{
    switch (location.storage) {
    case IN_REGISTER:
        return reg(location.index, size);
    case IN_FLOAT_REGISTER:
        return xmm(location.index);
    case IN_SLOT:
        return at(SLOTS, location.index * (int64_t)sizeof(Slot), size);
    default:
        return global(&scratch.spills[location.index], size);
    }
}

static bool is_address(const Node *constant)
{
    return (constant->kind == 'L' || constant->kind == 'P') && constant->pointer;
}

static void load_constant(Generator *g, int number, const Node *constant)
{
    if (is_address(constant))
        assemble_address(&g->assembler, number, constant->pointer);
    else if (constant->value.bits <= UINT32_MAX)
        ASM(MOV, reg(number, 4), imm(constant->value.i));
    else
        ASM(MOV, reg(number, 8), imm(constant->number));
}

/* Memory is always written a whole slot at a time. This changes rax, but not the flags. */
static void move(Generator *g, Operand to, Location from, const Node *value)
{
    int size = size_of(value);
    if (from.storage == IN_CONSTANT) {
        if (to.type == OPERAND_MEMORY && !is_address(value) && value->number == value->value.i) {
            ASM(MOV, resized(to, 8), imm(value->number));
        } else if (to.type == OPERAND_REGISTER) {
            load_constant(g, to.base, value);
        } else {
            load_constant(g, RAX, value);
            move(g, to, in_register(RAX), value);
        }
        return;
    }
    Operand source = operand_at(from, size);
    bool from_float = source.type == OPERAND_FLOAT_REGISTER;
    if (value->is_compressed) {
        /* The bits that rotate in are zeros. */
        ASM(RORX, reg(to.type == OPERAND_REGISTER ? to.base : RAX, 8), source,
            imm(64 - COMPRESSION_SHIFT));
        if (to.type == OPERAND_MEMORY)
            ASM(MOV, resized(to, 8), reg(RAX, 8));
    } else if (to.type == OPERAND_FLOAT_REGISTER && from_float) {
        ASM(VMOVAPS, to, source);
    } else if (to.type == OPERAND_MEMORY &&
               (from_float ? size == 4 : source.type == OPERAND_MEMORY)) {
        move(g, reg(RAX, size), from, value);
        ASM(MOV, resized(to, 8), reg(RAX, 8));
    } else if (from_float || to.type == OPERAND_FLOAT_REGISTER) {
        INSTRUCTION(size == 4 ? ZYDIS_MNEMONIC_VMOVD : ZYDIS_MNEMONIC_VMOVQ, resized(to, size),
                    source);
    } else {
        size = to.type == OPERAND_MEMORY ? 8 : size;
        ASM(MOV, resized(to, size), resized(source, size));
    }
}

void move_value(Generator *g, Location to, const Node *value)
{
    if (!same_location(to, value->location))
        move(g, operand_at(to, 8), value->location, value);
}

Operand register_with(Generator *g, const Node *value, int spare)
{
    Location place = value->location;
    if (value->is_compressed ||
        (place.storage != IN_REGISTER && place.storage != IN_FLOAT_REGISTER)) {
        place = (Location){kind_is_floating(value->kind) ? IN_FLOAT_REGISTER : IN_REGISTER, spare};
        move_value(g, place, value);
    }
    return operand_at(place, size_of(value));
}

Operand operand_of(Generator *g, const Node *value, int spare)
{
    if (value->is_fused)
        return header_of(g, value, spare);
    if (value->is_compressed)
        return register_with(g, value, spare);
    if (!node_is_constant(value))
        return operand_at(value->location, size_of(value));
    bool fits = !kind_is_floating(value->kind) && !is_address(value) &&
                constant_integer(value) == value->value.i;
    return fits ? imm(value->value.i) : register_with(g, value, spare);
}

Operand result_register(const Node *node)
{
    if (node->location.storage == IN_REGISTER || node->location.storage == IN_FLOAT_REGISTER)
        return operand_at(node->location, size_of(node));
    return kind_is_floating(node->kind) ? xmm(0) : reg(RAX, size_of(node));
}

void set_result(Generator *g, const Node *node, Operand from)
{
    Location place = {from.type == OPERAND_REGISTER ? IN_REGISTER : IN_FLOAT_REGISTER, from.base};
    if (!same_location(node->location, place))
        move(g, operand_at(node->location, 8), place, node);
}

static bool is_still_read(const ParallelMove *moves, uint32_t count, Location place)
{
    for (uint32_t i = 0; i < count; i++)
        if (same_location(moves[i].from, place))
            return true;
    return false;
}

void move_all(Generator *g, ParallelMove *moves, uint32_t count)
{
    while (count > 0) {
        uint32_t before = count;
        for (uint32_t i = 0; i < count;) {
            bool is_idle = same_location(moves[i].to, moves[i].from);
            if (!is_idle && is_still_read(moves, count, moves[i].to)) {
                i++;
                continue;
            }
            if (!is_idle)
                move(g, operand_at(moves[i].to, 8), moves[i].from, moves[i].value);
            moves[i] = moves[--count];
        }
        /* Only cycles are left. Setting one value aside breaks its cycle. */
        if (count == before) {
            move(g, reg(RDI, 8), moves[0].from, moves[0].value);
            moves[0].from = in_register(RDI);
        }
    }
}

void set_helper_argument(Generator *g, int slot, const Node *value)
{
    move(g, global(&scratch.helper_arguments[slot], 8), value->location, value);
}

void set_helper_step(Generator *g, const Node *node)
{
    ASM(LEA, reg(RAX, 8), at(BUDGET, node->prepaid, 8));
    ASM(MOV, global(&scratch.budget, 8), reg(RAX, 8));
}

/* An op starts with the C stack eight bytes short of aligned. */
void call_helper(Generator *g, NativeFunction function)
{
    uint32_t busy = g->node->busy_registers, floats = busy >> NO_REGISTER;
    uint32_t kept = 1 << SLOTS | 1 << BUDGET | 1 << FRAME | (busy & 0xf << R8);
    if (__builtin_popcount(kept) % 2 == 0)
        kept |= 1 << RDI;
    for (int i = 0; i < NO_REGISTER; i++) {
        if (kept >> i & 1)
            ASM(PUSH, reg(i, 8));
        if (floats >> i & 1)
            ASM(VMOVQ, global(&scratch.float_registers[i], 8), xmm(i));
    }
    ASM(MOV, reg(RDI, 4), imm((intptr_t)scratch.helper_arguments));
    ASM(MOV, reg(RAX, 4), imm((intptr_t)function));
    ASM(CALL, reg(RAX, 8));
    for (int i = NO_REGISTER; i-- > 0;) {
        if (kept >> i & 1)
            ASM(POP, reg(i, 8));
        if (floats >> i & 1)
            ASM(VMOVQ, xmm(i), global(&scratch.float_registers[i], 8));
    }
}
