/* What a session does between requests, and beside them, must never show in its answers. */
#include "tests/support/debuggee.h"

static GVariant *state_of(Debuggee *debuggee)
{
    return g_variant_ref(debuggee_do(debuggee, named_query("overview", NULL)));
}

/* The pauses are of every length, so requests find the idle work not begun, half done and done. */
static void test_steps_after_pauses(void)
{
    const char *const *words = WORDS("--seed", "1", "Busy", "1", "100000");
    g_autoptr(Debuggee) idled = debuggee_start_program(words),
                        hasty = debuggee_start_program(words);
    debuggee_go(idled, "end");
    gint64 end = moment_of(debuggee_go(hasty, "end")).step;
    for (int round = 0; round < (test_is_full() ? 200 : 16); round++) {
        g_autoptr(Request) request =
            round % 4 == 0
                ? request_go_to_step(g_test_rand_int_range(1000000, (int)end), 0)
                : request_move(g_test_rand_bit() ? GRANULARITY_LINE : GRANULARITY_BYTECODE,
                               g_test_rand_bit() ? MOVE_INTO : MOVE_OVER, MOVE_BACK);
        g_usleep(g_test_rand_bit() ? g_test_rand_int_range(0, 10000)
                                   : g_test_rand_int_range(100000, 130000));
        debuggee_do(idled, message_ref(request));
        debuggee_do(hasty, message_ref(request));
        g_autoptr(GVariant) seen = state_of(idled), expected = state_of(hasty);
        g_assert_cmpvariant(seen, expected);
    }
}

static const Overview *picture_after(Debuggee *debuggee, Request *request)
{
    debuggee_do(debuggee, request);
    return debuggee->reply;
}

/* After a rest, a step back replays only a few lines. It must still know what the last one read. */
static void test_picture_after_rest(void)
{
    const char *const *words = WORDS("--seed", "1", "Chain");
    g_autoptr(Debuggee) rested = debuggee_start_program(words),
                        hasty = debuggee_start_program(words);
    g_autoptr(Request) setting = request_set_overview(&(OverviewParams){.for_picture = true});
    debuggee_do(rested, message_ref(setting));
    debuggee_do(hasty, message_ref(setting));
    debuggee_go(rested, "Chain.java:37");
    debuggee_go(hasty, "Chain.java:37");
    for (int round = 0; round < 60; round++) {
        g_autoptr(Request) request =
            request_move(round % 3 ? GRANULARITY_LINE : GRANULARITY_BYTECODE, MOVE_INTO, MOVE_BACK);
        if (round % 20 == 0)
            g_usleep(150000);
        g_assert_true(RECORDS_EQUAL(Overview, picture_after(rested, message_ref(request)),
                                    picture_after(hasty, message_ref(request))));
    }
}

/* A search for something else comes between the steps of one session, so its match cache never
 * helps. */
static void test_match_cache(void)
{
    const char *const *words = WORDS("--seed", "1", "Chain");
    g_autoptr(Debuggee) following = debuggee_start_program(words),
                        searching = debuggee_start_program(words);
    debuggee_go(following, "Chain.java:37");
    debuggee_go(searching, "Chain.java:37");
    Granularity granularity = GRANULARITY_LINE;
    MoveKind move = MOVE_INTO;
    for (int round = 0; round < (test_is_full() ? 300 : 30); round++) {
        if (g_test_rand_int_range(0, 5) == 0) {
            granularity = g_test_rand_bit() ? GRANULARITY_LINE : GRANULARITY_BYTECODE;
            move = g_test_rand_bit() ? MOVE_INTO : MOVE_OVER;
        }
        Moment here = moment_of(searching->state);
        debuggee_do(searching,
                    request_move(GRANULARITY_EVENT, MOVE_INTO, MOVE_BACK | MOVE_IN_LIBRARY));
        debuggee_do(searching, request_go_to_step(here.step, (int)here.substep));

        MoveFlags way = g_test_rand_int_range(0, 4) == 0 ? MOVE_FORWARD : MOVE_BACK;
        Moment found = moment_of(debuggee_do(following, request_move(granularity, move, way)));
        Moment expected = moment_of(debuggee_do(searching, request_move(granularity, move, way)));
        g_assert_cmpint(found.step, ==, expected.step);
        g_assert_cmpint(found.substep, ==, expected.substep);
    }
}

static Debuggee *among_objects(const char *count)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/benchmarks/large", NULL);
    Debuggee *debuggee = debuggee_start(classes, WORDS("Large", "objects", count));
    debuggee_go(debuggee, "Large.work@2");
    return debuggee;
}

static Request *heap_query(void)
{
    return named_query(
        "heap", g_variant_new_parsed("{'graph': <true>, 'census': <true>, 'select': <500>}"));
}

static void test_small_heap_is_never_sketched(void)
{
    g_autoptr(Debuggee) debuggee = among_objects("1000");
    g_autoptr(GVariant) whole = g_variant_ref(debuggee_do(debuggee, heap_query()));
    g_assert_cmpvariant(debuggee_do(debuggee, request_hurried(heap_query())), whole);
}

static void test_sketch_and_whole(void)
{
    g_autoptr(Debuggee) debuggee = among_objects("400000");
    for (int round = 0; round < 3; round++) {
        debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_INTO,
                                           round < 2 ? MOVE_FORWARD : MOVE_BACK));
        g_autoptr(GVariant) sketch =
            g_variant_ref(debuggee_do(debuggee, request_hurried(heap_query())));
        g_autoptr(GVariant) background =
            g_variant_ref(debuggee_do(debuggee, request_in_background(heap_query())));
        GVariant *whole = debuggee_do(debuggee, heap_query());
        g_assert_cmpvariant(background, whole);
        g_assert_cmpint(debuggee_int(whole, "live_objects"), >=, 400000);

        g_assert_true(record_bool(sketch, "sketch") && !record_has(sketch, "live"));
        g_autoptr(GVariant) drawn = record_get(sketch, "objects"),
                            all = record_get(whole, "objects");
        g_assert_cmpvariant(drawn, all);
    }
}

static void on_background_answer(GObject *session, GAsyncResult *result, gpointer is_over)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) answer =
        named_take(session_call_finish(JVMSCOPE_SESSION(session), result, &error));
    g_assert_true(answer || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    *(bool *)is_over = true;
}

static void test_step_during_background_query(void)
{
    g_autoptr(Debuggee) debuggee = among_objects("400000");
    for (int round = 0; round < 10; round++) {
        gint64 step = moment_of(debuggee->state).step;
        bool is_over = false;
        session_call_async(debuggee->session, request_in_background(heap_query()),
                           on_background_answer, &is_over);
        g_usleep(round * 1500);
        debuggee_do(debuggee, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
        DEBUGGEE_ASSERT(debuggee, "reason", "step");
        g_assert_cmpint(moment_of(debuggee->state).step, >, step);
        while (!is_over)
            g_main_context_iteration(NULL, TRUE);
    }
    gint64 step = moment_of(debuggee->state).step;
    g_assert_cmpint(moment_of(debuggee_do(debuggee, request_in_background(heap_query()))).step, ==,
                    step);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/idle-work/steps", test_steps_after_pauses);
    g_test_add_func("/idle-work/picture", test_picture_after_rest);
    g_test_add_func("/idle-work/match-cache", test_match_cache);
    g_test_add_func("/idle-work/small-heap", test_small_heap_is_never_sketched);
    g_test_add_func("/idle-work/sketch", test_sketch_and_whole);
    g_test_add_func("/idle-work/step-during-background-query", test_step_during_background_query);
    return g_test_run();
}
