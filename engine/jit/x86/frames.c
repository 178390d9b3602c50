/* What a call writes of the caller's frames: only where it is to return. The frames of inlined
 * methods are marked as unwritten, and exits.c writes them if somebody comes to look. */
#include "engine/jit/x86/generator.h"

/* A member of the frame that is `depth` calls deeper. */
#define FRAME_MEMBER(depth, member)                                                \
    at(FRAME, (int64_t)offsetof(Frame, member) - (depth) * (int64_t)sizeof(Frame), \
       sizeof(((Frame *)0)->member))

static Op call_op_new(const Generator *g, const Scope *scope, uint16_t pc)
{
    return (Op){.pc = pc, .pointer = g->code, .scope = scope->index};
}

void plan_frames(Generator *g)
{
    uint32_t pairs = 0, calls = 0;
    FOR_EACH_BASIC_BLOCK(block, g->job->graph)
        FOR_EACH_NODE(node, block) {
            if (node->operation != IR_CALL)
                continue;
            calls++;
            for (Scope *scope = node->state->scope; scope->caller && !scope->call_ops;
                 scope = scope->caller)
                scope->call_ops = ++pairs;
        }
    g->code->call_ops = g_new0(Op, 2 * (pairs + calls) + 1);
    g->next_call_op = g->code->call_ops + 2 * pairs;

    const GPtrArray *scopes = g->code->dependencies->scopes;
    for (guint i = 0; i < scopes->len; i++) {
        const Scope *scope = scopes->pdata[i];
        if (scope->call_ops)
            *inlined_call_op(g->code, scope) = call_op_new(g, scope->caller, scope->call_pc);
    }
}

Op *write_frames(Generator *g, const Node *call)
{
    const Scope *scope = call->state->scope;
    Op *op = g->next_call_op;
    g->next_call_op += 2;
    *op = call_op_new(g, scope, call->state->pc);
    assemble_address(&g->assembler, RDI, op);
    ASM(MOV, FRAME_MEMBER(scope->depth, op), reg(RDI, 8));
    if (scope->caller)
        ASM(MOV, FRAME_MEMBER(scope->depth, method), imm((intptr_t)FRAME_UNWRITTEN));
    return op;
}
