/* Ops that count, and that enter machine code. A method is counted as part of the bytecode that
 * calls it, and a loop as part of the branch that closes it, so each is counted exactly once. */
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"

enum {
    /* Leaving machine code costs about as much as interpreting this many rounds. */
    WAITS_PER_EXIT = 16
};

Exit ops_run(OP_PARAMETERS)
{
    Exit exit = op->handler(OP_ARGUMENTS);
#ifdef __x86_64__
    /* Machine code uses these without saving them, so they are saved once, here. */
    __asm__ volatile("" ::: "rbx", "rbp", "r12", "r13", "r14", "r15", "memory");
#endif
    return exit;
}

/* `entrance` is the method's own, or that of the loop at `pc`. */
G_GNUC_NO_INLINE static Exit call_compiler(uint32_t pc, Slot *slots, int64_t budget, Frame *frame,
                                           const Entrance *entrance)
{
    frame->op = NULL;
    frame->pc = pc;
    budget_close(budget, frame);
    bool at_loop = entrance != &frame->method->profile->start;
    if (frame->is_compiled)
        jit_open_entrance(frame, at_loop);
    else
        jit_compile_hot(frame, at_loop);
    if (!entrance->code)
        return EXIT_BETWEEN;
    budget = budget_open();
    RUN(entrance->code);
}

OP(op_enter_counted)
{
    Profile *profile = frame->method->profile;
    Entrance *entrance = &profile->start;
    if (entrance->code)
        RUN(entrance->code);
    profile->was_entered = true;
    frame->is_compiled = profile->compilations > 0;
    if (frame->is_compiled ? ++entrance->waits >= tiers.patience
                           : ++profile->invocations + profile->back_edges >= tiers.threshold)
        return call_compiler(0, slots, budget, frame, entrance);
    const Code *code = frame->method->code;
    budget -= code->places[0].run;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(0, slots, budget, frame);
    RUN(code->ops);
}

OP(op_enter_interpreted)
{
    Profile *profile = (Profile *)op;
    if (G_UNLIKELY(profile->compilations || budget < op->steps ||
                   profile->invocations + 1 + profile->back_edges >= tiers.threshold))
        return op_enter_counted(OP_ARGUMENTS);
    profile->invocations++;
    frame->is_compiled = false;
    budget -= op->steps;
    RUN((const Op *)op->pointer);
}

/* A backward branch comes here. `op->result` is the loop's pc, and `op->pointer` its entrance. */
OP(op_back_edge)
{
    Profile *profile = frame->method->profile;
    Entrance *entrance = op->pointer;
    if (entrance->code)
        RUN(entrance->code);
    frame->is_compiled = profile->compilations > 0;
    if (frame->is_compiled ? ++entrance->waits >= tiers.patience
                           : ++profile->back_edges + profile->invocations > tiers.threshold)
        return call_compiler(op->result, slots, budget, frame, entrance);
    budget -= op->steps;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(op->result, slots, budget, frame);
    op = (const Op *)((const char *)op + op->jump);
    RUN(op);
}

Exit op_resume_loop(uint32_t pc, Slot *slots, int64_t budget, Frame *frame)
{
    Entrance *entrance = &method_site(frame->method, pc)->loop;
    if (entrance->code)
        RUN(entrance->code);
    entrance->waits += WAITS_PER_EXIT;
    if (entrance->waits >= tiers.patience)
        return call_compiler(pc, slots, budget, frame, entrance);
    return op_leave_at(pc, slots, budget - method_code(frame->method)->places[pc].run, frame);
}
