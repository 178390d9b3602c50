/* What is ZGC's alone: reading changes the heap, and yet no tier and no query may change the run.
 */
#include "tests/support/debuggee.h"

static char *classes;

static Debuggee *start(const char *option)
{
    return debuggee_start(classes, WORDS("--gc", "zgc", "--seed", "3", "-Xmx96k", "-XX:+VerifyHeap",
                                         "-XX:CompileThreshold=50", "-XX:CheckpointSteps=200k",
                                         option, "Healing"));
}

static GVariant *ask_heap(Debuggee *debuggee)
{
    g_autoptr(GError) error = NULL;
    GVariant *parameters = g_variant_new_parsed("{'tab': <'colours'>, 'graph': <true>}");
    GVariant *reply = named_call(debuggee->session, named_query("heap", parameters), &error);
    g_assert_no_error(error);
    return reply;
}

/* Every object's address, the references' colours, and how many the barrier has healed. */
static char *describe(Debuggee *debuggee)
{
    g_autoptr(GVariant) reply = ask_heap(debuggee);
    return g_strdelimit(g_variant_print(reply, false), ",", '\n');
}

/* One run is interpreted and hears of each healing; the other runs machine code straight there. */
static void test_tiers_heal_alike(void)
{
    g_autoptr(Debuggee) watched = start("-XX:-UseMachineCode"), straight = start("-Xmixed");
    g_autoptr(GPtrArray) moments = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    debuggee_go(watched, "gc.end#6");
    while (moments->len < 8 || g_hash_table_size(causes) < 4) {
        debuggee_do(watched, request_move_to_event("gc.end", MOVE_IN_LIBRARY));
        g_assert_false(record_bool(watched->state, "ended"));
        for (int i = 0; i < 8; i++) {
            debuggee_do(watched, request_move_to_event("gc.barrier", MOVE_IN_LIBRARY));
            g_hash_table_add(causes, debuggee_text(watched->state, "event.cause"));
            g_variant_unref(ask_heap(watched));
        }
        /* Its number within the step depends on any healing just before it. */
        debuggee_do(watched, request_move_to_event("gc.move,gc.mark", MOVE_IN_LIBRARY));
        Moment at = moment_of(watched->state);
        g_ptr_array_add(moments,
                        g_strdup_printf("%" G_GINT64_FORMAT ".%d", at.step, (int)at.substep));
        g_ptr_array_add(seen, describe(watched));
    }

    /* Forwards in the leader, and then backwards from its checkpoints. */
    for (guint i = 0; i < 2 * moments->len; i++) {
        guint index = i < moments->len ? i : 2 * moments->len - 1 - i;
        debuggee_go(straight, moments->pdata[index]);
        g_autofree char *there = describe(straight);
        test_assert_same_text(there, seen->pdata[index]);
    }
    debuggee_go(watched, "end");
    debuggee_go(straight, "end");
    g_autofree char *first = describe(watched), *second = describe(straight);
    test_assert_same_text(second, first);
}

/* In milliseconds of the seeded clock, which come from the work done. */
static double longest_pause(const char *megabytes, const char *maximum)
{
    g_autofree char *programs = test_compile(test_jdk(), "tests/benchmarks/collection", NULL);
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(),
                          WORDS("run", "--seed", "1", "-XX:+UseZGC", maximum, "-Xlog:gc*", "-cp",
                                programs, "Lasting", megabytes),
                          NULL);
    g_assert_cmpint(run->status, ==, 0);
    test_assert_contains(run->out, "Concurrent Relocate");
    g_autoptr(GRegex) pause = g_regex_new("Pause .* ([\\d.]+)ms$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    double longest = 0;
    for (g_regex_match(pause, run->out, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *time = g_match_info_fetch(match, 1);
        longest = MAX(longest, g_ascii_strtod(time, NULL));
    }
    g_assert_cmpfloat(longest, >, 0);
    return longest;
}

static void test_pauses_do_not_grow(void)
{
    g_assert_cmpfloat(longest_pause("20", "-Xmx60m"), <=, 1.5 * longest_pause("2", "-Xmx6m"));
}

/* Each cycle traces the whole heap, so there must not be one for each of the last few objects. */
static void test_full_heap_fails_soon(void)
{
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(),
                          WORDS("run", "--gc", "zgc", "-Xmx8m", "-Xlog:gc*", "-cp", classes,
                                "Demonstrations", "fill"),
                          NULL);
    test_assert_contains(run->err, "java.lang.OutOfMemoryError: Java heap space");
    test_assert_contains(run->out, "Allocation Stall (main)");
    g_auto(GStrv) cycles = g_strsplit(run->out, "Pause Mark Start", -1);
    g_assert_cmpuint(g_strv_length(cycles), <, 32);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/heap/programs", NULL);
    g_test_add_func("/zgc/tiers-heal-alike", test_tiers_heal_alike);
    g_test_add_func("/zgc/pauses-do-not-grow", test_pauses_do_not_grow);
    g_test_add_func("/zgc/full-heap-fails-soon", test_full_heap_fails_soon);
    return g_test_run();
}
