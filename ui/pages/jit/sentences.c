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

static char *name_of(GVariant *record)
{
    return g_strdup_printf("%s.%s", simple_class_name(record_string(record, "class", "")),
                           record_string(record, "method", ""));
}

char *deopt_sentence(GVariant *record)
{
    g_autofree char *name = name_of(record);
    const char *subject = record_string(record, "subject", "");
    if (record_is(record, "reason", "class loaded"))
        return g_strdup_printf(
            _("%s is deoptimised: its code assumed that nothing overrides a method, "
              "and the new class %s does."),
            name, subject);
    if (record_is(record, "reason", "new receiver"))
        return g_strdup_printf(
            _("%s is deoptimised: a call has met a %s, which its code did not expect."), name,
            subject);
    if (record_is(record, "reason", "unreached code"))
        return g_strdup_printf(
            _("%s is deoptimised: %s has reached code that never ran before, and was left out."),
            name, subject);
    return g_strdup_printf(_("%s is deoptimised: a class that its code used has been unloaded."),
                           name);
}

char *explain_jit_event(GVariant *event, const View *view)
{
    if (record_is(event, "kind", "jit.deopt"))
        return deopt_sentence(event);
    if (!record_is(event, "kind", "jit.compile"))
        return NULL;
    g_autofree char *name = name_of(event);
    g_autofree char *count = format_count(record_int(event, "count", 0));
    g_autofree char *size = format_size(record_int(event, "bytes", 0));
    return g_strdup_printf(
        record_bool(event, "osr")
            ? _("%s is hot in a loop: its counters add up to %s. It is compiled to %s of machine "
                "code, which takes over the running frame (on-stack replacement).")
            : _("%s is hot: its counters add up to %s. It is compiled to %s of machine code."),
        name, count, size);
}
