/* The textbook's demonstrations about stacks and threads, and what the Threads page is told. */
#include "tests/support/revisit.h"

static char *classes;

static gint64 run_for_number(const char *const *words)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, words);
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    return g_ascii_strtoll(printed, NULL, 10);
}

static void test_smaller_stack_is_shallower(void)
{
    gint64 small = run_for_number(WORDS("-Xss128k", "Depth"));
    g_assert_cmpint(small, >, 1000);
    g_assert_cmpint(run_for_number(WORDS("-Xss512k", "Depth")), >, 3 * small);
}

static void test_overflow_folds(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("-Xss128k", "Depth"));
    debuggee_go(debuggee, "exception.throw[java.lang.StackOverflowError]");
    query_threads(debuggee, "{}");
    gint64 depth = debuggee_int(debuggee->state, "columns.0.depth");
    DEBUGGEE_ASSERT(debuggee, "columns.0.stack_size", "131072");
    g_assert_cmpint(debuggee_int(debuggee->state, "columns.0.stack_used"), >, 131072 * 0.95);
    g_assert_cmpint(debuggee_int(debuggee->state, "columns.0.frames.0.locals.0.value"), ==,
                    depth - 2);
    DEBUGGEE_ASSERT(debuggee, "columns.0.frames.0.return_address.pc", "14");
    DEBUGGEE_ASSERT(debuggee, "columns.0.frames.4.fold", "recursion");
    g_assert_cmpint(debuggee_int(debuggee->state, "columns.0.frames.4.count"), ==, depth - 5);
    DEBUGGEE_ASSERT(debuggee, "columns.0.frames.5.handlers.0.type", "java.lang.StackOverflowError");

    query_threads(debuggee, "{'unfold_thread': <int64 1>, 'unfold_level': <int64 100>}");
    DEBUGGEE_ASSERT(debuggee, "columns.0.frames.5.locals.0.value", "99");

    debuggee_go(debuggee, "exception.unwind[java.lang.StackOverflowError]#3");
    g_assert_cmpint(debuggee_int(query_threads(debuggee, "{}"), "columns.0.depth"), ==, depth - 2);
}

static void test_race_follows_seed(void)
{
    gint64 total = run_for_number(WORDS("--seed", "1", "Counter", "100000"));
    g_assert_cmpint(total, <, 200000);
    g_assert_cmpint(run_for_number(WORDS("--seed", "1", "Counter", "100000")), ==, total);
    g_assert_cmpint(run_for_number(WORDS("--seed", "2", "Counter", "100000")), !=, total);
}

/* A turn of the collecting thread has one collection, not the thousands that its steps would allow;
 * and a seeded clock goes on meanwhile. */
static void test_collection_ends_turn(void)
{
    g_autoptr(CommandResult) run = test_run_jvmscope(
        test_jdk(), WORDS("run", "--seed", "1", "-cp", classes, "Collecting"), NULL);
    char *rest;
    g_assert_cmpint(g_ascii_strtoll(run->out, &rest, 10), ==, 5999995);
    g_assert_cmpint(g_ascii_strtoll(rest, NULL, 10), >, 0);
    g_assert_cmpint(g_ascii_strtoll(rest, NULL, 10), <, 1000); /* main takes 22 million steps */
}

static void act(Debuggee *debuggee, const char *action, gint64 thread, bool held)
{
    debuggee_do(
        debuggee,
        named_action(action, g_variant_new_parsed("{'thread': <%x>, 'held': <%b>}", thread, held)));
}

/* One thread is held between reading the counter and writing it, while the other does both. */
static void test_update_lost_by_hand(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "Counter", "1"));
    gint64 slow = debuggee_int(debuggee_go(debuggee, "Counter.add@3"), "thread");
    act(debuggee, "hold-thread", slow, true);
    g_autofree char *held = g_strdup_printf(
        "columns.%d.held", (int)debuggee_int(query_threads(debuggee, "{}"), "focus"));
    DEBUGGEE_ASSERT(debuggee, held, "true");
    g_assert_cmpint(debuggee_int(debuggee_go(debuggee, "Counter.add@8"), "thread"), !=, slow);
    act(debuggee, "hold-thread", slow, false);
    act(debuggee, "run-thread", slow, false);
    g_assert_cmpint(debuggee_int(debuggee->state, "ran.thread"), ==, slow);
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "iconst_1");
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_assert_cmpstr(printed, ==, "1\n");

    debuggee_go(debuggee, "0");
    g_assert_cmpint(debuggee_int(debuggee_go(debuggee, "Counter.add@8#2"), "thread"), ==, slow);
    DEBUGGEE_ASSERT(debuggee, "classes.0.statics.count", "1");
}

static void test_deadlock(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "Cycle"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "deadlock");
    g_autoptr(GVariant) names = debuggee_find(debuggee->state, "event.threads");
    g_assert_cmpuint(record_list_length(names), ==, 2);

    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "deadlock_length", "2");
    DEBUGGEE_ASSERT(debuggee, "deadlock.0.thread", "writer");
    DEBUGGEE_ASSERT(debuggee, "deadlock.0.variable", "PAPER");
    DEBUGGEE_ASSERT(debuggee, "deadlock.1.thread", "printer");
    DEBUGGEE_ASSERT(debuggee, "deadlock.1.variable", "PEN");
    DEBUGGEE_ASSERT(debuggee, "lock_count", "3");
    DEBUGGEE_ASSERT(debuggee, "locks.0.variable", "PEN");
    DEBUGGEE_ASSERT(debuggee, "locks.0.entering.names.0", "printer");
    DEBUGGEE_ASSERT(debuggee, "locks.1.waiting.names.0", "listener");
    DEBUGGEE_ASSERT(debuggee, "locks.2.owner", "printer");
    DEBUGGEE_ASSERT(debuggee, "locks.2.entries", "2");
    DEBUGGEE_ASSERT(debuggee, "locks.2.entering.names.0", "writer");

    DEBUGGEE_ASSERT(debuggee, "chart.lanes.0.name", "main");
    DEBUGGEE_ASSERT(debuggee, "chart.lanes.3.name", "printer");
    g_autofree char *main_lane = debuggee_text(debuggee->state, "chart.lanes.0.periods");
    g_autofree char *printer_lane = debuggee_text(debuggee->state, "chart.lanes.3.periods");
    g_assert_true(g_pattern_match_simple("R*w", main_lane));
    g_assert_true(g_pattern_match_simple(" *R*b", printer_lane));
}

static void test_deadlock_through_join_and_initializer(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Impatient"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "deadlock");
    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "deadlock_length", "2");
    DEBUGGEE_ASSERT(debuggee, "deadlock.0.thread", "main");
    DEBUGGEE_ASSERT(debuggee, "deadlock.0.kind", "join");
    DEBUGGEE_ASSERT(debuggee, "deadlock.1.thread", "helper");
    DEBUGGEE_ASSERT(debuggee, "deadlock.1.kind", "initializer");
}

static void test_timeout_is_no_deadlock(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "Cycle", "timed"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "end");
}

static void test_like_threads_group(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Crowd", "200"));
    debuggee_go(debuggee, "Crowd.gathered@0");
    query_threads(debuggee, "{'name': <'Thread-41'>}");
    DEBUGGEE_ASSERT(debuggee, "column_count", "2");
    DEBUGGEE_ASSERT(debuggee, "columns.1.name", "Thread-41");
    DEBUGGEE_ASSERT(debuggee, "columns.1.group.name", "Thread-*");
    DEBUGGEE_ASSERT(debuggee, "columns.1.group.states.BLOCKED", "200");
    DEBUGGEE_ASSERT(debuggee, "locks.0.entering.count", "200");
    gint64 system = debuggee_int(debuggee->state, "system_threads");
    g_assert_cmpint(debuggee_int(query_threads(debuggee, "{'system': <true>}"), "column_count"), ==,
                    2 + system);
}

/* Inside a collection, threads, monitors and locks are in the middle of moving. */
static void test_locks_during_collection(gconstpointer collector)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("--seed", "1", "--gc", collector, "Cycle"));
    debuggee_go(debuggee, "Cycle.collect@0");
    g_autoptr(GVariant) expected = debuggee_find(query_threads(debuggee, "{}"), "deadlock");
    g_assert_nonnull(expected);
    debuggee_do(debuggee, request_move_to_event("gc.start", MOVE_FORWARD));
    for (int events = 0; events < 400; events++) {
        g_autoptr(GVariant) cycle = debuggee_find(query_threads(debuggee, "{}"), "deadlock");
        g_assert_cmpvariant(cycle, expected);
        DEBUGGEE_ASSERT(debuggee, "lock_count", "3");
        debuggee_do(debuggee, request_move_to_event("gc.move,gc.phase,gc.end", MOVE_FORWARD));
        g_autofree char *kind = debuggee_text(debuggee->state, "event.kind");
        if (g_str_equal(kind, "gc.end"))
            break;
    }
}

static void test_direct_memory(void)
{
    const char *limit = "-XX:MaxDirectMemorySize=4m";
    test_assert_like_java(test_jdk(), WORDS(limit, "-cp", classes, "Buffers"), NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", limit, "Buffers"));
    debuggee_go(debuggee, "Buffers.report@0");
    query_threads(debuggee, "{}");
    DEBUGGEE_ASSERT(debuggee, "native.direct_buffers", "4");
    DEBUGGEE_ASSERT(debuggee, "native.direct_used", "4194304");
    DEBUGGEE_ASSERT(debuggee, "native.direct_max", "4194304");
}

static void test_notification_survives_interrupt(void)
{
    test_assert_like_java(test_jdk(), WORDS("-cp", classes, "Notified"), NULL);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    g_test_add_func("/threads/smaller-stack", test_smaller_stack_is_shallower);
    g_test_add_func("/threads/overflow", test_overflow_folds);
    g_test_add_func("/threads/race", test_race_follows_seed);
    g_test_add_func("/threads/collection-ends-turn", test_collection_ends_turn);
    g_test_add_func("/threads/by-hand", test_update_lost_by_hand);
    g_test_add_func("/threads/deadlock", test_deadlock);
    g_test_add_func("/threads/join-and-initializer", test_deadlock_through_join_and_initializer);
    g_test_add_func("/threads/timeout", test_timeout_is_no_deadlock);
    g_test_add_func("/threads/groups", test_like_threads_group);
    g_test_add_func("/threads/direct-memory", test_direct_memory);
    g_test_add_func("/threads/notified", test_notification_survives_interrupt);
    g_test_add_data_func("/threads/collecting/copying", "copying", test_locks_during_collection);
    g_test_add_data_func("/threads/collecting/compacting", "mark-compact",
                         test_locks_during_collection);
    return g_test_run();
}
