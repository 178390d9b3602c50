/* A piece of code as a whole: its nodes, its safepoints and its exits. */
#include "engine/jit/x86/generator.h"

#include "engine/jit/registers.h"

int choose_registers(Graph *graph)
{
    /* The first six outlive a helper without being saved. */
    static const uint8_t integers[] = {RBX, RBP, R12, R13, R14, R15, R8, R9, R10, R11};
    static const uint8_t floats[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return allocate_registers(graph, (RegisterClass){integers, G_N_ELEMENTS(integers)},
                              (RegisterClass){floats, G_N_ELEMENTS(floats)});
}

void note_origin(Generator *g, const Node *node)
{
    if (!g->code->origins)
        return;
    CodeOrigin origin = {.offset = g->assembler.bytes->len};
    if (node) {
        origin.pc = node->pc;
        origin.scope = node->scope;
        origin.is_bookkeeping = node->operation == IR_SAFEPOINT || node->operation == IR_RETURN ||
                                node->operation == IR_LEAVE;
    }
    GArray *origins = g->code->origins;
    const CodeOrigin *last =
        origins->len ? &g_array_index(origins, CodeOrigin, origins->len - 1) : NULL;
    if (!last || last->scope != origin.scope || last->pc != origin.pc ||
        last->is_bookkeeping != origin.is_bookkeeping)
        g_array_append_val(origins, origin);
}

static void add_exit_value(MachineCode *code, const StateEntry *entry)
{
    const Node *node = entry->node;
    ExitValue value = {{IN_CONSTANT, 0}, .slot = entry->slot};
    ExitDetail detail = {.site = entry->site, .field = entry->field, .depth = entry->depth};
    if (node && node->is_fused) {
        /* It is the answer of a type test, which has just made a guard fail. */
        detail.constant = int_slot(node->next->condition == IF_EQUAL);
    } else if (node && node_is_constant(node)) {
        detail.constant = node->value;
    } else if (node) {
        value = (ExitValue){node->location, entry->slot, node->kind,
                            .is_compressed = node->is_compressed};
    }
    value.has_detail = detail.site || detail.constant.bits > UINT16_MAX;
    if (value.has_detail)
        g_array_append_val(code->exit_details, detail);
    else if (value.location.storage == IN_CONSTANT)
        value.location.index = detail.constant.bits;
    g_array_append_val(code->exit_values, value);
}

CodeLabel exit_for(Generator *g, const Node *node)
{
    const Node *last = g->last_exit_node;
    if (!last || last->state != node->state || last->prepaid != node->prepaid ||
        last->reason != node->reason) {
        const State *state = node->state;
        ExitPoint exit = {state->scope,
                          state->pc,
                          node->reason,
                          node->prepaid,
                          g->code->exit_values->len,
                          state->count,
                          g->code->exit_details->len};
        g_array_append_val(g->code->exits, exit);
        for (uint32_t i = 0; i < state->count; i++)
            add_exit_value(g->code, &state->entries[i]);
        CodeLabel label = label_new(&g->assembler);
        g_array_append_val(g->exit_labels, label);
        g->last_exit_node = node;
    }
    return g_array_index(g->exit_labels, CodeLabel, g->exit_labels->len - 1);
}

Stub stub_new(Generator *g, Stub stub)
{
    stub.start = label_new(&g->assembler);
    stub.resume = label_new(&g->assembler);
    g_array_append_val(g->stubs, stub);
    return stub;
}

void stub_if(Generator *g, ZydisMnemonic jump, Stub stub)
{
    stub = stub_new(g, stub);
    assemble_jump(&g->assembler, jump, stub.start);
    label_place(&g->assembler, stub.resume);
}

/* The first one also sees to it that every inlined frame would fit on the stack. */
static void safepoint(Generator *g, const Node *node)
{
    if (node->prepaid) {
        ASM(SUB, reg(BUDGET, 8), imm(node->prepaid));
        JUMP(JL, exit_for(g, node));
    }
    if (node != g->job->graph->entry->first)
        return;
    ASM(MOV, MEMBER(FRAME, Frame, is_compiled), imm(true));
    ASM(LEA, reg(RAX, 8), at(SLOTS, g->job->graph->stack_bytes, 8));
    ASM(CMP, reg(RAX, 8), reg(FRAME, 8));
    JUMP(JNBE, exit_for(g, node));
}

void generate_node(Generator *g, const Node *node)
{
    g->node = node;
    switch (node->operation) {
    case IR_PHI:
        break;
    case IR_SLOT: {
        Node home = {.operation = IR_SLOT, .kind = node->kind, .location = {IN_SLOT, node->number}};
        move_value(g, node->location, &home);
        break;
    }
    case IR_ADD ... IR_BITS:
        generate_arithmetic(g, node);
        break;
    case IR_VIRTUAL:
    case IR_INTERFACE:
    case IR_CHECK_CALL:
    case IR_CALL:
    case IR_RETURN:
    case IR_HELPER:
    case IR_SKIP:
        generate_call_operation(g, node);
        break;
    case IR_SAFEPOINT:
        safepoint(g, node);
        break;
    case IR_GUARD:
        generate_test(g, node, node->condition ^ 1, exit_for(g, node));
        break;
    case IR_LEAVE:
        JUMP(JMP, exit_for(g, node));
        break;
    default:
        generate_object_operation(g, node);
    }
}

static void generate_exits(Generator *g)
{
    CodeLabel common = label_new(&g->assembler);
    note_origin(g, NULL);
    for (guint i = 0; i < g->stubs->len; i++) {
        const Stub *stub = &g_array_index(g->stubs, Stub, i);
        label_place(&g->assembler, stub->start);
        g->node = stub->node;
        stub->emit(g, stub);
    }
    for (guint i = 0; i < g->exit_labels->len; i++) {
        label_place(&g->assembler, g_array_index(g->exit_labels, CodeLabel, i));
        ASM(MOV, reg(RDI, 4), imm(i));
        JUMP(JMP, common);
    }
    label_place(&g->assembler, common);
    ASM(MOV, global(&scratch.exit, 8), reg(RDI, 8));
    for (int i = 0; i < NO_REGISTER; i++) {
        if (g->used_registers >> i & 1)
            ASM(MOV, global(&scratch.registers[i], 8), reg(i, 8));
        if (g->used_float_registers >> i & 1)
            ASM(VMOVQ, global(&scratch.float_registers[i], 8), xmm(i));
    }
    assemble_address(&g->assembler, RDI, g->code);
    assemble_address(&g->assembler, RAX, (void *)op_leave_machine_code);
    ASM(JMP, reg(RAX, 8));
}

void generate_code(Job *job)
{
    MachineCode *code = job->code;
    if (job->purpose != FOR_ENTRY_POINT)
        code->origins = g_array_new(false, false, sizeof(CodeOrigin));
    code->exits = g_array_new(false, false, sizeof(ExitPoint));
    code->exit_values = g_array_sized_new(false, false, sizeof(ExitValue), 1);
    code->exit_details = g_array_sized_new(false, false, sizeof(ExitDetail), 1);
    g_autoptr(GArray) stubs = g_array_new(false, false, sizeof(Stub));
    g_autoptr(GArray) exit_labels = g_array_new(false, false, sizeof(CodeLabel));
    Generator g = {assembler_new(job->is_in_background), job, code, .stubs = stubs,
                   .exit_labels = exit_labels};

    plan_frames(&g);
    FOR_EACH_BASIC_BLOCK(block, job->graph) {
        FOR_EACH_NODE(node, block) {
            if (node->location.storage == IN_REGISTER)
                g.used_registers |= 1U << node->location.index;
            if (node->location.storage == IN_FLOAT_REGISTER)
                g.used_float_registers |= 1U << node->location.index;
        }
    }
    generate_blocks(&g);
    generate_exits(&g);
    code->bytes = assembler_finish(&g.assembler);
}
