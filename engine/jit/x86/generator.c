/* The order of the code, its branches, its safepoints and its exits. A block's label is its id. */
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

static void note_origin(Generator *g, const Node *node)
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
    g_array_append_val(g->code->origins, origin);
}

static ExitValue exit_value_of(const StateEntry *entry)
{
    ExitValue value = {
        .slot = entry->slot, .depth = entry->depth, .site = entry->site, .field = entry->field};
    if (entry->node && entry->node->is_fused) {
        /* It is the answer of a type test, which has just made a guard fail. */
        value.constant = int_slot(entry->node->next->condition == IF_EQUAL);
    } else if (entry->node) {
        value.location = entry->node->location;
        value.is_compressed = entry->node->is_compressed;
        value.kind = entry->node->kind;
        value.constant = entry->node->value;
    }
    return value;
}

CodeLabel exit_for(Generator *g, const Node *node)
{
    const Node *last = g->last_exit_node;
    if (!last || last->state != node->state || last->prepaid != node->prepaid ||
        last->reason != node->reason) {
        const State *state = node->state;
        ExitPoint exit = {
            state->scope, state->pc, node->reason, node->prepaid, g->code->exit_values->len,
            state->count};
        g_array_append_val(g->code->exits, exit);
        for (uint32_t i = 0; i < state->count; i++) {
            ExitValue value = exit_value_of(&state->entries[i]);
            g_array_append_val(g->code->exit_values, value);
        }
        CodeLabel label = label_new(&g->assembler);
        g_array_append_val(g->exit_labels, label);
        g->last_exit_node = node;
    }
    return g_array_index(g->exit_labels, CodeLabel, g->exit_labels->len - 1);
}

void stub_if(Generator *g, ZydisMnemonic jump, Stub stub)
{
    stub.start = label_new(&g->assembler);
    stub.resume = label_new(&g->assembler);
    assemble_jump(&g->assembler, jump, stub.start);
    label_place(&g->assembler, stub.resume);
    g_array_append_val(g->stubs, stub);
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

static int32_t refund_on_entering(const BasicBlock *block)
{
    return block->predecessor_count == 1 ? block->predecessors[0]->last->prepaid - block->prepaid
                                         : 0;
}

/* `moves` may be NULL, only to count them. */
static uint32_t list_phi_moves(const BasicBlock *block, ParallelMove *moves)
{
    uint32_t count = 0;
    const BasicBlock *next = block->successors[0];
    FOR_EACH_PHI(phi, next) {
        const Node *input = phi->inputs[block_predecessor_index(next, block)];
        if (input->location.storage == phi->location.storage &&
            input->location.index == phi->location.index)
            continue;
        if (moves)
            moves[count] = (ParallelMove){phi->location, input->location, input};
        count++;
    }
    return count;
}

/* Such a block gets no code; its `data` says so. */
static bool only_jumps(const BasicBlock *block)
{
    return block->first->operation == IR_GOTO && !refund_on_entering(block) &&
           !list_phi_moves(block, NULL);
}

const BasicBlock *block_destination(const BasicBlock *block)
{
    while (block->data)
        block = block->successors[0];
    return block;
}

static void jump_unless_next(Generator *g, const BasicBlock *to, const BasicBlock *next)
{
    if (to != next)
        JUMP(JMP, to->id);
}

/* `next` is the block whose code follows. */
static void generate_node(Generator *g, const Node *node, const BasicBlock *next)
{
    const BasicBlock *block = node->block;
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
    case IR_IF: {
        if (node->has_table)
            generate_jump_table(g, node);
        bool negates = block_destination(block->successors[0]) == next;
        generate_test(g, node, node->condition ^ negates,
                      block_destination(block->successors[negates])->id);
        jump_unless_next(g, block_destination(block->successors[!negates]), next);
        break;
    }
    case IR_GOTO: {
        ParallelMove *moves =
            GRAPH_NEW(g->job->graph, ParallelMove, list_phi_moves(block, NULL) + 1);
        move_all(g, moves, list_phi_moves(block, moves));
        jump_unless_next(g, block_destination(block->successors[0]), next);
        break;
    }
    case IR_LEAVE:
        JUMP(JMP, exit_for(g, node));
        break;
    default:
        generate_object_operation(g, node);
    }
}

/* Blocks that only lead out of machine code go last. */
static void generate_blocks(Generator *g)
{
    Graph *graph = g->job->graph;
    BasicBlock **order = GRAPH_NEW(graph, BasicBlock *, graph->block_count + 1), **end = order;
    FOR_EACH_BASIC_BLOCK(block, graph)
    {
        label_new(&g->assembler);
        block->data = only_jumps(block) ? block : NULL;
    }
    for (int is_late = 0; is_late < 2; is_late++)
        FOR_EACH_BASIC_BLOCK(block, graph)
    if (!block->data && (block->last->operation == IR_LEAVE && block != graph->entry) == is_late)
        *end++ = block;

    for (; order < end; order++) {
        label_place(&g->assembler, order[0]->id);
        note_origin(g, order[0]->first);
        if (refund_on_entering(order[0]))
            ASM(ADD, reg(BUDGET, 8), imm(refund_on_entering(order[0])));
        FOR_EACH_NODE(node, order[0]) {
            if (node->is_fused)
                continue;
            note_origin(g, node);
            generate_node(g, node, order[1]);
        }
    }
}

static void generate_exits(Generator *g)
{
    CodeLabel common = label_new(&g->assembler);
    note_origin(g, NULL);
    for (guint i = 0; i < g->stubs->len; i++) {
        const Stub *stub = &g_array_index(g->stubs, Stub, i);
        label_place(&g->assembler, stub->start);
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
    MachineCode *code = job->code = g_new0(MachineCode, 1);
    code->method = job->method;
    if (job->purpose != FOR_ENTRY_POINT)
        code->origins = g_array_new(false, false, sizeof(CodeOrigin));
    code->exits = g_array_new(false, false, sizeof(ExitPoint));
    code->exit_values = g_array_sized_new(false, false, sizeof(ExitValue), 1);
    g_autoptr(GArray) stubs = g_array_new(false, false, sizeof(Stub));
    g_autoptr(GArray) exit_labels = g_array_new(false, false, sizeof(CodeLabel));
    Generator g = {assembler_new(), job, code, .stubs = stubs, .exit_labels = exit_labels};

    select_instructions(job->graph);
    uint32_t waiting_frames = 0;
    FOR_EACH_BASIC_BLOCK(block, job->graph)
    {
        FOR_EACH_NODE(node, block) {
            if (node->location.storage == IN_REGISTER)
                g.used_registers |= 1U << node->location.index;
            if (node->location.storage == IN_FLOAT_REGISTER)
                g.used_float_registers |= 1U << node->location.index;
            if (node->operation == IR_CALL)
                waiting_frames += node->state->scope->depth + 1;
        }
    }
    g.next_call_op = code->call_ops = g_new0(Op, 2 * waiting_frames + 1);
    generate_blocks(&g);
    generate_exits(&g);
    code->bytes = assembler_finish(&g.assembler);
}
