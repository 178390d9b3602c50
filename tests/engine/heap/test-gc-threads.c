/* Safepoints, workers, adaptive sizes and TLABs under real programs. */
#include "tests/support/debuggee.h"

static char *classes, *throughput;

static char *output_in(const char *folder, const char *options_and_program)
{
    g_autofree char *line = g_strconcat("run --seed 1 ", options_and_program, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(), (const char *const *)words, &(TestSetting){.folder = folder});
    if (run->status != 0)
        g_error("%s failed:\n%s", options_and_program, run->err);
    return g_steal_pointer(&run->out);
}

typedef struct {
    int count;
    double sum, most, last;
} Numbers;

/* What the one group of `pattern` matches, all through the text. */
static Numbers numbers_in(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Numbers numbers = {0};
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *digits = g_match_info_fetch(match, 1);
        numbers.last = g_ascii_strtod(digits, NULL);
        numbers.sum += numbers.last;
        numbers.most = MAX(numbers.most, numbers.last);
        numbers.count++;
    }
    return numbers;
}

static GVariant *ask(Debuggee *debuggee, const char *topic, const char *params)
{
    return debuggee_do(debuggee, named_query(topic, g_variant_new_parsed(params)));
}

/* The program prints how far each thread came and the clock, and the log each wait and pause. */
static void test_tiers(gconstpointer collector)
{
    const char *form = "--gc %s -Xmx96k -XX:+VerifyHeap -XX:+UseTLAB -XX:CompileThreshold=100 "
                       "-Xlog:gc,safepoint -XX:%cUseMachineCode Safepoints 10000";
    g_autofree char *compiled = g_strdup_printf(form, collector, '+');
    g_autofree char *interpreted = g_strdup_printf(form, collector, '-');
    g_autofree char *log = output_in(classes, compiled), *again = output_in(classes, interpreted);
    test_assert_same_text(log, again);
    g_assert_cmpfloat(numbers_in(log, "Reaching safepoint: (\\d+) ns").most, >, 0);
    g_assert_cmpint(numbers_in(log, "Pause .* (0\\.000)ms").count, ==, 0);
}

#define SAFEPOINTS "--seed", "1", "-Xmx32k", "Safepoints", "3000"

static char *picture(Debuggee *debuggee)
{
    return g_variant_print(ask(debuggee, "threads", "{'safepoint': <true>}"), false);
}

static void test_stepping(void)
{
    g_autoptr(Debuggee) straight = debuggee_start(classes, WORDS(SAFEPOINTS));
    debuggee_go(straight, "end");
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("-XX:CheckpointSteps=200000", SAFEPOINTS));
    debuggee_go(debuggee, "gc.safepoint");
    DEBUGGEE_ASSERT(debuggee, "event.cause", "requested");
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
    gint64 awaited = debuggee_int(debuggee->state, "event.count");
    gint64 first = moment_of(debuggee->state).step + 1;
    for (bool waits = true; waits;) {
        g_autofree char *step = g_strdup_printf("%" G_GINT64_FORMAT, first + seen->len);
        debuggee_go(debuggee, step);
        g_ptr_array_add(seen, picture(debuggee));
        gint64 now = debuggee_int(debuggee->state, "safepoint.awaited");
        g_autoptr(GVariant) cause = debuggee_find(debuggee->state, "safepoint.cause");
        waits = cause != NULL;
        g_assert_true(!waits || (now > 0 && now <= awaited));
        g_assert_cmpuint(seen->len, <, 200);
        awaited = now;
    }
    g_assert_cmpuint(seen->len, >, 1);
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_autofree char *expected = debuggee_console(straight, "out");
    g_assert_cmpstr(printed, ==, expected);
    for (guint i = seen->len; i-- > 0;) {
        debuggee_do(debuggee, request_go_to_step(first + i, 0));
        g_autofree char *again = picture(debuggee);
        g_assert_cmpstr(again, ==, seen->pdata[i]);
    }
}

static Debuggee *start_polls(void)
{
    g_autofree char *example = test_compile(test_jdk(), "examples/515-safepoints", NULL);
    return debuggee_start(example, WORDS("--seed", "1", "-Xmx16k", "Polls"));
}

static void assert_lane_ends(Debuggee *debuggee, int lane, const char *letters)
{
    g_autofree char *path = g_strdup_printf("chart.lanes.%d.periods", lane);
    g_autofree char *periods = debuggee_text(debuggee->state, path);
    g_assert_cmpstr(periods + strlen(periods) - strlen(letters), ==, letters);
}

static void test_roots_and_lanes(void)
{
    g_autoptr(Debuggee) debuggee = start_polls();
    debuggee_go(debuggee, "gc.end");
    g_free(picture(debuggee));
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.0.standing", "inside");
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.1.standing", "blocked");
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.2.standing", "loop");
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.2.frames.0.roots", "1");
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.2.frames.0.slots.0.root", "true");
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.2.frames.0.slots.1.root", "false");
    assert_lane_ends(debuggee, 0, "Rss");
    assert_lane_ends(debuggee, 1, "www");
    assert_lane_ends(debuggee, 2, "rRs");
    assert_lane_ends(debuggee, 3, "wSP");
}

static void test_held_thread(void)
{
    g_autoptr(Debuggee) debuggee = start_polls();
    debuggee_go(debuggee, "Polls.java:31");
    g_free(picture(debuggee));
    DEBUGGEE_ASSERT(debuggee, "safepoint.threads.2.standing", "between");
    Action hold = {.kind = ACTION_HOLD_THREAD,
                   .thread = debuggee_int(debuggee->state, "safepoint.threads.2.id"),
                   .held = true};
    debuggee_do(debuggee, request_action(&hold));
    debuggee_do(debuggee, request_move_to_event("gc", MOVE_FORWARD));
    DEBUGGEE_ASSERT(debuggee, "event.kind", "gc.start");
}

/* The program counts as many threads as without workers, and takes as many steps with any number.
 */
static void test_workers_are_unseen(void)
{
    gint64 steps[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(Debuggee) debuggee = debuggee_start(
            classes, WORDS("--seed", "1", "--gc", "parallel", "-Xmx64k",
                           i ? "-XX:ParallelGCThreads=1" : "-XX:ParallelGCThreads=9", "Counting"));
        steps[i] = moment_of(debuggee_go(debuggee, "end")).step;
        g_autofree char *printed = debuggee_console(debuggee, "out");
        g_autofree char *alone = output_in(classes, "-Xmx64k Counting");
        g_assert_cmpstr(printed, ==, alone);
    }
    g_assert_cmpint(steps[0], ==, steps[1]);
}

static double young_pause(const char *options)
{
    g_autofree char *words = g_strconcat(options, " -Xmn2m -Xlog:gc Counting", NULL);
    g_autofree char *log = output_in(classes, words);
    return numbers_in(log, "Pause Young .* ([0-9.]+)ms").most;
}

static void test_work_is_shared(void)
{
    double one = young_pause("--gc parallel -XX:ParallelGCThreads=1");
    g_assert_cmpfloat_with_epsilon(one, young_pause("--gc generational"), one / 10);
    g_assert_cmpfloat(young_pause("-XX:+UseParallelOldGC"), <, one / 2);
}

static Numbers eden_sizes(const char *option)
{
    g_autofree char *words = g_strconcat("-XX:+UseParallelGC -Xms48k -Xmx32m -Xlog:gc+heap ",
                                         option, " Throughput", NULL);
    g_autofree char *log = output_in(throughput, words);
    return numbers_in(log, "Eden: \\S+->\\d+K\\((\\d+)K\\)");
}

static void test_goals(void)
{
    Numbers usual = eden_sizes("-XX:GCTimeRatio=99");
    Numbers brief = eden_sizes("-XX:MaxGCPauseMillis=1");
    g_assert_cmpfloat(brief.last, <, brief.most);
    g_assert_cmpfloat(brief.most, <, usual.most);
    g_assert_cmpint(brief.count, >, usual.count);
    g_assert_cmpfloat(eden_sizes("-XX:GCTimeRatio=1").most, ==, 12);
    g_assert_cmpfloat(eden_sizes("-XX:-UseAdaptiveSizePolicy").most, ==, 12);
}

/* The textbook's first experiment, which goes differently under Parallel. */
static void test_large_object(void)
{
    g_autofree char *log =
        output_in(classes, "-XX:+UseParallelGC -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 "
                           "-Xlog:gc* Demonstrations eden");
    g_assert_null(strstr(log, "Pause"));
    test_assert_contains(log, "object space 10240K, 40% used");
}

static double refills_per_collection(const char *option)
{
    g_autofree char *words =
        g_strconcat("-Xms6m -Xmx6m -Xlog:gc+tlab=debug ", option, " Counting", NULL);
    g_autofree char *log = output_in(classes, words);
    return numbers_in(log, "TLAB totals: thrds: 1  refills: (\\d+)").last;
}

static void test_tlab_sizes(void)
{
    g_assert_cmpfloat_with_epsilon(refills_per_collection("-XX:+UseTLAB"), 50, 1.5);
    g_assert_cmpfloat_with_epsilon(refills_per_collection("-XX:TLABWasteTargetPercent=5"), 10, 1.5);
    g_assert_cmpfloat_with_epsilon(refills_per_collection("-XX:TLABSize=8k"), 50, 1.5);
    g_assert_cmpfloat(refills_per_collection("-XX:TLABSize=8k -XX:-ResizeTLAB"), >, 190);
    g_autofree char *old = output_in(classes, "-XX:+PrintTLAB Counting");
    test_assert_contains(old, "TLAB: gc thread: ");
    test_assert_contains(old, "fast: 0B max: 0B\n");
    g_autofree char *none = output_in(classes, "-XX:+PrintTLAB -XX:-UseTLAB Counting");
    g_assert_null(strstr(none, "TLAB"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/heap/programs", NULL);
    throughput = test_compile(test_jdk(), "examples/517-parallel-collector", NULL);
    test_add_for_each_collector("/heap/safepoints/tiers", test_tiers);
    g_test_add_func("/heap/safepoints/stepping", test_stepping);
    g_test_add_func("/heap/safepoints/roots-and-lanes", test_roots_and_lanes);
    g_test_add_func("/heap/safepoints/held-thread", test_held_thread);
    g_test_add_func("/heap/parallel/unseen", test_workers_are_unseen);
    g_test_add_func("/heap/parallel/shared", test_work_is_shared);
    g_test_add_func("/heap/parallel/goals", test_goals);
    g_test_add_func("/heap/parallel/large-object", test_large_object);
    g_test_add_func("/heap/tlabs/sizes", test_tlab_sizes);
    return g_test_run();
}
