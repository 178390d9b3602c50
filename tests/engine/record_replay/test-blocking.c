/* Sockets, pipes, child processes, signals, the console and the clock. */
#include "tests/support/revisit.h"

#include <glib/gstdio.h>
#include <signal.h>

#define FOLDER "tests/engine/record_replay/programs"

static void test_like_java(gconstpointer jdk)
{
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    test_assert_like_java(jdk, WORDS("-cp", classes, "Blocking"), NULL);
}

static void test_signals(void)
{
    static const char *const states[] = {"compute", "sleep", "read"};
    signal(SIGINT, SIG_DFL); /* a shell starts background jobs deaf to it */
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        test_assert_like_java(test_jdk(), WORDS("-cp", classes, "Signalled", "TERM", states[i]),
                              NULL);
    test_assert_like_java(test_jdk(), WORDS("-cp", classes, "Signalled", "INT", "sleep"), NULL);
}

static void test_rewinding(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(TestRun) java = test_run_java(test_jdk(), WORDS("-cp", classes, "Blocking"), NULL);
    g_autofree char *scratch = test_scratch_folder();
    g_assert_cmpint(g_chdir(scratch), ==, 0);
    g_autoptr(Trip) trip = trip_start(classes, WORDS(DENSE_CHECKPOINTS, "Blocking"));
    revisit_events(trip, "thread.switch", test_is_full() ? 100000 : 1000000);
    g_autofree char *printed = trip_console(trip, "out");
    test_assert_same_text(printed, java->out);
}

/* The other thread counts to its end while main waits for a line that has not been typed. */
static void test_console_stalls_nobody(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(Trip) trip = trip_start(classes, WORDS("Prompt"));
    trip_go(trip, "Prompt.ticked@0");
    query_threads(trip, "{}");
    TRIP_ASSERT(trip, "columns.0.doing", "outside");
    session_send_input(trip->session, "A");
    trip_go(trip, "end");
    g_autofree char *printed = trip_console(trip, "out");
    g_assert_cmpstr(printed, ==, "ticked\nread 65\n");
}

/* If a checkpoint kept a pipe open, its reader would wait for ever. */
static void test_checkpoints_hold_no_descriptors(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(Trip) trip = trip_start(classes, WORDS(DENSE_CHECKPOINTS, "Pipes"));
    trip_go(trip, "end");
    g_autofree char *printed = trip_console(trip, "out");
    g_assert_cmpstr(printed, ==, "480 ended\n");
}

static char *run_seeded(const char *classes, const char *seed)
{
    g_autoptr(TestRun) run =
        test_run_jvmscope(test_jdk(), WORDS("run", "--seed", seed, "-cp", classes, "Clocks"), NULL);
    g_assert_cmpint(run->status, ==, 0);
    return g_steal_pointer(&run->out);
}

/* The program sleeps for a day. */
static void test_seeded_clock(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autofree char *first = run_seeded(classes, "1"), *again = run_seeded(classes, "1");
    g_autofree char *other = run_seeded(classes, "2");
    test_assert_contains(first, "slept 24 hours\n");
    g_assert_cmpstr(first, ==, again);
    g_assert_cmpstr(first, !=, other);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *path = g_strdup_printf("/blocking/%d/like-java", (*jdk)->release);
        g_test_add_data_func(path, *jdk, test_like_java);
    }
    g_test_add_func("/blocking/signals", test_signals);
    g_test_add_func("/blocking/console", test_console_stalls_nobody);
    g_test_add_func("/blocking/seeded-clock", test_seeded_clock);
    g_test_add_func("/blocking/rewinding", test_rewinding);
    g_test_add_func("/blocking/descriptors", test_checkpoints_hold_no_descriptors);
    return g_test_run();
}
