/* Random programs print what they do on HotSpot in every tier, and machine code only accelerates:
 * with the interpreter standing in for it, the machine goes through the very same states. */
#include "tests/engine/jit/generator.h"
#include "tests/support/collectors.h"
#include "tests/support/debuggee.h"

#define IN_BACKGROUND "-XX:+BackgroundCompilation"

static char *compile_random_program(void)
{
    g_autofree char *source = random_program(g_test_rand_int(), 60);
    return test_compile_text(test_jdk(), "Main.java", source);
}

static const char *any_collector(void)
{
    return test_collectors[g_test_rand_int_range(0, G_N_ELEMENTS(test_collectors))];
}

static void assert_tiers_agree(const char *classes, const char *main_class, const char *mode,
                               const char *count)
{
    g_autoptr(CommandResult) java =
        test_run_java(test_jdk(), WORDS("-Xint", "-cp", classes, main_class, mode, count), NULL);
    g_assert_cmpint(java->status, ==, 0);
    for (const char *const *tier =
             WORDS("-Xint", "-Xcomp", "-XX:CompileThreshold=2", "-XX:CompileThreshold=60");
         *tier; tier++) {
        g_autoptr(CommandResult) ours =
            test_run_jvmscope(test_jdk(),
                              WORDS("run", "--gc", any_collector(), "-Xmixed", *tier,
                                    "-XX:+VerifyPasses", "-cp", classes, main_class, mode, count),
                              NULL);
        g_assert_cmpstr(ours->err, ==, "");
        test_assert_same_text(ours->out, java->out);
    }
}

static void test_java(void)
{
    for (int round = test_is_full() ? 12 : 1; round > 0; round--) {
        g_autofree char *classes = compile_random_program();
        assert_tiers_agree(classes, "Main", NULL, NULL);
    }
}

static void test_bytecode(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/interpreter/RandomBytecode.java", NULL);
    assert_tiers_agree(classes, "RandomBytecode", "results", test_is_full() ? "1000" : "100");
}

static void test_selection(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/jit/programs/Selection.java", NULL);
    assert_tiers_agree(classes, "Selection", NULL, NULL);
}

/* All but the sizes of machine code, which are not reported where none runs; and the addresses at
 * which the host has mapped files, which the library holds in longs while it reads a class. */
static char *describe(Debuggee *debuggee, const char *topic)
{
    GVariant *reply =
        debuggee_do(debuggee, named_query(topic, g_variant_new_parsed("{'library': <true>}")));
    g_autofree char *text = g_variant_print(reply, false);
    g_autoptr(GRegex) left_out = g_regex_new(
        ", '(bytes|code_bytes|runs_machine_code)': <[^>]*>|<int64 1[234][0-9]{13}>", 0, 0, NULL);
    return g_strdelimit(g_regex_replace_literal(left_out, text, -1, 0, "", 0, NULL), ",", '\n');
}

static void assert_same_state(Debuggee *compiled, Debuggee *interpreted)
{
    for (const char *const *topic = WORDS("overview", "jit"); *topic; topic++) {
        g_autofree char *actual = describe(compiled, *topic);
        g_autofree char *expected = describe(interpreted, *topic);
        test_assert_same_text(actual, expected);
    }
}

static void run_to_step(Debuggee *debuggee, gint64 step)
{
    g_autofree char *moment = g_strdup_printf("%" G_GINT64_FORMAT, step);
    g_assert_cmpint(moment_of(debuggee_go(debuggee, moment)).step, ==, step);
}

/* The two runs stop at the same steps, except that only the compiled one is also stopped between.
 */
static void compare_runs(const char *classes, const char *main_class, const char *tier,
                         const char *compiler)
{
    const char *collector = any_collector();
    g_test_message("%s, %s, %s", collector, tier, compiler);
    Debuggee *trips[3];
    for (int i = 0; i < 3; i++)
        trips[i] = debuggee_start(
            classes, WORDS("--seed", "3", "--gc", collector, "-Xmixed", tier, compiler,
                           "-XX:+VerifyPasses", "-XX:CounterHalfLifeSteps=50k",
                           i == 1 ? "-XX:-UseMachineCode" : "-XX:+UseMachineCode", main_class));
    g_autoptr(Debuggee) compiled = trips[0], interpreted = trips[1], straight = trips[2];
    gint64 length = moment_of(debuggee_go(straight, "end")).step;
    gint32 stride = (gint32)(length / (test_is_full() ? 100 : 6));
    for (gint64 step = 0; step + 2 * (gint64)stride < length;) {
        step += g_test_rand_int_range(1, stride);
        run_to_step(compiled, step);
        step += g_test_rand_int_range(1, stride);
        run_to_step(compiled, step);
        run_to_step(interpreted, step);
        assert_same_state(compiled, interpreted);
    }
    debuggee_go(compiled, "end");
    debuggee_go(interpreted, "end");
    assert_same_state(compiled, interpreted);
    assert_same_state(straight, interpreted);
    g_assert_cmpint(debuggee_int(straight->state, "code_bytes"), >, 0);
    debuggee_do(straight, named_query("jit", g_variant_new_parsed("{'speeds': <true>}")));
    g_assert_cmpint(debuggee_int(straight->state, "exits"), >, 0);
}

static void test_states(void)
{
    for (int round = test_is_full() ? 10 : 1; round > 0; round--) {
        g_autofree char *classes = compile_random_program();
        compare_runs(classes, "Main", "-XX:CompileThreshold=30", "-Xbatch");
        compare_runs(classes, "Main", "-Xcomp", round % 2 ? IN_BACKGROUND : "-Xbatch");
    }
}

static void test_fast_paths(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/jit/programs/FastPaths.java", NULL);
    assert_tiers_agree(classes, "FastPaths", NULL, NULL);
    for (int round = test_is_full() ? 8 : 1; round > 0; round--)
        compare_runs(classes, "FastPaths", "-XX:CompileThreshold=100", "-Xbatch");
}

/* The cache is emptied again and again while code is pending and exceptions wait for it. */
static void test_tiny_cache(void)
{
    g_autofree char *classes = compile_random_program();
    g_autofree char *expected = NULL;
    for (const char *const *compiler = WORDS("-Xbatch", IN_BACKGROUND); *compiler; compiler++) {
        g_autoptr(CommandResult) run = test_run_jvmscope(
            test_jdk(),
            WORDS("run", "--seed", "3", "-Xmixed", *compiler, "-XX:CompileThreshold=20",
                  "-XX:ReservedCodeCacheSize=96k", "-XX:+PrintCompilation", "-cp", classes, "Main"),
            NULL);
        g_assert_cmpint(run->status, ==, 0);
        g_autoptr(GRegex) time = g_regex_new("^ +[0-9]+ ", G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *actual = g_regex_replace_literal(time, run->out, -1, 0, "", 0, NULL);
        if (expected)
            test_assert_same_text(actual, expected);
        else
            expected = g_steal_pointer(&actual);
    }
}

/* Threads, references, class loaders and a stack that overflows. */
static void test_case_states(gconstpointer name)
{
    g_autofree char *folder = g_strconcat("tests/cases/programs/", name, NULL);
    g_autofree char *classes = test_compile(test_jdk(), folder, NULL);
    compare_runs(classes, "Main", "-XX:CompileThreshold=20", IN_BACKGROUND);
    if (test_is_full())
        compare_runs(classes, "Main", "-XX:CompileThreshold=20", "-Xbatch");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/jit/random/java", test_java);
    g_test_add_func("/jit/random/bytecode", test_bytecode);
    g_test_add_func("/jit/selection", test_selection);
    g_test_add_func("/jit/fast-paths", test_fast_paths);
    g_test_add_func("/jit/tiny-cache", test_tiny_cache);
    g_test_add_func("/jit/random/states", test_states);
    for (const char *const *name =
             WORDS("executors-locks-futures-forkjoin", "class-loader-delegation-and-unloading");
         *name; name++) {
        g_autofree char *path = g_strconcat("/jit/states/", *name, NULL);
        g_test_add_data_func(path, g_intern_string(*name), test_case_states);
    }
    return g_test_run();
}
