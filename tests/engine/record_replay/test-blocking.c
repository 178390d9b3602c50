/* Sockets, pipes, locks, look-ups, child processes, signals, the console and the clocks. */
#include "tests/support/revisit.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>

#define FOLDER "tests/engine/record_replay/programs"

static void test_like_java(gconstpointer jdk)
{
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    test_assert_like_java(jdk, WORDS("-cp", classes, "Blocking"), NULL);
    test_assert_like_java(jdk, WORDS("-cp", classes, "Waits"), NULL);
}

/* JDK 17 still has the sockets of JDK 8, which end a blocked call in a way of their own. */
static void test_old_sockets(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    test_assert_like_java(test_jdk(),
                          WORDS("-Djdk.net.usePlainSocketImpl",
                                "-Djdk.net.usePlainDatagramSocketImpl", "-cp", classes, "Blocking"),
                          NULL);
}

static void test_lookups(gconstpointer data)
{
    const Jdk *jdk = data;
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    g_autofree char *option = test_compile_library(jdk, FOLDER "/resolver.c");
    g_autofree char *preload =
        g_strconcat("LD_PRELOAD=", strchr(option, '=') + 1, "/libresolver.so", NULL);
    g_autofree char *sanitizer =
        g_strconcat("ASAN_OPTIONS=verify_asan_link_order=0:", g_getenv("ASAN_OPTIONS"), NULL);
    g_autofree char *engine = test_build_path("engine/jvmscope-engine");
    g_autoptr(CommandResult) run = test_run(
        WORDS("env", preload, sanitizer, engine, "--jdk", jdk->home, "-cp", classes, "Lookups"),
        NULL);
    g_assert_cmpstr(run->out, ==, "localhost/127.0.0.1\nlocalhost\nroot\n");
}

static void test_signals(void)
{
    static const char *const states[] = {"compute", "sleep", "read", "open"};
    signal(SIGINT, SIG_DFL); /* a shell starts background jobs deaf to it */
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++)
        test_assert_like_java(test_jdk(), WORDS("-cp", classes, "Signalled", "TERM", states[i]),
                              NULL);
    test_assert_like_java(test_jdk(), WORDS("-cp", classes, "Signalled", "INT", "sleep"), NULL);
}

/* A seeded run waits for a full standard output as a whole, but not so deeply as to miss a signal.
 */
static void test_signal_while_output_is_full(void)
{
    const char *script = "\"$@\" | { read -r pid; sleep 0.2; kill $pid; "
                         "while kill -0 $pid 2>/dev/null; do sleep 0.02; done; }";
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autofree char *engine = test_build_path("engine/jvmscope-engine");
    g_autoptr(CommandResult) run =
        test_run(WORDS("sh", "-c", script, "sh", engine, "--jdk", test_jdk()->home, "--seed", "1",
                       "-cp", classes, "Flood"),
                 NULL);
    g_assert_cmpstr(run->err, ==, "hook ran");
}

static void test_rewinding(gconstpointer program)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(CommandResult) java = test_run_java(test_jdk(), WORDS("-cp", classes, program), NULL);
    g_autofree char *scratch = test_scratch_folder();
    g_assert_cmpint(g_chdir(scratch), ==, 0);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS(DENSE_CHECKPOINTS, program));
    revisit_events(debuggee, "thread.switch", test_is_full() ? 100000 : 1000000);
    g_autofree char *printed = debuggee_console(debuggee, "out");
    test_assert_same_text(printed, java->out);
}

/* The other thread counts to its end while main waits for a line that has not been typed. */
static void test_console_stalls_nobody(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Prompt"));
    debuggee_go(debuggee, "Prompt.ticked@0");
    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "columns.0.doing", "outside");
    session_send_input(debuggee->session, "A");
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_assert_cmpstr(printed, ==, "ticked\nread 65\n");
}

/* If a checkpoint kept a pipe open, its reader would wait for ever. */
static void test_checkpoints_hold_no_descriptors(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS(DENSE_CHECKPOINTS, "Pipes"));
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_assert_cmpstr(printed, ==, "480 ended\n");
}

static guint count_processes_that_map(const char *path)
{
    guint count = 0;
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *folder = g_build_filename("/proc", name, NULL);
        g_autofree char *command = test_read(folder, "comm");
        g_autofree char *maps =
            g_strcmp0(command, "jvmscope-engine\n") == 0 ? test_read(folder, "maps") : NULL;
        count += maps && strstr(maps, path);
    }
    return count;
}

/* Neither a checkpoint nor a run that has ended may keep a port, a lock or a mapped file. */
static void test_history_holds_nothing(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "mapped", NULL);
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("-XX:CheckpointSteps=5k", "Released", path));
    debuggee_go(debuggee, "Released.java:32");
    g_assert_cmpuint(count_processes_that_map(path), ==, 1);
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out"),
                    *port = debuggee_console(debuggee, "err");
    g_assert_cmpstr(printed, ==, "0 failures\n");
    g_assert_cmpuint(count_processes_that_map(path), ==, 0);

    int file = open(path, O_WRONLY);
    g_assert_cmpint(lockf(file, F_TLOCK, 0), ==, 0);
    close(file);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
    g_autoptr(GSocketAddress) address =
        g_inet_socket_address_new_from_string("127.0.0.1", g_ascii_strtoull(port, NULL, 10));
    g_assert_true(g_socket_bind(socket, address, FALSE, NULL));
}

/* currentTimeMillis() has followed the host through a pause, which nanoTime() leaves out. */
static void test_paused_clocks(void)
{
    enum {
        PAUSE_MS = 400
    };
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Paused"));
    gint64 started = g_get_monotonic_time();
    debuggee_go(debuggee, "Paused.pause@0");
    g_usleep(PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    gint64 resumed = g_get_real_time() / 1000;
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    char *rest;
    g_assert_cmpint(g_ascii_strtoll(printed, &rest, 10), <=,
                    (g_get_monotonic_time() - started) / 1000 - PAUSE_MS);
    g_assert_cmpint(g_ascii_strtoll(rest, NULL, 10), >=, resumed);
    g_assert_cmpint(g_ascii_strtoll(rest, NULL, 10), <=, g_get_real_time() / 1000);
}

/* Neither the JIT nor the length of the command line changes what a seed gives. */
static void test_seed_alone_decides(gconstpointer jdk)
{
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    g_autofree char *longer = g_strconcat(classes, "/./././.", NULL);
    for (int i = 0; i < (test_is_full() ? 10 : 1); i++) {
        g_autofree char *seed = g_strdup_printf("%d", g_test_rand_int_range(0, 1000000));
        g_autoptr(CommandResult) mixed = test_run_jvmscope(
            jdk, WORDS("run", "--seed", seed, "-Xmx8m", "-cp", classes, "Seeded"), NULL);
        g_autoptr(CommandResult) interpreted = test_run_jvmscope(
            jdk, WORDS("run", "--seed", seed, "-Xmx8m", "-Xint", "-cp", longer, "Seeded"), NULL);
        g_assert_cmpint(mixed->status, ==, 0);
        g_assert_cmpstr(interpreted->out, ==, mixed->out);
    }
}

static char *run_seeded(const char *classes, const char *seed)
{
    g_autoptr(CommandResult) run =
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

static void add_jdk_test(const Jdk *jdk, const char *name, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/blocking/%d/%s", jdk->release, name);
    g_test_add_data_func(path, jdk, test);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        add_jdk_test(*jdk, "like-java", test_like_java);
        add_jdk_test(*jdk, "lookups", test_lookups);
        add_jdk_test(*jdk, "seed", test_seed_alone_decides);
    }
    if (test_jdk()->release == 17)
        g_test_add_func("/blocking/old-sockets", test_old_sockets);
    g_test_add_func("/blocking/signals", test_signals);
    g_test_add_func("/blocking/full-output", test_signal_while_output_is_full);
    g_test_add_func("/blocking/console", test_console_stalls_nobody);
    g_test_add_func("/blocking/seeded-clock", test_seeded_clock);
    g_test_add_func("/blocking/paused-clocks", test_paused_clocks);
    g_test_add_data_func("/blocking/rewinding", "Blocking", test_rewinding);
    g_test_add_data_func("/blocking/rewinding-waits", "Waits", test_rewinding);
    g_test_add_func("/blocking/history-holds-nothing", test_history_holds_nothing);
    g_test_add_func("/blocking/descriptors", test_checkpoints_hold_no_descriptors);
    return g_test_run();
}
