/* Machine code for references in the heap: what model/heap_slot.h and heap/barriers.h do in C. Only
 * the barriers that the collector asks for are emitted. */
#include "engine/heap/barriers.h"
#include "engine/heap/space.h"
#include "engine/jit/x86/generator.h"
#include "engine/model/event.h"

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

Operand object_of(Generator *g, const Node *value, int spare)
{
    return value->is_compressed
               ? indexed(NO_REGISTER, value->location.index, 1 << COMPRESSION_SHIFT, 0, 8)
               : at(register_with(g, value, spare).base, 0, 8);
}

Operand object_unless_null(Generator *g, const Node *value, int spare, CodeLabel if_null)
{
    Operand object = object_of(g, value, spare);
    Operand bits = value->is_compressed ? reg(object.index, 4) : reg(object.base, 8);
    ASM(TEST, bits, bits);
    JUMP(JZ, if_null);
    return object;
}

void decode_reference(Generator *g, Operand bits)
{
    if (references_are_compressed())
        ASM(SHL, bits, imm(COMPRESSION_SHIFT));
    if (reference_encoding.mode == ENCODING_HEAP_BASED)
        apply_base(g, M(ADD), bits);
}

/* As heap_load() does it. */
void load_reference(Generator *g, const Node *node)
{
    Operand cell = cell_of(g, node, 0), result = result_register(node);
    ASM(MOV, resized(result, cell.size), cell);
    if (!node->is_compressed)
        decode_reference(g, result);
    set_result(g, node, result);
}

/* These return the healed bits, or 0 to have the interpreter do it. */

static Slot heal_for_call(Slot *args)
{
    const HeapSlot *cell = (const HeapSlot *)args[0].ref;
    load_barrier_heal(cell);
    return (Slot){.bits = heap_slot_bits(cell)};
}

/* Nobody hears of this event, but the later ones of its step are numbered after it. */
static Slot heal_for_bytecode(Slot *args)
{
    if (events.wanted & event_bit(EVENT_GC_BARRIER))
        return NO_VALUE;
    events.step = machine_code_step();
    events.count = 1;
    return heal_for_call(args);
}

static void heal(Generator *g, const Stub *stub)
{
    const Node *node = stub->node;
    uint8_t opcode = node->state->scope->method->info->code[node->state->pc];
    ASM(LEA, reg(RAX, 8), resized(cell_of(g, node, 0), 8));
    ASM(MOV, global(&scratch.helper_arguments[0], 8), reg(RAX, 8));
    set_helper_step(g, node);
    bool is_call = opcode >= OP_INVOKEVIRTUAL && opcode <= OP_INVOKEDYNAMIC;
    call_helper(g, is_call ? heal_for_call : heal_for_bytecode);
    ASM(TEST, reg(RAX, 8), reg(RAX, 8));
    JUMP(JNZ, stub->resume);
    JUMP(JMP, stub->failure);
}

void load_coloured_reference(Generator *g, const Node *node)
{
    static const uintptr_t address_bits = ~ALL_COLOURS;
    Operand rax = reg(RAX, 8);
    ASM(MOV, rax, cell_of(g, node, 0));
    ASM(TEST, global(&colours.bad, 8), rax);
    stub_if(g, M(JNZ), (Stub){.emit = heal, .node = node, .failure = exit_for(g, node)});
    ASM(AND, rax, global(&address_bits, 8));
    set_result(g, node, rax);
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
    if (node_is_null(value))
        return imm(0);
    if (value->is_compressed)
        return reg(value->location.index, 4);
    if (reference_encoding.mode == ENCODING_HEAP_BASED) {
        move_value(g, in_register(RAX), value);
        apply_base(g, M(SUB), reg(RAX, 8));
        ASM(SHR, reg(RAX, 8), imm(COMPRESSION_SHIFT));
        return reg(RAX, 4);
    }
    if (references_are_coloured()) {
        CodeLabel done = label_new(&g->assembler);
        move_value(g, in_register(RAX), value);
        ASM(CMP, reg(RAX, 8), global(&colours.first_coloured, 8));
        JUMP(JB, done);
        ASM(OR, reg(RAX, 8), global(&colours.good, 8));
        label_place(&g->assembler, done);
        return reg(RAX, 8);
    }
    Operand address = register_with(g, value, RAX);
    if (!references_are_compressed())
        return address;
    /* The bits that rotate out are zeros, so this is a shift into another register. */
    ASM(RORX, reg(RAX, 8), address, imm(COMPRESSION_SHIFT));
    return reg(RAX, 4);
}

/* Machine code allocates only where there was room to spare, and the program's own objects then lie
 * in a space whose cards nobody reads. A region, though, may get such cards later. */
bool needs_card(const Node *store)
{
    const Node *object = store->inputs[1];
    return store->cell == 'L' && (object->operation != IR_NEW ||
                                  !object->scope->method->owner->is_user || memory.region_shift);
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
    if (needs_card(node))
        dirty_card(g, cell);
}
