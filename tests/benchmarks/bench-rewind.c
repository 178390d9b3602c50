/* Rewinding a long run: what recording costs, and how long a step back and a jump take.
 * Each line is a figure for build-aux/benchmark. An argument replaces the five billion bytecodes.
 */
#include "tests/support/debuggee.h"

enum {
    JUMPS = 30,
    STEPS_PER_JUMP = 20,
    STEPS_PER_ROUND = 300, /* at least, in Busy.java */
};

static double milliseconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static double timed(Debuggee *debuggee, Request *request)
{
    gint64 start = g_get_monotonic_time();
    debuggee_do(debuggee, request);
    return milliseconds_since(start);
}

static void report(const char *work, const char *live, double ours, const char *peer_name,
                   double peer, const char *unit, const char *target)
{
    g_print("%s, %s MB live\t%.2f\t%s\t%.2f\t%s\t%s\n", work, live, ours, peer_name, peer, unit,
            target);
}

static double run_unrecorded(const char *live, const char *rounds)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/session/programs", NULL);
    gint64 start = g_get_monotonic_time();
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(), WORDS("run", "-cp", classes, "Busy", live, rounds), NULL);
    g_assert_cmpint(run->status, ==, 0);
    return milliseconds_since(start);
}

static void measure_rewinding(const char *live, gint64 steps, gboolean has_targets)
{
    g_autofree char *rounds = g_strdup_printf("%" G_GINT64_FORMAT, steps / STEPS_PER_ROUND);
    const char *within = has_targets ? "at most 1" : "";
    double plain = run_unrecorded(live, rounds);
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Busy", live, rounds));
    double recorded = timed(debuggee, request_move(GRANULARITY_LINE, MOVE_RUN, MOVE_FORWARD));
    gint64 end = moment_of(debuggee->state).step;
    gint64 oldest = debuggee_int(debuggee->state, "oldest");
    g_assert_cmpint(end, >=, steps);
    g_autoptr(GVariant) timeline = named_take(session_get_timeline(debuggee->session, 0, end, 1));

    double jumps[JUMPS];
    double backs[JUMPS * STEPS_PER_JUMP];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < JUMPS; i++) {
        gint64 step = (gint64)g_rand_double_range(random, (double)oldest + 1e6, (double)end);
        jumps[i] = timed(debuggee, request_go_to_step(step, 0));
        for (int j = 0; j < STEPS_PER_JUMP; j++)
            backs[i * STEPS_PER_JUMP + j] =
                timed(debuggee, request_move(j % 2 ? GRANULARITY_LINE : GRANULARITY_BYTECODE,
                                             MOVE_INTO, MOVE_BACK));
    }
    report("Recorded run", live, recorded, "jvmscope run", plain, "ms",
           has_targets ? "at most 1.25" : "");
    report("History's memory", live, (double)record_int(timeline, "history_bytes", 0) / (1 << 20),
           "budget", LAUNCH_DEFAULT_HISTORY >> 20, "MB", "at most 1");
    report("History's span", live, (double)(end - oldest) / 1e6, "the run", (double)end / 1e6,
           "million steps", "");
    report("Step back (median)", live, test_percentile(backs, G_N_ELEMENTS(backs), 50), "budget",
           16, "ms", within);
    report("Step back (99th percentile)", live, test_percentile(backs, G_N_ELEMENTS(backs), 99),
           "budget", 50, "ms", within);
    report("Jump (median)", live, test_percentile(jumps, JUMPS, 50), "budget", 300, "ms", within);
    report("Jump (slowest)", live, test_percentile(jumps, JUMPS, 100), "budget", 300, "ms", within);
}

int main(int argc, char **argv)
{
    gint64 steps = argc > 1 ? g_ascii_strtoll(argv[1], NULL, 10) : 5000000000;
    test_init(&argc, &argv);
    measure_rewinding("32", steps, TRUE);
    measure_rewinding("256", steps, FALSE);
    return 0;
}
