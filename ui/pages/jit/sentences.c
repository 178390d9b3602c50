/* The JIT's events, passes and verdicts in words. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

typedef struct {
    const char *name, *title;
    const char *purpose;
    const char *result; /* takes a count */
} PassWords;

static const PassWords passes[] = {
    {"parsing", N_("Parsing"),
     N_("Bytecode becomes a graph in which each value is assigned once. Code that has never run is "
        "left out, behind a guard."),
     NULL},
    {"inlining", N_("Inlining"), N_("Small and hot methods are copied into their caller."),
     N_("Methods inlined: %s.")},
    {"locks", N_("Lock elision"),
     N_("An object that cannot escape is seen by no other thread, so it needs no lock."),
     N_("Locks removed: %s.")},
    {"scalars", N_("Scalar replacement"),
     N_("An object that cannot escape is not made. Its fields become plain values."),
     N_("Objects replaced: %s.")},
    {"folding", N_("Constant folding"),
     N_("What is known now is worked out once, and cheap operations replace costly ones."),
     N_("Operations folded: %s.")},
    {"numbering", N_("Value numbering"),
     N_("What has been computed, loaded or checked already is not done again."),
     N_("Repeats removed: %s.")},
    {"dead-code", N_("Dead code"), N_("A value that nothing needs is not computed."),
     N_("Values removed: %s.")},
    {"threading", N_("Jump threading"),
     N_("A true or false that is tested at once becomes a jump to where it leads."),
     N_("Tests removed: %s.")},
    {"hoisting", N_("Loop invariants"),
     N_("What every round would do alike is done once, before the loop."),
     N_("Operations moved: %s.")},
    {"ranges", N_("Range checks"),
     N_("An index that follows the loop's counter is checked only at its two ends."),
     N_("Checks removed: %s.")},
    {"empty-loops", N_("Empty loops"),
     N_("A loop that only counts is skipped: its rounds are added by arithmetic."),
     N_("Loops skipped: %s.")},
    {"unrolling", N_("Loop unrolling"),
     N_("A copy of the loop does several rounds for each test. The old loop does the last few."),
     N_("Loops unrolled: %s.")},
    {"clean-up", N_("Clean-up"),
     N_("Folding, numbering and dead-code removal tidy up after the loop passes."),
     N_("Changes: %s.")},
    {"registers", N_("Registers"), N_("Each value is given a register, the busiest first."),
     N_("Values that found none: %s.")},
    {"selection", N_("Instruction selection"),
     N_("Neighbours are fused into one instruction, references stay compressed, and a table or a "
        "conditional move replaces jumps."),
     N_("Nodes with cheaper code: %s.")},
    {"layout", N_("Block layout"),
     N_("The usual way runs straight on, and what is seldom run goes last."),
     N_("Blocks moved: %s.")},
};

static const PassWords *words_for(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
        if (g_str_equal(passes[i].name, name))
            return &passes[i];
    return NULL;
}

const char *pass_title(const char *name)
{
    return words_for(name) ? _(words_for(name)->title) : name;
}

const char *pass_purpose(const char *name)
{
    return words_for(name) ? _(words_for(name)->purpose) : "";
}

char *pass_result(const char *name, gint64 changes)
{
    const PassWords *words = words_for(name);
    g_autofree char *count = format_count(changes);
    return words && words->result ? g_strdup_printf(_(words->result), count) : NULL;
}

const char *inlining_verdict(const char *verdict)
{
    static const char *const verdicts[][2] = {
        {"inline", N_("inlined: it is small")},
        {"inline (hot)", N_("inlined: it is hot")},
        {"intrinsic", N_("done without a call")},
        {"native method", N_("called: it is native")},
        {"inlining is off", N_("called: inlining is off")},
        {"never executed", N_("called: it has never run")},
        {"rarely executed", N_("called: it has seldom run")},
        {"call site is cold", N_("called: this branch is seldom taken")},
        {"disallowed by CompileCommand", N_("called: a CompileCommand forbids inlining it")},
        {"not compilable", N_("called: it cannot be compiled")},
        {"inlining too deep", N_("called: too deep")},
        {"recursive inlining too deep", N_("called: recursion too deep")},
        {"too big", N_("called: too big, and not hot")},
        {"hot method too big", N_("called: too big")},
        {"caller too big", N_("called: the caller is too big")},
        {"virtual call", N_("dispatched: too many classes")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++)
        if (g_str_equal(verdicts[i][0], verdict))
            return _(verdicts[i][1]);
    return verdict;
}

static char *name_of(const char *class, const char *method)
{
    return g_strdup_printf("%s.%s", class_title(class ?: ""), method ?: "");
}

typedef struct {
    const char *name, *title;
    const char *sentence; /* takes the method and, for some, the subject */
} ReasonWords;

static const ReasonWords reasons[] = {
    {"class loaded", N_("new subclass"),
     N_("%s is deoptimised: its code assumed that nothing overrides a method, "
        "and the new class %s does.")},
    {"new receiver", N_("new receiver"),
     N_("%s is deoptimised: a call has met a %s, which its code did not expect.")},
    {"unreached code", N_("unreached"),
     N_("%s is deoptimised: %s has reached code that never ran before, and was left out.")},
    {"failed check", N_("failed check"),
     N_("%s is deoptimised: its code made a loop's checks before the loop, and one in %s has "
        "failed. From now on they stay in the loop.")},
    {"newly linked", N_("newly linked"),
     N_("%s is deoptimised: its code left out an instruction that was not linked yet, and now "
        "is.")},
    {"raw memory", N_("raw memory"),
     N_("%s is deoptimised: its code did not expect Unsafe to work on this memory outside the "
        "heap.")},
    {"method handle changed", N_("handle changed"),
     N_("%s is deoptimised: a method handle that it inlined now leads to other code.")},
    {"class unloaded", N_("class unloaded"),
     N_("%s is deoptimised: a class that its code used has been unloaded.")},
};

static const ReasonWords *reason_words(const char *name)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(reasons) && !g_str_equal(reasons[i].name, name))
        i++;
    return &reasons[i];
}

const char *deopt_reason_title(const char *reason)
{
    return _(reason_words(reason)->title);
}

char *deopt_sentence(const CompilationRecord *record)
{
    g_autofree char *name = name_of(record->class, record->method);
    return g_strdup_printf(_(reason_words(record->reason ?: "")->sentence), name,
                           record->subject ?: "");
}

static char *compile_sentence(const EventRecord *event)
{
    g_autofree char *name = name_of(event->class, event->method);
    g_autofree char *count = format_count(event->count);
    g_autofree char *size = format_size(event->bytes);
    if (!event->has_bytes)
        return g_strdup_printf(
            _("%s is hot: its counters add up to %s. It now counts as compiled, but with "
              "-XX:-UseMachineCode the interpreter stands in for its code."),
            name, count);
    return g_strdup_printf(
        event->osr
            ? _("%s is hot in a loop: its counters add up to %s. It is compiled to %s of machine "
                "code, which takes over the running frame (on-stack replacement).")
            : _("%s is hot: its counters add up to %s. It is compiled to %s of machine code."),
        name, count, size);
}

char *explain_jit_event(const EventRecord *event, const View *view)
{
    if (event->kind == EVENT_JIT_DEOPT)
        return deopt_sentence(&(CompilationRecord){.class = event->class,
                                                   .method = event->method,
                                                   .reason = event->reason,
                                                   .subject = event->subject});
    if (event->kind != EVENT_JIT_COMPILE)
        return NULL;
    g_autofree char *sentence = compile_sentence(event);
    if (!event->cause)
        return g_steal_pointer(&sentence);
    /* Translators: a whole sentence about a compilation, and then why the last one was undone. */
    return g_strdup_printf(_("%s This is a recompilation (%s)."), sentence,
                           deopt_reason_title(event->cause));
}
