/* Machine code for references in the heap: what model/heap_slot.h and heap/barriers.h do in C. Only
 * the barriers that the collector asks for are emitted. */
#include "engine/heap/barriers.h"
#include "engine/jit/x86/generator.h"

#define M(name) ZYDIS_MNEMONIC_##name

/* Adds or subtracts the base, unless the register holds null. */
static void apply_base(Generator *g, ZydisMnemonic operation, Operand value)
{
    CodeLabel done = label_new(&g->assembler);
    ASM(TEST, value, value);
    JUMP(JZ, done);
    INSTRUCTION(operation, value, global(&reference_encoding.base, 8));
    label_place(&g->assembler, done);
}

/* As heap_load() does it. */
void load_reference(Generator *g, const Node *node)
{
    Operand cell = cell_of(g, node, 0), result = result_register(node);
    ASM(MOV, resized(result, cell.size), cell);
    if (references_are_compressed())
        ASM(SHL, result, imm(COMPRESSION_SHIFT));
    if (reference_encoding.mode == ENCODING_HEAP_BASED)
        apply_base(g, M(ADD), result);
    set_result(g, node, result);
}

static Slot keep_snapshot(Slot *args)
{
    heap_snapshot_overwrite((const HeapSlot *)args[0].ref);
    return NO_VALUE;
}

static void report_overwritten(Generator *g, const Stub *stub)
{
    ASM(LEA, reg(RAX, 8), resized(cell_of(g, stub->node, 1), 8));
    ASM(MOV, global(scratch.helper_arguments, 8), reg(RAX, 8));
    call_helper(g, keep_snapshot);
    JUMP(JMP, stub->resume);
}

static void dirty_card(Generator *g, Operand cell)
{
    ASM(LEA, reg(RAX, 8), resized(cell, 8));
    ASM(SHR, reg(RAX, 8), imm(CARD_SHIFT));
    ASM(ADD, reg(RAX, 8), global(&barriers.cards, 8));
    ASM(MOV, at(RAX, 0, 1), imm(1));
}

/* The bits that heap_slot_set() would write. It may use rax. */
static Operand encode(Generator *g, const Node *value)
{
    if (node_is_constant(value) && !value->pointer)
        return imm(0);
    if (reference_encoding.mode == ENCODING_HEAP_BASED) {
        move_value(g, in_register(RAX), value);
        apply_base(g, M(SUB), reg(RAX, 8));
        ASM(SHR, reg(RAX, 8), imm(COMPRESSION_SHIFT));
        return reg(RAX, 4);
    }
    Operand address = register_with(g, value, RAX);
    if (!references_are_compressed())
        return address;
    /* The bits that rotate out are zeros, so this is a shift into another register. */
    ASM(RORX, reg(RAX, 8), address, imm(COMPRESSION_SHIFT));
    return reg(RAX, 4);
}

/* As heap_store() does it. */
void store_reference(Generator *g, const Node *node)
{
    if (barriers.kinds & BARRIER_SNAPSHOT) {
        ASM(CMP, global(&barriers.keeps_snapshot, 1), imm(0));
        stub_if(g, M(JNZ), (Stub){.emit = report_overwritten, .node = node});
    }
    Operand cell = cell_of(g, node, 1);
    ASM(MOV, cell, encode(g, node->inputs[0]));
    dirty_card(g, cell);
}
