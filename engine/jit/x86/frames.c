/* The frames of inlined methods. They are written only for a call, when somebody may look at them.
 * They stay as they are after it, so the next call from the same methods need not write them. */
#include "engine/jit/x86/generator.h"

/* A member of the frame that is `depth` calls deeper. */
#define FRAME_MEMBER(depth, member)                                                \
    at(FRAME, (int64_t)offsetof(Frame, member) - (depth) * (int64_t)sizeof(Frame), \
       sizeof(((Frame *)0)->member))

/* NULL stands for a way that has not been followed yet. */
static Scope *common_caller(Scope *a, Scope *b)
{
    while (a && b && a != b)
        *(a->depth > b->depth ? &a : &b) = (a->depth > b->depth ? a : b)->caller;
    return a ? a : b;
}

/* A block's `data` is the innermost scope whose frame is sure to be written at its end. */
static bool follow_block(BasicBlock *block, Scope *outermost)
{
    Scope *written = block->predecessor_count ? NULL : outermost;
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        written = common_caller(written, block->predecessors[i]->data);
    FOR_EACH_NODE(node, block) {
        if (node->operation == IR_CALL) {
            node->mark = common_caller(written, node->state->scope)->depth;
            written = node->state->scope;
        }
    }
    bool has_changed = written != block->data;
    block->data = written;
    return has_changed;
}

void plan_frames(Generator *g)
{
    const Graph *graph = g->job->graph;
    const GPtrArray *scopes = g->code->dependencies->scopes;
    uint32_t pairs = 0, calls = 0;
    FOR_EACH_BASIC_BLOCK(block, graph)
    {
        block->data = NULL;
        FOR_EACH_NODE(node, block) {
            if (node->operation != IR_CALL)
                continue;
            calls++;
            for (Scope *scope = node->state->scope; scope->caller && !scope->call_ops;
                 scope = scope->caller)
                scope->call_ops = ++pairs;
        }
    }
    g->code->call_ops = g_new0(Op, 2 * (pairs + calls) + 1);
    g->next_call_op = g->code->call_ops + 2 * pairs;

    for (bool has_changed = pairs > 0; has_changed;) {
        has_changed = false;
        FOR_EACH_BASIC_BLOCK(block, graph)
        has_changed |= follow_block(block, scopes->pdata[0]) && graph->loop_count > 0;
    }
}

static void write_call_op(Generator *g, Op *op, uint16_t pc, uint16_t depth)
{
    *op = (Op){.pc = pc, .pointer = g->code};
    assemble_address(&g->assembler, RDI, op);
    ASM(MOV, FRAME_MEMBER(depth, op), reg(RDI, 8));
}

Op *write_frames(Generator *g, const Node *call)
{
    const Scope *scope = call->state->scope;
    Op *innermost = g->next_call_op;
    g->next_call_op += 2;
    write_call_op(g, innermost, call->state->pc, scope->depth);
    for (; scope->caller && scope->depth > call->mark; scope = scope->caller) {
        write_call_op(g, &g->code->call_ops[2 * (scope->call_ops - 1)], scope->call_pc,
                      scope->depth - 1);
        assemble_address(&g->assembler, RAX, scope->method);
        ASM(MOV, FRAME_MEMBER(scope->depth, method), reg(RAX, 8));
        ASM(LEA, reg(RAX, 8), at(SLOTS, scope->base * (int64_t)sizeof(Slot), 8));
        ASM(MOV, FRAME_MEMBER(scope->depth, slots), reg(RAX, 8));
        ASM(MOV, FRAME_MEMBER(scope->depth, is_compiled), imm(true));
    }
    return innermost;
}
