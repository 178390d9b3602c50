/* Machine code for calls and returns. They do what the interpreter's ops do, so either tier can
 * call or return to the other. */
#include "engine/classfile/descriptor.h"
#include "engine/interpreter/invoke.h"
#include "engine/jit/x86/generator.h"

static void find_virtual(Generator *g, const Node *node)
{
    int class_id = register_with(g, node->inputs[0], RAX).base;
    ASM(MOV, reg(RAX, 8), indexed(NO_REGISTER, class_id, 8, (intptr_t)class_table, 8));
    ASM(MOV, reg(RAX, 8), MEMBER(RAX, Class, vtable));
    ASM(MOV, result_register(node), at(RAX, node->number * (int64_t)sizeof(Method *), 8));
    set_result(g, node, result_register(node));
}

static Slot select_method(Slot *args)
{
    return (Slot){.bits = (uintptr_t)selection_make(args[0].bits)};
}

static void select_anew(Generator *g, const Stub *stub)
{
    ASM(MOV, global(scratch.helper_arguments, 8), reg(RDI, 8));
    call_helper(g, select_method);
    JUMP(JMP, stub->resume);
}

/* As op_call_interface() does it, with the key in rdi. */
static void find_interface(Generator *g, const Node *node)
{
    int class_id = register_with(g, node->inputs[0], RAX).base;
    ASM(MOV, reg(RDI, 8), imm(node->number));
    ASM(OR, reg(RDI, 8), reg(class_id, 8));
    ASM(LEA, reg(RAX, 4), at(class_id, selection_index(node->number), 8));
    ASM(AND, reg(RAX, 4), imm(G_N_ELEMENTS(selections) - 1));
    ASM(SHL, reg(RAX, 4), imm(__builtin_ctz(sizeof(Selection))));
    ASM(CMP, at(RAX, (intptr_t)&selections->key, 8), reg(RDI, 8));
    ASM(MOV, reg(RAX, 8), at(RAX, (intptr_t)&selections->method, 8));
    stub_if(g, ZYDIS_MNEMONIC_JNZ, (Stub){.emit = select_anew, .node = node});
    set_result(g, node, reg(RAX, 8));
}

/* As frame_fits() does it. An abstract method is left to the interpreter too. */
static void check_call(Generator *g, const Node *node)
{
    int method = register_with(g, node->inputs[0], RAX).base;
    ASM(TEST, MEMBER(method, Method, access), imm(ACC_ABSTRACT));
    JUMP(JNZ, exit_for(g, node));
    ASM(MOV, reg(RAX, 4), MEMBER(method, Method, frame_slots));
    int64_t rest = node->number * sizeof(Slot) + (node->scope->depth + 1) * sizeof(Frame);
    ASM(LEA, reg(RAX, 8), indexed(SLOTS, RAX, sizeof(Slot), rest, 8));
    ASM(CMP, reg(RAX, 8), reg(FRAME, 8));
    JUMP(JNBE, exit_for(g, node));
}

static void write_slots(Generator *g, const State *state)
{
    ParallelMove *moves = GRAPH_NEW(g->job->graph, ParallelMove, state->count + 1);
    for (uint32_t i = 0; i < state->count; i++) {
        const StateEntry *entry = &state->entries[i];
        moves[i] = (ParallelMove){{IN_SLOT, entry->slot}, entry->node->location, entry->node};
    }
    move_all(g, moves, state->count);
}

/* While the JIT is on, no method's entry_steps are to be paid by its caller. */
static void call(Generator *g, const Node *node)
{
    const Scope *scope = node->state->scope;
    write_slots(g, node->state);
    Op *ops = write_frames(g, node);
    ASM(SUB, reg(FRAME, 8), imm((scope->depth + 1) * (int64_t)sizeof(Frame)));
    ASM(ADD, reg(SLOTS, 8), imm(node->number * (int64_t)sizeof(Slot)));
    ASM(MOV, MEMBER(FRAME, Frame, slots), reg(SLOTS, 8));
    Operand method = register_with(g, node->inputs[0], RAX);
    ASM(MOV, MEMBER(FRAME, Frame, method), method);
    ASM(CALL, MEMBER(method.base, Method, call_address));

    ops[1] = (Op){.jump = (int32_t)g->assembler.bytes->len};
    ASM(ADD, reg(FRAME, 8), imm((scope->depth + 1) * (int64_t)sizeof(Frame)));
    ASM(SUB, reg(SLOTS, 8), imm(node->number * (int64_t)sizeof(Slot)));
}

static void return_to_interpreter(Generator *g, const Stub *stub)
{
    ASM(MOV, reg(RAX, 4), imm((intptr_t)op_resume_caller));
    ASM(JMP, reg(RAX, 8));
}

static void return_to_caller(Generator *g, const Node *node)
{
    if (node->input_count)
        move_value(g, (Location){IN_SLOT, 0}, node->inputs[0]);
    ASM(MOV, reg(RDI, 8), at(FRAME, sizeof(Frame) + offsetof(Frame, op), 8));
    ASM(CMP, at(RDI, sizeof(Op) + offsetof(Op, handler), 8),
        imm((intptr_t)op_return_to_machine_code));
    stub_if(g, ZYDIS_MNEMONIC_JNZ, (Stub){.emit = return_to_interpreter, .node = node});
    ASM(PUSH, at(RDI, sizeof(Op) + offsetof(Op, pointer), 8));
    ASM(RET, {0});
}

static int set_helper_arguments(Generator *g, const Node *node)
{
    int slot = 0;
    for (uint32_t i = 0; i < node->input_count; slot += kind_slots(node->inputs[i++]->kind))
        set_helper_argument(g, slot, node->inputs[i]);
    return slot;
}

static void run_helper(Generator *g, const Node *node)
{
    set_helper_arguments(g, node);
    if (node->needs_step)
        set_helper_step(g, node);
    call_helper(g, (NativeFunction)node->pointer);
    if (node->kind == 'I')
        ASM(MOV, reg(RAX, 4), reg(RAX, 4));
}

static void access_by_helper(Generator *g, const Stub *stub)
{
    run_helper(g, stub->node);
    JUMP(JMP, stub->failure);
}

/* Unsafe's get or put, of (unsafe, object, offset, perhaps a value). The mark word and statics,
 * whose offsets lie beyond any object, are left to its C function. */
static void access_unsafely(Generator *g, const Node *node)
{
    CodeLabel done = label_new(&g->assembler);
    move_value(g, in_register(RDI), node->inputs[2]);
    ASM(LEA, reg(RAX, 8), at(RDI, -(int64_t)sizeof(MarkWord), 8));
    ASM(SHR, reg(RAX, 8), imm(32));
    stub_if(g, ZYDIS_MNEMONIC_JNZ, (Stub){.emit = access_by_helper, .node = node, .failure = done});
    ASM(ADD, reg(RDI, 8), register_with(g, node->inputs[1], RAX));
    Operand cell = at(RDI, 0, stored_size(node->cell));
    if (node->kind)
        load_integer(g, node, reg(RAX, 8), cell);
    else
        ASM(MOV, cell, resized(register_with(g, node->inputs[3], RAX), cell.size));
    if (node->kind == 'L')
        decode_reference(g, reg(RAX, 8));
    label_place(&g->assembler, done);
}

static void helper(Generator *g, const Node *node)
{
    if (node->cell)
        access_unsafely(g, node);
    else
        run_helper(g, node);
    if (node->kind)
        set_result(g, node, reg(RAX, 8));
}

/* (from, to, stride), each in two slots; then the budget, and the steps of a round. */
static Slot count_rounds(Slot *args)
{
    uint64_t distance = args[0].j < args[2].j ? args[2].bits - args[0].bits : 0;
    return (Slot){.bits = MIN(distance / args[4].bits, args[6].bits / args[7].bits)};
}

static void skip_rounds(Generator *g, const Node *node)
{
    int slot = set_helper_arguments(g, node);
    ASM(MOV, global(&scratch.helper_arguments[slot], 8), reg(BUDGET, 8));
    ASM(MOV, global(&scratch.helper_arguments[slot + 1], 8), imm(node->number));
    call_helper(g, count_rounds);
    ASM(IMUL, reg(RDI, 8), reg(RAX, 8), imm(node->number));
    ASM(SUB, reg(BUDGET, 8), reg(RDI, 8));
    set_result(g, node, reg(RAX, 8));
}

void generate_call_operation(Generator *g, const Node *node)
{
    static void (*const generators[])(Generator * g, const Node *node) = {
        [IR_VIRTUAL] = find_virtual,    [IR_INTERFACE] = find_interface,
        [IR_CHECK_CALL] = check_call,   [IR_CALL] = call,
        [IR_RETURN] = return_to_caller, [IR_HELPER] = helper,
        [IR_SKIP] = skip_rounds,
    };
    generators[node->operation](g, node);
}
