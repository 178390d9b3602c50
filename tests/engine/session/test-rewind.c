/* The second principle, as a property: whatever moments are visited, in whatever order, each shows
 * what the live run showed, and the run does what it would have done unwatched. */
#include "tests/support/collectors.h"
#include "tests/support/debuggee.h"

#include <glib/gstdio.h>

/* The quick form takes the cases with threads, files, input and collections. */
static const char *const quick_cases[] = {
    "wait-notify-interrupt-join",
    "scanner-tokens-on-stdin",
    "weak-soft-phantom-finalize-cleaner",
    "class-init-order-and-failure",
    NULL,
};

static char *random_options(void)
{
    static const char *const tiers[] = {"-Xmixed", "-XX:CompileThreshold=100"};
    char *options = g_strdup_printf(
        "--gc %s %s", test_collectors[g_test_rand_int_range(0, G_N_ELEMENTS(test_collectors))],
        tiers[g_test_rand_int_range(0, G_N_ELEMENTS(tiers))]);
    g_test_message("options: %s", options);
    return options;
}

static GVariant *whole_state(Debuggee *debuggee)
{
    return debuggee_do(debuggee,
                       named_query("overview", g_variant_new_parsed("{'library': <true>}")));
}

static void assert_same_state(GVariant *actual, GVariant *expected)
{
    g_autofree char *actual_text = g_variant_print(actual, FALSE);
    g_autofree char *expected_text = g_variant_print(expected, FALSE);
    test_assert_same_text(g_strdelimit(actual_text, ",", '\n'),
                          g_strdelimit(expected_text, ",", '\n'));
}

static void wander(Debuggee *debuggee, gint64 stride)
{
    gint64 step =
        moment_of(debuggee->state).step + 1 + (gint64)g_test_rand_double_range(0, (double)stride);
    g_autofree char *moment = g_strdup_printf("%" G_GINT64_FORMAT, step);
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = named_call(debuggee->session, request_go(moment), &error);
    g_assert_true(reply || g_error_matches(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED));

    int choice = g_test_rand_int_range(0, 4);
    if (choice == 0)
        debuggee_do(debuggee, request_move_to_event("loader,class,gc,thread,native,exception,jit",
                                                    MOVE_IN_LIBRARY));
    else if (choice == 1)
        debuggee_do(debuggee, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_IN_LIBRARY));
}

/* Goes through the live run in random strides, then comes back to each stop in random order. */
static GVariant *visit_and_revisit(Debuggee *debuggee, gint64 length)
{
    int visits = test_is_full() ? 30 : 8;
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    debuggee_do(debuggee, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_IN_LIBRARY));
    while (!record_bool(debuggee->state, "ended")) {
        wander(debuggee, 2 * length / visits);
        g_ptr_array_add(seen, g_variant_ref(whole_state(debuggee)));
    }
    GVariant *end = g_variant_ref(debuggee->state);

    while (seen->len > 0) {
        g_autoptr(GVariant) expected =
            g_ptr_array_steal_index_fast(seen, g_test_rand_int_range(0, (int)seen->len));
        debuggee_do(debuggee,
                    request_go_to_step(moment_of(expected).step, (int)moment_of(expected).substep));
        assert_same_state(whole_state(debuggee), expected);
    }
    /* One replay of the whole run passes every checkpoint, and compares digests with each. */
    debuggee_go(debuggee, "0");
    debuggee_go(debuggee, "end");
    debuggee_refuse(debuggee, request_go("Nowhere.java:1"), SESSION_ERROR_NOT_REACHED);
    assert_same_state(whole_state(debuggee), end);
    return end;
}

/* Cases write files where they run. One with its own command line runs in a copy of its folder. */
static void enter_scratch_folder(const Jdk *jdk, const char *folder, bool copied)
{
    g_autofree char *scratch = test_scratch_folder();
    g_assert_cmpint(g_chdir(scratch), ==, 0);
    if (!copied)
        return;
    const char *script = "cp -R \"$0\"/. .; [ ! -f build ] || PATH=$1/bin:$PATH sh build";
    g_autoptr(CommandResult) run =
        test_run(WORDS("sh", "-ec", script, folder, jdk->home), &(TestSetting){.folder = scratch});
    g_assert_cmpint(run->status, ==, 0);
}

/* Knowing the length of the run, it has the leader fork about thirty times. */
static Debuggee *start_case(const Jdk *jdk, const char *folder, const char *options, gint64 length)
{
    g_autofree char *arguments = test_read(folder, "args");
    g_autofree char *classes = arguments ? NULL : test_compile(jdk, folder, NULL);
    g_autofree char *flags = test_read(folder, "flags");
    g_autofree char *input = test_read(folder, "stdin");
    g_autofree char *line = g_strdup_printf(
        "--jdk '%s' --seed 7 %s -XX:CheckpointSteps=%" G_GINT64_FORMAT " %s %s", jdk->home, options,
        length / 30, flags ? flags : "", arguments ? arguments : "Main");
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));

    enter_scratch_folder(jdk, folder, arguments != NULL);
    Debuggee *debuggee = debuggee_start(classes, (const char *const *)words);
    if (input)
        session_send_input(debuggee->session, input);
    session_send_input(debuggee->session, NULL);
    return debuggee;
}

static void test_case(gconstpointer folder)
{
    g_autofree char *options = random_options();

    g_autoptr(Debuggee) straight = start_case(test_jdk(), folder, options, G_MAXINT64);
    gint64 length = moment_of(debuggee_go(straight, "end")).step;
    g_autofree char *expected = debuggee_console(straight, "out");

    g_autoptr(Debuggee) debuggee = start_case(test_jdk(), folder, options, length);
    g_autoptr(GVariant) end = visit_and_revisit(debuggee, length);
    g_autofree char *printed = debuggee_console(debuggee, "out");
    test_assert_same_text(printed, expected);
    g_assert_cmpint(debuggee_int(end, "exit_status"), ==,
                    debuggee_int(straight->state, "exit_status"));
}

/* Clocks, SecureRandom, files, zip streams, the console, a blocked read, and nested JNI calls. */
static void test_inputs(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(Debuggee) debuggee = debuggee_start_program(
        WORDS("-XX:CheckpointSteps=100k", debuggee_library_option(), "Inputs", folder));
    session_send_input(debuggee->session, "typed\n");
    g_variant_unref(visit_and_revisit(debuggee, 6000000));

    debuggee_go(debuggee, "Inputs.java:22#40000");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.1.native", "true");
    debuggee_go(debuggee, "end");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_autofree char *visits = test_read(folder, "visits");
    g_assert_cmpstr(printed, ==, "typed true\n");
    g_assert_cmpstr(visits, ==, "once");
}

/* With a seed, a run that is stopped and rewound all the time ends just as one left alone. */
static void test_seed(gconstpointer folder)
{
    g_autoptr(Debuggee) straight = start_case(test_jdk(), folder, "", G_MAXINT64);
    gint64 length = moment_of(debuggee_go(straight, "end")).step;
    g_autoptr(Debuggee) debuggee = start_case(test_jdk(), folder, "", length);
    g_autoptr(GVariant) end = visit_and_revisit(debuggee, length);
    assert_same_state(end, whole_state(straight));
}

static Request *random_request(Debuggee *debuggee, gint64 length)
{
    static const char *const topics[] = {"overview", "threads", "loaders", "classes", "frames"};
    g_autoptr(GVariant) objects = debuggee_find(debuggee->state, "heap.objects");
    g_autoptr(GVariant) object = record_list_item(objects, g_test_rand_int_range(0, 8));
    switch (g_test_rand_int_range(0, 16)) {
    case 0:
        return request_go_to_step((gint64)g_test_rand_double_range(0, (double)length),
                                  g_test_rand_int_range(0, 2));
    case 1:
        return request_go_to_creation(record_int(object, "id", 1));
    case 2:
        return request_go_to_last_write(record_int(object, "id", 1),
                                        g_test_rand_bit() ? "0" : "value");
    case 3:
        return named_query(topics[g_test_rand_int_range(0, G_N_ELEMENTS(topics))], NULL);
    default:
        return request_move(g_test_rand_int_range(GRANULARITY_BYTECODE, GRANULARITY_EVENT + 1),
                            g_test_rand_int_range(MOVE_INTO, MOVE_RUN),
                            g_test_rand_int_range(0, 4));
    }
}

/* Any request may follow any other, on any JDK, and a move goes the way that it was asked to. */
static void test_any_order(gconstpointer folder)
{
    const Jdk *const *jdks = test_jdks();
    const Jdk *jdk = jdks[g_test_rand_int_range(0, (int)g_strv_length((char **)jdks))];
    g_autofree char *options = random_options();
    g_test_message("JDK %d", jdk->release);
    g_autoptr(Debuggee) debuggee = start_case(jdk, folder, options, G_MAXINT64);
    gint64 length = moment_of(debuggee_go(debuggee, "end")).step;
    debuggee_do(debuggee, request_begin());

    for (int i = 0; i < (test_is_full() ? 150 : 25); i++) {
        g_autoptr(Request) request = random_request(debuggee, length);
        g_autoptr(GError) error = NULL;
        g_autoptr(GVariant) reply = named_call(debuggee->session, message_ref(request), &error);
        if (!g_error_matches(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED))
            g_assert_no_error(error);
        if (request->kind == REQUEST_MOVE &&
            g_str_equal(record_string(reply, "reason", ""), "step")) {
            Moment from = moment_of(debuggee->state), to = moment_of(reply);
            g_assert_true(request->back ? moment_before(to, from) : moment_before(from, to));
        }
        debuggee_do(debuggee, named_query("overview", NULL));
    }
}

static void add_cases(const char *group)
{
    g_autofree char *relative = g_build_filename("tests/cases", group, NULL);
    g_autofree char *parent = test_source_path(relative);
    g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        g_autofree char *release = test_read(folder, "release");
        if ((release && g_ascii_strtoll(release, NULL, 10) > test_jdk()->release) ||
            !(test_is_full() || g_strv_contains(quick_cases, name)))
            continue;
        g_autofree char *path = g_strdup_printf("/rewind/%s/%s", group, name);
        g_autofree char *other_path = g_strconcat("/rewind/any-order/", name, NULL);
        g_test_add_data_func(path, g_intern_string(folder), test_case);
        if (g_str_equal(group, "programs"))
            g_test_add_data_func(other_path, g_intern_string(folder), test_any_order);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_cases("programs");
    add_cases("students");
    add_cases("third-party");
    g_autofree char *threaded =
        test_source_path("tests/cases/programs/executors-locks-futures-forkjoin");
    g_test_add_data_func("/rewind/seed", threaded, test_seed);
    g_test_add_func("/rewind/inputs", test_inputs);
    return g_test_run();
}
