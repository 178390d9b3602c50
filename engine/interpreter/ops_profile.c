/* Ops that count, and that enter machine code. A method is counted as part of the bytecode that
 * calls it, and a loop as part of the branch that closes it, so each is counted exactly once. */
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/upcalls_jit.h"

enum {
    /* Leaving machine code costs about as much as interpreting this many rounds. */
    MISSES_PER_EXIT = 16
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

/* `entry_point` is the method's own, or that of the loop at `pc`. */
G_GNUC_NO_INLINE static Exit call_compiler(uint32_t pc, Slot *slots, int64_t budget, Frame *frame,
                                           const EntryPoint *entry_point)
{
    frame->op = NULL;
    frame->pc = pc;
    budget_close(budget, frame);
    bool at_loop = entry_point != &frame->method->profile->start;
    if (frame->is_compiled)
        jit_compile_entry_point(frame, at_loop);
    else
        jit_compile_hot(frame, at_loop);
    if (!entry_point->code)
        return EXIT_BETWEEN;
    budget = budget_open();
    RUN(entry_point->code);
}

OP(op_enter_counted)
{
    Profile *profile = frame->method->profile;
    EntryPoint *entry_point = &profile->start;
    if (entry_point->code)
        RUN(entry_point->code);
    profile->was_entered = true;
    frame->is_compiled = profile->compilations > 0;
    if (frame->is_compiled ? ++entry_point->misses >= tiers.entry_threshold
                           : ++profile->invocations + profile->back_edges >= tiers.threshold)
        return call_compiler(0, slots, budget, frame, entry_point);
    const Code *code = frame->method->code;
    budget -= code->places[0].steps_ahead;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(0, slots, budget, frame);
    RUN(code->ops);
}

OP(op_enter_interpreted)
{
    Profile *profile = frame->method->profile;
    if (G_UNLIKELY(profile->compilations || budget < op->steps ||
                   profile->invocations + 1 + profile->back_edges >= tiers.threshold))
        return op_enter_counted(OP_ARGUMENTS);
    profile->invocations++;
    frame->is_compiled = false;
    budget -= op->steps;
    NEXT;
}

/* A backward branch comes here. `op->result` is the loop's pc, and `op->pointer` its entry point.
 */
OP(op_back_edge)
{
    Profile *profile = frame->method->profile;
    EntryPoint *entry_point = op->pointer;
    if (entry_point->code)
        RUN(entry_point->code);
    frame->is_compiled = profile->compilations > 0;
    if (frame->is_compiled ? ++entry_point->misses >= tiers.entry_threshold
                           : ++profile->back_edges + profile->invocations > tiers.threshold)
        return call_compiler(op->result, slots, budget, frame, entry_point);
    budget -= op->steps;
    if (G_UNLIKELY(budget < 0))
        return op_leave_at(op->result, slots, budget, frame);
    op = (const Op *)((const char *)op + op->jump);
    RUN(op);
}

Exit op_resume_loop(uint32_t pc, Slot *slots, int64_t budget, Frame *frame)
{
    EntryPoint *entry_point = &method_site(frame->method, pc)->loop;
    if (entry_point->code)
        RUN(entry_point->code);
    entry_point->misses += MISSES_PER_EXIT;
    if (entry_point->misses >= tiers.entry_threshold)
        return call_compiler(pc, slots, budget, frame, entry_point);
    return op_leave_at(pc, slots, budget - method_code(frame->method)->places[pc].steps_ahead,
                       frame);
}
