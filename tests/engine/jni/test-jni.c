/* The native interface, against java with the same library. */
#include "engine/jni/functions.h"
#include "tests/support/revisit.h"

#define FOLDER "tests/engine/jni/programs"

static void test_like_java(gconstpointer jdk)
{
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    g_autofree char *library = test_compile_library(jdk, FOLDER "/every.c");
    test_assert_like_java(jdk, WORDS(library, "-cp", classes, "Every"), NULL);
    g_autofree char *corners = test_compile_library(jdk, FOLDER "/corners.c");
    test_assert_like_java(jdk, WORDS(corners, "-cp", classes, "Corners"), NULL);
}

static Debuggee *start(const Jdk *jdk, const char *source, const char *class, const char *argument)
{
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    g_autofree char *library = test_compile_library(jdk, source);
    return debuggee_start(classes, WORDS("--jdk", jdk->home, library, class, argument));
}

static void note_function(Session *session, const EventRecord *event, GHashTable *called)
{
    g_hash_table_add(called, g_strdup(event->name ?: ""));
}

/* The comparison above means little unless the library leaves no function out. */
static void test_every_function_is_called(gconstpointer data)
{
#define X(name, ...) #name,
    static const char *const names[] = {JNI_FUNCTIONS(X)};
#undef X
    const Jdk *jdk = data;
    g_autoptr(GHashTable) called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Debuggee) debuggee = start(jdk, FOLDER "/every.c", "Every", NULL);
    g_signal_connect(debuggee->session, "event", G_CALLBACK(note_function), called);
    debuggee_do(debuggee, request_trace("native.jni"));

    g_hash_table_add(called, g_strdup("FatalError")); /* by faulty.c */
    size_t known = G_N_ELEMENTS(names) - (jdk->release < 24) - (jdk->release < 21);
    for (size_t i = 0; i < known; i++)
        if (!g_hash_table_contains(called, names[i]))
            g_test_fail_printf("every.c never calls %s", names[i]);
}

/* Objects move all the time, so any address that the JNI layer kept would show. */
static void test_under_stress(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autofree char *library = test_compile_library(test_jdk(), FOLDER "/every.c");
    g_autoptr(CommandResult) java =
        test_run_java(test_jdk(), WORDS(library, "-cp", classes, "Every"), NULL);
    const char *interval = test_is_full() ? "-XX:StressGCInterval=1" : "-XX:StressGCInterval=97";
    g_autoptr(CommandResult) ours = test_run_jvmscope(
        test_jdk(), WORDS("run", interval, library, "-cp", classes, "Every"), NULL);
    test_assert_same_text(ours->out, java->out);
}

static void test_rewinding(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autofree char *library = test_compile_library(test_jdk(), FOLDER "/every.c");
    g_autoptr(CommandResult) java =
        test_run_java(test_jdk(), WORDS(library, "-cp", classes, "Every"), NULL);
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS(DENSE_CHECKPOINTS, library, "Every"));
    revisit_events(debuggee, "native.jni", test_is_full() ? 50000 : 600000);
    g_autofree char *printed = debuggee_console(debuggee, "out");
    test_assert_same_text(printed, java->out);
}

/* Private memory is not logged, so a replay goes wrong if a library's write to it is overlooked. */
static void test_off_heap(gconstpointer data)
{
    const Jdk *jdk = data;
    const char *early = "-XX:CompileThreshold=100";
    g_autofree char *classes = test_compile(jdk, FOLDER, NULL);
    g_autofree char *library = test_compile_library(jdk, FOLDER "/offheap.c");
    g_autoptr(CommandResult) java =
        test_run_java(jdk, WORDS(library, "-cp", classes, "OffHeap"), NULL);
    g_assert_cmpint(java->status, ==, 0);
    g_autoptr(Debuggee) debuggee = debuggee_start(
        classes, WORDS("--jdk", jdk->home, DENSE_CHECKPOINTS, early, library, "OffHeap"));
    revisit_events(debuggee, "exception.throw", 2000000);
    g_autofree char *printed = debuggee_console(debuggee, "out");
    test_assert_same_text(printed, java->out);

    /* This search replays the whole run, and compares the locals at every checkpoint. */
    debuggee_go(debuggee, "OffHeap.finish@0");

    /* The same is compiled and undone at the same steps, whether or not machine code runs. */
    CommandResult *traces[2];
    for (int i = 0; i < 2; i++)
        traces[i] = test_run_jvmscope(jdk,
                                      WORDS("trace", "--seed=1", "--events",
                                            "jit.deopt,exception.throw", early, "-XX:+VerifyPasses",
                                            i ? "-XX:+UseMachineCode" : "-XX:-UseMachineCode",
                                            library, "-cp", classes, "OffHeap"),
                                      NULL);
    test_assert_contains(traces[0]->out, "raw memory");
    test_assert_same_text(traces[1]->out, traces[0]->out);
    test_assert_same_text(traces[1]->err, traces[0]->err);
    command_result_free(traces[0]);
    command_result_free(traces[1]);
}

static void test_native_stack(void)
{
    g_autoptr(Debuggee) debuggee = start(test_jdk(), FOLDER "/every.c", "Every", NULL);
    debuggee_go(debuggee, "Every.descend@0#2");
    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "columns.0.native_depth", "2");
    DEBUGGEE_ASSERT(debuggee, "columns.0.native_frames.0.method", "countDown");
    DEBUGGEE_ASSERT(debuggee, "columns.0.native_frames.0.file", "libevery.so");
    DEBUGGEE_ASSERT(debuggee, "columns.0.native_frames.0.locals.0.value", "39");
    DEBUGGEE_ASSERT(debuggee, "columns.0.native_frames.0.jni_calls.2.function",
                    "CallStaticIntMethod");
    DEBUGGEE_ASSERT(debuggee, "columns.0.native_frames.0.jni_calls.2.subject", "descend");
    DEBUGGEE_ASSERT(debuggee, "native.libraries.0", "libevery.so");
    DEBUGGEE_ASSERT(debuggee, "native.global_references", "2");

    debuggee_do(debuggee, request_move_to_event("native.jni", MOVE_BACK));
    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "columns.0.top.native", "true");
    DEBUGGEE_ASSERT(debuggee, "columns.0.top.pc", "-1");
}

static void test_leak(void)
{
    g_autoptr(Debuggee) debuggee = start(test_jdk(), FOLDER "/faulty.c", "Faulty", "leak");
    debuggee_go(debuggee, "Faulty.java:10");
    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "native.global_references", "1000");
    DEBUGGEE_ASSERT(debuggee, "native.makers.0.method", "misbehave");
    DEBUGGEE_ASSERT(debuggee, "native.makers.0.count", "1000");
}

static const struct {
    const char *how, *complaint;
} faults[] = {
    {"segfault", "crashed with SIGSEGV"},     {"abort", "crashed with SIGABRT"},
    {"fatal", "fatal error: out of luck"},    {"null", "passed null"},
    {"stale", "reference that is not valid"}, {"recursion", "crashed with SIGSEGV"},
};

static void test_faults_keep_history(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Debuggee) debuggee =
            start(test_jdk(), FOLDER "/faulty.c", "Faulty", faults[i].how);
        debuggee_run(debuggee, MOVE_FORWARD);
        DEBUGGEE_ASSERT(debuggee, "reason", "fault");
        const char *fault = record_string(debuggee->state, "fault", "");
        test_assert_contains(fault, "Faulty.misbehave(java.lang.String) in libfaulty.so");
        test_assert_contains(fault, faults[i].complaint);
        debuggee_go(debuggee, "Faulty.java:8");
        DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.locals.1.value", "7");
    }
}

static void test_exit_ends_the_run(void)
{
    g_autoptr(Debuggee) debuggee = start(test_jdk(), FOLDER "/faulty.c", "Faulty", "exit");
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "end");
    DEBUGGEE_ASSERT(debuggee, "exit_status", "3");
}

static void test_child_of_fork_compiles(void)
{
    g_autofree char *classes = test_compile(test_jdk(), FOLDER, NULL);
    g_autofree char *library = test_compile_library(test_jdk(), FOLDER "/faulty.c");
    g_autoptr(CommandResult) result =
        test_run_jvmscope(test_jdk(), WORDS("run", library, "-cp", classes, "Forking"), NULL);
    g_assert_cmpstr(result->out, ==, "0, threads: 2\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_add_for_each_jdk("/jni/like-java", test_like_java);
    test_add_for_each_jdk("/jni/every-function", test_every_function_is_called);
    test_add_for_each_jdk("/jni/off-heap", test_off_heap);
    g_test_add_func("/jni/stress", test_under_stress);
    g_test_add_func("/jni/rewinding", test_rewinding);
    g_test_add_func("/jni/native-stack", test_native_stack);
    g_test_add_func("/jni/leak", test_leak);
    g_test_add_func("/jni/faults", test_faults_keep_history);
    g_test_add_func("/jni/exit", test_exit_ends_the_run);
    g_test_add_func("/jni/fork", test_child_of_fork_compiles);
    return g_test_run();
}
