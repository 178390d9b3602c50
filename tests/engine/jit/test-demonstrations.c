/* What the textbooks say of a JIT: counters, on-stack replacement, the optimisations and
 * deoptimisation. */
#include "tests/support/debuggee.h"

static char *compile_programs(void)
{
    return test_compile(test_jdk(), "tests/engine/jit/programs", NULL);
}

static CommandResult *run_program(const char *const *words)
{
    g_autofree char *classes = compile_programs();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "run", "-cp", classes, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    CommandResult *run = test_run_jvmscope(test_jdk(), (const char *const *)command, NULL);
    g_assert_cmpint(run->status, ==, 0);
    return run;
}

static Debuggee *start_program(const char *const *words)
{
    g_autofree char *classes = compile_programs();
    return debuggee_start(classes, words);
}

/* Goes on to the next such event about a method of this name. */
static void go_to_event(Debuggee *debuggee, const char *kind, const char *method)
{
    g_autofree char *found = NULL;
    while (g_strcmp0(found, method) != 0) {
        g_assert_false(record_bool(debuggee_do(debuggee, request_move_to_event(kind, 0)), "ended"));
        g_free(found);
        found = debuggee_text(debuggee->state, "event.method");
    }
}

/* The graph after a pass of the compilation that the machine is stopped at, as text. */
static char *graph_after(Debuggee *debuggee, const char *pass)
{
    debuggee_do(debuggee, named_query("jit", g_variant_new_parsed(
                                                 "{'explain': <true>, 'pass': <%s>}", pass)));
    g_autoptr(GVariant) graph = debuggee_find(debuggee->state, "explanation.after");
    return g_variant_print(graph, false);
}

static int occurrences(Debuggee *debuggee, const char *pass, const char *text)
{
    g_autofree char *graph = graph_after(debuggee, pass);
    g_auto(GStrv) parts = g_strsplit(graph, text, -1);
    return (int)g_strv_length(parts) - 1;
}

static void test_hot_loop(void)
{
    g_autoptr(CommandResult) run =
        run_program(WORDS("-XX:+PrintCompilation", "-XX:+UnlockDiagnosticVMOptions",
                          "-XX:+PrintInlining", "-XX:-UseCounterDecay", "HotLoop", "15000"));
    test_assert_contains(run->out, "%          HotLoop::twice @ 2 (");
    test_assert_contains(run->out, "   HotLoop::twice (18 bytes)   inline\n");
    test_assert_contains(run->out, "\n151500000\n");
}

static void test_skipped_steps_count(void)
{
    g_autoptr(Debuggee) compiled = start_program(WORDS("HotLoop", "2"));
    g_autoptr(Debuggee) interpreted = start_program(WORDS("-Xint", "HotLoop", "2"));
    g_assert_cmpint(moment_of(debuggee_go(compiled, "HotLoop.java:22")).step, ==,
                    moment_of(debuggee_go(interpreted, "HotLoop.java:22")).step);
    debuggee_go(compiled, "77777777");
    debuggee_go(interpreted, "77777777");
    DEBUGGEE_ASSERT(compiled, "threads.0.frames.0.compiled", "true");
    g_autoptr(GVariant) actual = debuggee_find(compiled->state, "threads.0.frames.0.locals");
    g_autoptr(GVariant) expected = debuggee_find(interpreted->state, "threads.0.frames.0.locals");
    g_assert_cmpvariant(actual, expected);
}

static void test_escape_analysis(void)
{
    for (const char *const *flag =
             WORDS("-XX:+DoEscapeAnalysis", "-XX:-DoEscapeAnalysis", "-XX:-EliminateAllocations");
         *flag; flag++) {
        g_autoptr(CommandResult) run =
            run_program(WORDS("-Xmx100m", "-XX:+PrintGC", *flag, "ShortLived"));
        test_assert_contains(run->out, "149999985000000\n");
        g_assert_true((strstr(run->out, "[GC (") == NULL) == (strchr(*flag, '+') != NULL));
    }
}

static void test_scalar_replacement(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("ShortLived"));
    go_to_event(debuggee, "jit.compile", "measure");
    g_assert_cmpint(occurrences(debuggee, "inlining", "'lock"), ==, 1);
    g_assert_cmpint(occurrences(debuggee, "locks", "lock"), ==, 1); /* the key "blocks" */
    g_assert_cmpint(occurrences(debuggee, "locks", "new_local"), ==, 1);
    g_assert_cmpint(occurrences(debuggee, "scalars", "new_local"), ==, 0);

    debuggee_go(debuggee, "ShortLived.java:16#50000");
    g_autoptr(GVariant) heap = debuggee_find(debuggee->state, "heap.objects");
    g_autofree char *drawn = g_variant_print(heap, false);
    g_assert_null(strstr(drawn, "off-heap"));
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.locals.1.fields.x", "49999");
    g_autoptr(GVariant) point = debuggee_local(debuggee, "point");
    debuggee_do(debuggee, named_query("object", g_variant_new_parsed("{'id': <%x>}",
                                                                     named_reference(point))));
    DEBUGGEE_ASSERT(debuggee, "object.space", "off-heap");
    DEBUGGEE_ASSERT(debuggee, "object.fields.x", "49999");
}

static void test_counters(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("-XX:CompileThreshold=20", "Passes"));
    debuggee_go(debuggee, "Passes.java:20#19");
    DEBUGGEE_ASSERT(debuggee, "execution.count", "19");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.compiled", "false");
    go_to_event(debuggee, "jit.compile", "folded");
    DEBUGGEE_ASSERT(debuggee, "event.count", "20");
    DEBUGGEE_ASSERT(debuggee, "event.osr", "false");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.compiled", "true");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.1.compiled", "false");
    go_to_event(debuggee, "jit.compile", "sum");
    DEBUGGEE_ASSERT(debuggee, "event.osr", "true");
}

static void test_decay(void)
{
    for (const char *const *flag = WORDS("-XX:+UseCounterDecay", "-XX:-UseCounterDecay"); *flag;
         flag++) {
        g_autoptr(Debuggee) debuggee =
            start_program(WORDS("-XX:CounterHalfLifeSteps=100", *flag, "Passes"));
        gint64 count = debuggee_int(debuggee_go(debuggee, "Passes.java:20#21"), "execution.count");
        g_assert_true(strchr(*flag, '+') ? count > 0 && count < 12 : count == 21);
    }
}

static void test_passes(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("-XX:CompileThreshold=20", "Passes"));
    go_to_event(debuggee, "jit.compile", "folded");
    g_assert_cmpint(occurrences(debuggee, "parsing", "call scale"), ==, 1);
    g_assert_cmpint(occurrences(debuggee, "inlining", "mul 6, 7"), ==, 1);
    g_assert_cmpint(occurrences(debuggee, "folding", "mul"), ==, 0);
    g_assert_cmpint(occurrences(debuggee, "folding", ", 42"), ==, 1);

    go_to_event(debuggee, "jit.compile", "sum");
    g_assert_cmpint(occurrences(debuggee, "hoisting", " in 0.."), ==, 1);
    g_assert_cmpint(occurrences(debuggee, "ranges", " in 0.."), ==, 0);
    g_assert_cmpint(occurrences(debuggee, "ranges", "= load"), ==, 1);
    g_assert_cmpint(occurrences(debuggee, "unrolling", "= load"), ==, 5);
}

static int position_of(Debuggee *debuggee, const char *pass, const char *text)
{
    g_autofree char *graph = graph_after(debuggee, pass);
    test_assert_contains(graph, text);
    return (int)(strstr(graph, text) - graph);
}

static void test_layout(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("-XX:CompileThreshold=20", "Seldom"));
    go_to_event(debuggee, "jit.compile", "half");
    g_assert_cmpint(position_of(debuggee, "selection", "'leave"), <,
                    position_of(debuggee, "selection", "'return"));
    g_assert_cmpint(position_of(debuggee, "layout", "'leave"), >,
                    position_of(debuggee, "layout", "'return"));
    g_assert_cmpint(occurrences(debuggee, "layout", "'successors'"), ==,
                    occurrences(debuggee, "selection", "'successors'"));
}

static void test_deoptimization(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("-XX:CompileThreshold=20", "Passes"));
    go_to_event(debuggee, "jit.deopt", "legs");
    DEBUGGEE_ASSERT(debuggee, "event.reason", "class loaded");
    DEBUGGEE_ASSERT(debuggee, "event.subject", "Passes$Bird");
    go_to_event(debuggee, "jit.deopt", "legs");
    DEBUGGEE_ASSERT(debuggee, "event.reason", "new receiver");
    DEBUGGEE_ASSERT(debuggee, "event.subject", "Passes$Snake");
    go_to_event(debuggee, "jit.deopt", "sign");
    DEBUGGEE_ASSERT(debuggee, "event.reason", "unreached code");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.compiled", "false");
}

static void test_failed_range_check(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("-XX:CompileThreshold=200", "Recompiled"));
    go_to_event(debuggee, "jit.compile", "sum");
    g_assert_cmpint(occurrences(debuggee, "ranges", " in 0.."), ==, 0);
    go_to_event(debuggee, "jit.compile", "find");
    g_assert_cmpint(occurrences(debuggee, "ranges", " in 0.."), ==, 1);
    go_to_event(debuggee, "jit.deopt", "sum");
    DEBUGGEE_ASSERT(debuggee, "event.reason", "failed check");
    DEBUGGEE_ASSERT(debuggee, "event.at_line", "11");
    gint64 step = moment_of(debuggee->state).step;
    go_to_event(debuggee, "jit.compile", "sum");
    DEBUGGEE_ASSERT(debuggee, "event.cause", "failed check");
    g_assert_cmpint(occurrences(debuggee, "ranges", " in 0.."), ==, 1);

    debuggee_do(debuggee, request_go_to_step(step, 0));
    debuggee_do(debuggee, named_query("jit", g_variant_new_parsed("@a{sv} {}")));
    g_autofree char *before = g_variant_print(debuggee->state, false);
    g_assert_null(strstr(before, "failed check"));
}

/* The lines of -XX:+PrintCompilation, without their times. */
static char *without_times(const char *log)
{
    g_autoptr(GRegex) time = g_regex_new("^ *[0-9]+ +(?=[0-9]+ )", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(time, log, -1, 0, "", 0, NULL);
}

static void test_same_recompilations(void)
{
    g_autoptr(CommandResult) run = run_program(
        WORDS("--seed", "1", "-XX:CompileThreshold=20", "-XX:+PrintCompilation", "Recompiled"));
    g_autofree char *expected = without_times(run->out);
    for (const char *const *reason =
             WORDS("failed check", "newly linked", "raw memory", "method handle changed");
         *reason; reason++)
        test_assert_contains(expected, *reason);

    for (const char *const *flag = WORDS("-XX:+UseMachineCode", "-XX:-UseMachineCode"); *flag;
         flag++) {
        g_autoptr(Debuggee) debuggee =
            start_program(WORDS("--seed", "1", "-XX:CompileThreshold=20", "-XX:+PrintCompilation",
                                *flag, "Recompiled"));
        for (const char *const *stop = WORDS("Recompiled.java:11#5020", "Recompiled.java:19#9000",
                                             "Recompiled.java:49#290");
             *stop; stop++) {
            debuggee_go(debuggee, *stop);
            for (int i = 0; i < 20; i++)
                debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_FORWARD));
        }
        debuggee_go(debuggee, "end");
        g_autofree char *console = debuggee_console(debuggee, "out");
        g_autofree char *actual = without_times(console);
        test_assert_same_text(actual, expected);
    }
}

static void test_machine_code_runs(void)
{
    for (const char *const *flag = WORDS("-XX:+UseMachineCode", "-XX:-UseMachineCode"); *flag;
         flag++) {
        bool runs = strchr(*flag, '+') != NULL;
        g_autoptr(Debuggee) debuggee = start_program(WORDS(*flag, "-Xbatch", "ShortLived"));
        debuggee_go(debuggee, "5000000");
        debuggee_do(debuggee, named_query("jit", g_variant_new_parsed(
                                                     "{'explain': <true>, 'speeds': <true>}")));
        g_assert_cmpint(debuggee_int(debuggee->state, "exits") > 0, ==, runs);
        g_assert_cmpint(debuggee_int(debuggee->state, "code_bytes") > 0, ==, runs);
        g_assert_cmpint(record_has(debuggee->state, "explanation"), ==, runs);
    }
}

/* Hoisted checks that failed although nothing throws would leave machine code at every round. */
static void test_loops_stay_in_machine_code(void)
{
    g_autoptr(Debuggee) debuggee = start_program(WORDS("-XX:CompileThreshold=200", "Recompiled"));
    g_autoptr(Debuggee) scout = start_program(WORDS("-XX:CompileThreshold=200", "Recompiled"));
    gint64 end = moment_of(debuggee_go(scout, "Recompiled.java:64")).step, exits[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *step = g_strdup_printf("%" G_GINT64_FORMAT, i ? end : end - 200000);
        debuggee_go(debuggee, step);
        exits[i] = debuggee_int(
            debuggee_do(debuggee, named_query("jit", g_variant_new_parsed("{'speeds': <true>}"))),
            "exits");
    }
    g_assert_cmpint(exits[1], >, exits[0]);
    g_assert_cmpint(exits[1] - exits[0], <, 100);
}

static void test_small_code_cache(void)
{
    g_autoptr(CommandResult) run =
        run_program(WORDS("-Xcomp", "-XX:ReservedCodeCacheSize=8k", "HotLoop", "1"));
    g_assert_cmpstr(run->out, ==, "10100\n");
    test_assert_contains(run->err, "the code cache is full");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/jit/hot-loop", test_hot_loop);
    g_test_add_func("/jit/skipped-steps-count", test_skipped_steps_count);
    g_test_add_func("/jit/escape-analysis", test_escape_analysis);
    g_test_add_func("/jit/scalar-replacement", test_scalar_replacement);
    g_test_add_func("/jit/counters", test_counters);
    g_test_add_func("/jit/decay", test_decay);
    g_test_add_func("/jit/passes", test_passes);
    g_test_add_func("/jit/layout", test_layout);
    g_test_add_func("/jit/deoptimization", test_deoptimization);
    g_test_add_func("/jit/failed-range-check", test_failed_range_check);
    g_test_add_func("/jit/same-recompilations", test_same_recompilations);
    g_test_add_func("/jit/machine-code-runs", test_machine_code_runs);
    g_test_add_func("/jit/loops-stay-in-machine-code", test_loops_stay_in_machine_code);
    g_test_add_func("/jit/small-code-cache", test_small_code_cache);
    return g_test_run();
}
