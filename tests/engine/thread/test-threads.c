/* The textbook's demonstrations about stacks and threads, and what the Threads page is told. */
#include "tests/support/revisit.h"

static char *classes;

static gint64 run_for_number(const char *const *words)
{
    g_autoptr(Trip) trip = trip_start(classes, words);
    trip_go(trip, "end");
    g_autofree char *printed = trip_console(trip, "out");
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
    g_autoptr(Trip) trip = trip_start(classes, WORDS("-Xss128k", "Depth"));
    trip_go(trip, "exception.throw[java.lang.StackOverflowError]");
    query_threads(trip, "{}");
    gint64 depth = trip_int(trip->state, "columns.0.depth");
    TRIP_ASSERT(trip, "columns.0.stack_size", "131072");
    g_assert_cmpint(trip_int(trip->state, "columns.0.stack_used"), >, 131072 * 0.95);
    g_assert_cmpint(trip_int(trip->state, "columns.0.frames.0.locals.0.value"), ==, depth - 2);
    TRIP_ASSERT(trip, "columns.0.frames.0.return_address.pc", "14");
    TRIP_ASSERT(trip, "columns.0.frames.4.fold", "recursion");
    g_assert_cmpint(trip_int(trip->state, "columns.0.frames.4.count"), ==, depth - 5);
    TRIP_ASSERT(trip, "columns.0.frames.5.handlers.0.type", "java.lang.StackOverflowError");

    query_threads(trip, "{'unfold_thread': <int64 1>, 'unfold_level': <int64 100>}");
    TRIP_ASSERT(trip, "columns.0.frames.5.locals.0.value", "99");

    trip_go(trip, "exception.unwind[java.lang.StackOverflowError]#3");
    g_assert_cmpint(trip_int(query_threads(trip, "{}"), "columns.0.depth"), ==, depth - 2);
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
    g_autoptr(TestRun) run = test_run_jvmscope(
        test_jdk(), WORDS("run", "--seed", "1", "-cp", classes, "Collecting"), NULL);
    char *rest;
    g_assert_cmpint(g_ascii_strtoll(run->out, &rest, 10), ==, 5999995);
    g_assert_cmpint(g_ascii_strtoll(rest, NULL, 10), >, 0);
    g_assert_cmpint(g_ascii_strtoll(rest, NULL, 10), <, 1000); /* main takes 22 million steps */
}

static void act(Trip *trip, const char *action, gint64 thread, bool held)
{
    trip_do(trip, named_action(action, g_variant_new_parsed("{'thread': <%x>, 'held': <%b>}",
                                                            thread, held)));
}

/* One thread is held between reading the counter and writing it, while the other does both. */
static void test_update_lost_by_hand(void)
{
    g_autoptr(Trip) trip = trip_start(classes, WORDS("--seed", "1", "Counter", "1"));
    gint64 slow = trip_int(trip_go(trip, "Counter.add@3"), "thread");
    act(trip, "hold-thread", slow, true);
    g_autofree char *held =
        g_strdup_printf("columns.%d.held", (int)trip_int(query_threads(trip, "{}"), "focus"));
    TRIP_ASSERT(trip, held, "true");
    g_assert_cmpint(trip_int(trip_go(trip, "Counter.add@8"), "thread"), !=, slow);
    act(trip, "hold-thread", slow, false);
    act(trip, "run-thread", slow, false);
    g_assert_cmpint(trip_int(trip->state, "ran.thread"), ==, slow);
    TRIP_ASSERT(trip, "ran.opcode", "iconst_1");
    trip_go(trip, "end");
    g_autofree char *printed = trip_console(trip, "out");
    g_assert_cmpstr(printed, ==, "1\n");

    trip_go(trip, "0");
    g_assert_cmpint(trip_int(trip_go(trip, "Counter.add@8#2"), "thread"), ==, slow);
    TRIP_ASSERT(trip, "classes.0.statics.count", "1");
}

static void test_deadlock(void)
{
    g_autoptr(Trip) trip = trip_start(classes, WORDS("--seed", "1", "Cycle"));
    trip_run(trip, MOVE_FORWARD);
    TRIP_ASSERT(trip, "reason", "deadlock");
    g_autoptr(GVariant) names = trip_find(trip->state, "event.threads");
    g_assert_cmpuint(record_list_length(names), ==, 2);

    query_threads(trip, "{}");
    TRIP_ASSERT(trip, "deadlock_length", "2");
    TRIP_ASSERT(trip, "deadlock.0.thread", "writer");
    TRIP_ASSERT(trip, "deadlock.0.variable", "PAPER");
    TRIP_ASSERT(trip, "deadlock.1.thread", "printer");
    TRIP_ASSERT(trip, "deadlock.1.variable", "PEN");
    TRIP_ASSERT(trip, "lock_count", "3");
    TRIP_ASSERT(trip, "locks.0.variable", "PEN");
    TRIP_ASSERT(trip, "locks.0.entering.names.0", "printer");
    TRIP_ASSERT(trip, "locks.1.waiting.names.0", "listener");
    TRIP_ASSERT(trip, "locks.2.owner", "printer");
    TRIP_ASSERT(trip, "locks.2.entries", "2");
    TRIP_ASSERT(trip, "locks.2.entering.names.0", "writer");

    TRIP_ASSERT(trip, "chart.lanes.0.name", "main");
    TRIP_ASSERT(trip, "chart.lanes.3.name", "printer");
    g_autofree char *main_lane = trip_text(trip->state, "chart.lanes.0.periods");
    g_autofree char *printer_lane = trip_text(trip->state, "chart.lanes.3.periods");
    g_assert_true(g_pattern_match_simple("R*w", main_lane));
    g_assert_true(g_pattern_match_simple(" *R*b", printer_lane));
}

static void test_deadlock_through_join_and_initializer(void)
{
    g_autoptr(Trip) trip = trip_start(classes, WORDS("Impatient"));
    trip_run(trip, MOVE_FORWARD);
    TRIP_ASSERT(trip, "reason", "deadlock");
    query_threads(trip, "{}");
    TRIP_ASSERT(trip, "deadlock_length", "2");
    TRIP_ASSERT(trip, "deadlock.0.thread", "main");
    TRIP_ASSERT(trip, "deadlock.0.kind", "join");
    TRIP_ASSERT(trip, "deadlock.1.thread", "helper");
    TRIP_ASSERT(trip, "deadlock.1.kind", "initializer");
}

static void test_timeout_is_no_deadlock(void)
{
    g_autoptr(Trip) trip = trip_start(classes, WORDS("--seed", "1", "Cycle", "timed"));
    trip_run(trip, MOVE_FORWARD);
    TRIP_ASSERT(trip, "reason", "end");
}

static void test_like_threads_group(void)
{
    g_autoptr(Trip) trip = trip_start(classes, WORDS("Crowd", "200"));
    trip_go(trip, "Crowd.gathered@0");
    query_threads(trip, "{'name': <'Thread-41'>}");
    TRIP_ASSERT(trip, "column_count", "2");
    TRIP_ASSERT(trip, "columns.1.name", "Thread-41");
    TRIP_ASSERT(trip, "columns.1.group.name", "Thread-*");
    TRIP_ASSERT(trip, "columns.1.group.states.BLOCKED", "200");
    TRIP_ASSERT(trip, "locks.0.entering.count", "200");
    gint64 system = trip_int(trip->state, "system_threads");
    g_assert_cmpint(trip_int(query_threads(trip, "{'system': <true>}"), "column_count"), ==,
                    2 + system);
}

/* Inside a collection, threads, monitors and locks are in the middle of moving. */
static void test_locks_during_collection(gconstpointer collector)
{
    g_autoptr(Trip) trip = trip_start(classes, WORDS("--seed", "1", "--gc", collector, "Cycle"));
    trip_go(trip, "Cycle.collect@0");
    g_autoptr(GVariant) expected = trip_find(query_threads(trip, "{}"), "deadlock");
    g_assert_nonnull(expected);
    trip_do(trip, request_move_to_event("gc.start", MOVE_FORWARD));
    for (int events = 0; events < 400; events++) {
        g_autoptr(GVariant) cycle = trip_find(query_threads(trip, "{}"), "deadlock");
        g_assert_cmpvariant(cycle, expected);
        TRIP_ASSERT(trip, "lock_count", "3");
        trip_do(trip, request_move_to_event("gc.move,gc.phase,gc.end", MOVE_FORWARD));
        g_autofree char *kind = trip_text(trip->state, "event.kind");
        if (g_str_equal(kind, "gc.end"))
            break;
    }
}

static void test_direct_memory(void)
{
    const char *limit = "-XX:MaxDirectMemorySize=4m";
    test_assert_like_java(test_jdk(), WORDS(limit, "-cp", classes, "Buffers"), NULL);
    g_autoptr(Trip) trip = trip_start(classes, WORDS("--seed", "1", limit, "Buffers"));
    trip_go(trip, "Buffers.report@0");
    query_threads(trip, "{}");
    TRIP_ASSERT(trip, "native.direct_buffers", "4");
    TRIP_ASSERT(trip, "native.direct_used", "4194304");
    TRIP_ASSERT(trip, "native.direct_max", "4194304");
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
