/* A session over its life: pausing, input, the user's actions, the budget, and things that die. */
#include "engine/session/history/history.h"
#include "tests/support/debuggee.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

typedef struct {
    gboolean progressed, wants_input, fault;
    GVariant *reply;
} Watch;

static void on_progress(Session *session, const Progress *status, Watch *watch)
{
    watch->progressed = TRUE;
    watch->wants_input |= status->wants_input;
    watch->fault |= status->fault != NULL;
}

static void on_reply(GObject *session, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    ((Watch *)data)->reply =
        named_take(session_call_finish(JVMSCOPE_SESSION(session), result, &error));
    g_assert_no_error(error);
}

static void wait_for(const gboolean *flag)
{
    while (!*flag)
        g_main_context_iteration(NULL, TRUE);
}

static void begin_running(Debuggee *debuggee, Watch *watch)
{
    while (g_main_context_iteration(NULL, FALSE))
        ;
    *watch = (Watch){0};
    g_signal_connect(debuggee->session, "progress", G_CALLBACK(on_progress), watch);
    session_call_async(debuggee->session, request_move(GRANULARITY_LINE, MOVE_RUN, 0), on_reply,
                       watch);
}

static void await_reply(Debuggee *debuggee, Watch *watch, const char *reason)
{
    while (!watch->reply)
        g_main_context_iteration(NULL, TRUE);
    g_signal_handlers_disconnect_by_data(debuggee->session, watch);
    g_clear_pointer(&debuggee->state, g_variant_unref);
    debuggee->state = watch->reply;
    DEBUGGEE_ASSERT(debuggee, "reason", reason);
}

/* The engines among a process's children, oldest first. */
static GArray *engine_pids(pid_t parent)
{
    GArray *pids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    g_autofree char *all = g_strdup_printf("/proc/%d/task", parent);
    g_autoptr(GDir) tasks = g_dir_open(all, 0, NULL);
    for (const char *task; (task = g_dir_read_name(tasks));) {
        g_autofree char *folder = g_build_filename(all, task, NULL);
        g_autofree char *text = test_read(folder, "children");
        g_auto(GStrv) children = g_strsplit(text ? text : "", " ", -1);
        for (char **child = children; *child && **child; child++) {
            g_autofree char *process = g_build_filename("/proc", *child, NULL);
            g_autofree char *name = test_read(process, "comm");
            pid_t pid = (pid_t)g_ascii_strtoll(*child, NULL, 10);
            if (name && g_str_has_prefix(name, "jvmscope-engine"))
                g_array_append_val(pids, pid);
        }
    }
    return pids;
}

static guint count_descriptors(void)
{
    guint count = 0;
    g_autoptr(GDir) descriptors = g_dir_open("/proc/self/fd", 0, NULL);
    while (g_dir_read_name(descriptors))
        count++;
    return count;
}

/* Whatever the program is stuck in, it can be sampled, paused, rewound and run on. */
static void test_pause(gconstpointer how)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", how));
    debuggee_do(debuggee, request_begin());
    Watch watch;
    for (int round = 0; round < 2; round++) {
        begin_running(debuggee, &watch);
        wait_for(&watch.progressed);
        debuggee_do(debuggee, named_query("overview", NULL));
        session_pause(debuggee->session);
        await_reply(debuggee, &watch, "pause");
        DEBUGGEE_ASSERT(debuggee, "live", "true");
        Moment paused = moment_of(debuggee->state);

        debuggee_do(debuggee, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_BACK));
        g_assert_true(moment_before(moment_of(debuggee->state), paused));
        debuggee_do(debuggee, request_go_to_step(G_MAXINT64, 0));
        g_assert_true(moment_equal(moment_of(debuggee->state), paused));
    }
}

static void type_when_asked(Debuggee *debuggee, const char *text, const char *reason)
{
    Watch watch;
    begin_running(debuggee, &watch);
    wait_for(&watch.wants_input);
    session_send_input(debuggee->session, text);
    await_reply(debuggee, &watch, reason);
}

static void test_run_again(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", "echo"));
    debuggee_set_breakpoints(debuggee, "[<{'source': <'Troubles.java'>, 'line': <19>}>]");
    type_when_asked(debuggee, "一\n", "breakpoint");
    Moment first = moment_of(debuggee->state);
    type_when_asked(debuggee, "two\n", "breakpoint");
    debuggee_run(debuggee, MOVE_BACK);

    debuggee_do(debuggee, request_run_again());
    g_assert_true(moment_equal(moment_of(debuggee->state), first));
    DEBUGGEE_ASSERT(debuggee, "live", "true");
    type_when_asked(debuggee, "three\n", "breakpoint");
    type_when_asked(debuggee, NULL, "end");
    g_autofree char *typed = debuggee_console(debuggee, "in");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_assert_cmpstr(typed, ==, "一\nthree\n");
    g_assert_cmpstr(printed, ==, "got 一\ngot three\n");
}

static Request *hold(gint64 thread, gboolean held)
{
    return named_action("hold-thread",
                        g_variant_new_parsed("{'thread': <%x>, 'held': <%b>}", thread, held));
}

/* One thread is held between reading the counter and writing it, so an update is lost. */
static void test_lost_update(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", "race"));
    gint64 reader = debuggee_int(debuggee_go(debuggee, "Troubles.lambda$race$0@3"), "thread");
    debuggee_do(debuggee, hold(reader, TRUE));
    debuggee_do(debuggee, request_move_to_event("thread.end", MOVE_FORWARD));
    debuggee_do(debuggee, request_move_to_event("thread.idle", MOVE_IN_LIBRARY));
    debuggee_do(debuggee, hold(reader, FALSE));
    Moment printing = moment_of(debuggee_go(debuggee, "Troubles.java:30"));
    DEBUGGEE_ASSERT(debuggee, "classes.0.statics.counter", "1");

    debuggee_do(debuggee, request_begin());
    debuggee_refuse(debuggee, hold(reader, TRUE), SESSION_ERROR_REQUEST);
    debuggee_do(debuggee, request_go_to_step(printing.step - 1, 0));
    DEBUGGEE_ASSERT(debuggee, "classes.0.statics.counter", "1");
    debuggee_do(debuggee, request_run_again());
    debuggee_go(debuggee, "end");
    DEBUGGEE_ASSERT(debuggee, "classes.0.statics.counter", "1");
}

static void test_run_thread(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", "race"));
    gint64 second = debuggee_int(debuggee_go(debuggee, "thread.start[second]"), "event.thread_id");
    debuggee_do(debuggee,
                named_action("run-thread", g_variant_new_parsed("{'thread': <%x>}", second)));
    g_assert_cmpint(debuggee_int(debuggee->state, "thread"), ==, second);
    Moment chosen = moment_of(debuggee->state);
    debuggee_go(debuggee, "end");
    debuggee_do(debuggee, request_go_to_step(chosen.step, 0));
    g_assert_cmpint(debuggee_int(debuggee->state, "thread"), ==, second);
}

/* Each of this program's forty checkpoints comes to own 16 MB. */
static void test_budget(void)
{
    enum {
        BUDGET = 256 << 20
    };
    g_autoptr(Debuggee) debuggee = debuggee_start_program(
        WORDS("--history", "256m", "-XX:CheckpointSteps=500k", "Troubles", "dirty"));
    gint64 end = moment_of(debuggee_go(debuggee, "end")).step;
    g_autoptr(GVariant) timeline = named_take(session_get_timeline(debuggee->session, 0, end, 1));
    g_assert_cmpint(record_int(timeline, "history_bytes", 0), <=, BUDGET);
    g_assert_cmpint(record_int(timeline, "history_bytes", 0), >, BUDGET / 8);

    /* The kernel's own account: all the engines together, less what the leader needs anyway. */
    g_autoptr(GArray) pids = engine_pids(getpid());
    gint64 bytes = -process_bound(&(Process){.pid = g_array_index(pids, pid_t, 0)});
    for (guint i = 0; i < pids->len; i++)
        bytes += process_measure(&(Process){.pid = g_array_index(pids, pid_t, i)});
    g_assert_cmpint(bytes, <=, BUDGET + BUDGET / 8);
    g_assert_cmpint(bytes, >, BUDGET / 2);
    debuggee_do(debuggee, request_go_to_step(end / 2, 0));
    g_assert_cmpint(moment_of(debuggee->state).step, ==, end / 2);
}

/* This process stands in for a leader that rewrites all its memory after each checkpoint. */
static void test_budget_allows_for_newest(void)
{
    enum {
        SIZE = 32 << 20
    };
    char *memory = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(memory, SIZE, MADV_NOHUGEPAGE);
    History history;
    history_init(&history, -1, SIZE * 4 - SIZE / 16);
    for (int round = 0; round < 6; round++) {
        memset(memory, round, SIZE);
        pid_t pid = fork();
        if (pid == 0)
            _exit(pause());
        history_add_checkpoint(&history, process_new(pid, -1), &(Process){.pid = getpid()});
    }
    guint kept = history.checkpoints->len;
    history_clear(&history);
    process_reap(TRUE);
    munmap(memory, SIZE);
    g_assert_cmpuint(kept, <=, 3);
    g_assert_cmpuint(kept, >, 0);
}

static void test_no_history(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("--history", "1k", "Chain"));
    gint64 step = moment_of(debuggee_go(debuggee, "Chain.java:35")).step;
    g_assert_cmpint(debuggee_int(debuggee->state, "oldest"), ==, step);
    debuggee_refuse(debuggee, request_go("100"), SESSION_ERROR_DROPPED);
    debuggee_run(debuggee, MOVE_BACK);
    DEBUGGEE_ASSERT(debuggee, "reason", "start");
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "exit_status", "0");
}

static void test_killed_leader(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", "spin"));
    g_autoptr(GArray) pids = engine_pids(getpid());
    debuggee_do(debuggee, request_begin());
    Watch watch;
    begin_running(debuggee, &watch);
    wait_for(&watch.progressed);
    kill(g_array_index(pids, pid_t, 0), SIGKILL);
    await_reply(debuggee, &watch, "fault");
    test_assert_contains(record_string(debuggee->state, "fault", ""), "Killed");
    debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_BACK));
    DEBUGGEE_ASSERT(debuggee, "reason", "step");
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "fault");
}

/* With the leader and the first checkpoint left, nothing is lost. */
static void test_killed_forks(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start_program(WORDS("-XX:CheckpointSteps=20k", "Chain"));
    debuggee_go(debuggee, "end");
    Moment shown = moment_of(debuggee_go(debuggee, "Chain.java:37"));
    for (int round = 0; round < 2; round++) {
        g_autoptr(GArray) pids = engine_pids(getpid());
        g_assert_cmpuint(pids->len, >, 2);
        for (guint i = 2; i < pids->len; i++)
            kill(g_array_index(pids, pid_t, i), SIGKILL);
        debuggee_do(debuggee, round ? request_move(GRANULARITY_LINE, MOVE_OVER, 0)
                                    : named_query("overview", NULL));
        g_assert_true(moment_equal(moment_of(debuggee->state), shown) == !round);
    }
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.line", "38");
}

static void test_all_killed(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Chain"));
    debuggee_do(debuggee, request_begin());
    g_autoptr(GArray) pids = engine_pids(getpid());
    for (guint i = 0; i < pids->len; i++)
        kill(g_array_index(pids, pid_t, i), SIGKILL);
    debuggee_refuse(debuggee, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_FORWARD),
                    SESSION_ERROR_ENGINE);
    debuggee_refuse(debuggee, named_query("overview", NULL), SESSION_ERROR_ENGINE);
}

/* A death can be found twice: by a fork whose failure does not matter, and by the next command. */
static void test_death_found_twice(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_test_trap_assert_passed();
        return;
    }
    g_assert_no_errno(setpgid(0, 0)); /* so that a signal to the group ends only this test */
    GPid child;
    g_assert_true(g_spawn_async(NULL, (char *[]){"sleep", "1000", NULL}, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                                NULL));
    g_autoptr(Process) process = process_new(child, -1);
    for (int time = 0; time < 2; time++) {
        int status = process_wait(process);
        g_assert_cmpint(WTERMSIG(status), ==, SIGKILL);
        process_kill(process);
    }
}

static void test_crashing_library(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start_program(WORDS(debuggee_library_option(), "Inputs"));
    for (int pass = 0; pass < 2; pass++) {
        debuggee_run(debuggee, MOVE_FORWARD);
        DEBUGGEE_ASSERT(debuggee, "reason", "fault");
        test_assert_contains(record_string(debuggee->state, "fault", ""), "Inputs.crash");
        debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_BACK));
        DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.line", "39");
    }
}

static void test_launch_errors(void)
{
    const char *const *const lines[] = {WORDS("Missing"), WORDS("Chain$Node"),
                                        WORDS("-XX:+Nonsense", "Chain")};
    const char *const complaints[] = {"Missing", "Main method not found", "Nonsense"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Debuggee) debuggee = debuggee_start_program(lines[i]);
        g_autoptr(GError) error = NULL;
        g_assert_null(named_call(debuggee->session, request_begin(), &error));
        g_assert_error(error, SESSION_ERROR, SESSION_ERROR_LAUNCH);
        test_assert_contains(error->message, complaints[i]);
    }
}

static void on_cancelled(GObject *session, GAsyncResult *result, gpointer done)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(named_take(session_call_finish(JVMSCOPE_SESSION(session), result, &error)));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    *(gboolean *)done = TRUE;
}

static void test_nothing_is_left(void)
{
    guint descriptors = 0;
    for (int round = 0; round < (test_is_full() ? 1000 : 6); round++) {
        gboolean done = FALSE;
        Debuggee *debuggee =
            debuggee_start_program(WORDS("-XX:CheckpointSteps=100k", "Troubles", "spin"));
        if (round % 2)
            debuggee_go(debuggee, "Troubles.java:46#1000");
        session_call_async(debuggee->session, request_go("end"), on_cancelled, &done);
        g_usleep(g_test_rand_int_range(0, 20000));
        debuggee_free(debuggee);
        wait_for(&done);

        g_autoptr(GArray) pids = engine_pids(getpid());
        g_assert_cmpuint(pids->len, ==, 0);
        descriptors = round ? descriptors : count_descriptors();
        g_assert_cmpuint(count_descriptors(), ==, descriptors);
    }
}

/* The orphans come to this process, which can then wait for each of them to end. */
static void test_killed_front_end(void)
{
    g_autofree char *jvmscope = test_build_path("app/jvmscope");
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/session/programs", NULL);
    const char *const *argv = WORDS(jvmscope, "state", "--jdk", test_jdk()->home, "--at", "end",
                                    "-XX:CheckpointSteps=100k", "-cp", classes, "Troubles", "spin");
    GPid front_end = 0;
    g_assert_true(g_spawn_async(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                &front_end, NULL));
    for (guint count = 0; count < 5; g_usleep(1000)) {
        g_autoptr(GArray) pids = engine_pids(front_end);
        count = pids->len;
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    kill(front_end, SIGKILL);
    waitpid(front_end, NULL, 0);

    g_autoptr(GArray) orphans = engine_pids(getpid());
    g_assert_cmpuint(orphans->len, >=, 5);
    for (guint i = 0; i < orphans->len; i++)
        g_assert_cmpint(waitpid(g_array_index(orphans, pid_t, i), NULL, 0), >, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/session/pause/spin", "spin", test_pause);
    g_test_add_data_func("/session/pause/flood", "flood", test_pause);
    g_test_add_data_func("/session/pause/collect", "collect", test_pause);
    g_test_add_data_func("/session/pause/sleep", "sleep", test_pause);
    g_test_add_data_func("/session/pause/input", "echo", test_pause);
    g_test_add_func("/session/run-again", test_run_again);
    g_test_add_func("/session/lost-update", test_lost_update);
    g_test_add_func("/session/run-thread", test_run_thread);
    g_test_add_func("/session/budget", test_budget);
    g_test_add_func("/session/budget-allows-for-newest", test_budget_allows_for_newest);
    g_test_add_func("/session/no-history", test_no_history);
    g_test_add_func("/session/killed-leader", test_killed_leader);
    g_test_add_func("/session/killed-forks", test_killed_forks);
    g_test_add_func("/session/all-killed", test_all_killed);
    g_test_add_func("/session/death-found-twice", test_death_found_twice);
    g_test_add_func("/session/crashing-library", test_crashing_library);
    g_test_add_func("/session/launch-errors", test_launch_errors);
    g_test_add_func("/session/nothing-is-left", test_nothing_is_left);
    g_test_add_func("/session/killed-front-end", test_killed_front_end);
    return g_test_run();
}
