/* Expressions and conditions: their values, that jdb agrees, and that they never change the run. */
#include "app/program/paths.h"
#include "engine/protocol/moment_text.h"
#include "engine/session/session.h"
#include "tests/app/opening.h"

static Session *start(const char *const *words)
{
    g_autoptr(Build) build = build_words(words);
    g_assert_no_error(build->error);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    return session_new(engine, build->launch, SESSION_CONSOLE, NULL);
}

static Session *start_example(const Jdk *jdk, const char *name)
{
    g_autofree char *folder = test_source_path("tests/app/expressions");
    g_autofree char *source = test_read(folder, name), *scratch = test_scratch_folder();
    g_autofree char *path = test_write(scratch, name, source);
    return start(WORDS("--jdk", jdk->home, "--seed", "3", "-Xmx64k", path));
}

static Message *ask(Session *session, Request *request)
{
    g_autoptr(GError) error = NULL;
    Message *reply = session_call(session, request, &error);
    g_assert_no_error(error);
    return reply;
}

static ExpressionValues *evaluate(Session *session, FrameChoice frame, const char *expression)
{
    return ask(session, request_evaluate(frame, WORDS(expression)));
}

/* An expected text that starts with "!" is a part of an error. */
static void assert_value(Session *session, FrameChoice frame, const char *expression,
                         const char *expected)
{
    g_autoptr(ExpressionValues) reply = evaluate(session, frame, expression);
    const ExpressionValue *value = reply->values.items;
    g_test_message("%s: %s", expression, value->error ?: value->text);
    if (*expected == '!')
        test_assert_contains(value->error ?: value->text, expected + 1);
    else
        g_assert_cmpstr(value->error ?: value->text, ==, expected);
}

static void check(Session *session, const char *moment, const char *const *pairs)
{
    if (moment)
        message_unref(ask(session, request_go(moment)));
    for (; *pairs; pairs += 2)
        assert_value(session, (FrameChoice){0}, pairs[0], pairs[1]);
}

static void test_values(gconstpointer jdk)
{
    g_autoptr(Session) session = start_example(jdk, "Cart.java");
    /* clang-format off */
    check(session, "Cart.java:37 if i == 70", WORDS(
        "grid", "[[1, 2], [3]]",
        "data[grid[0][1]]", "9",
        "grid[1", "!expected",
        "cart.prices", "{\"item0\"=68, \"item1\"=69, \"item2\"=66, \"item3\"=67}",
        "cart.twice(data[1] + i) + max(big >> 39, 1)", "148",
        "\"a\" + i + letter", "\"a70q\"",
        "new Local(\"y\").name().equals(local.name())", "false",
        "Arrays.stream(data).map(x -> x * i).sum()", "1190",
        "Stream.of(1, 2).map(cart::twice).collect(Collectors.toList())", "[2, 4]",
        "new Unused().next() + new Unused().v", "83",
        "BigInteger.TWO.pow(70)", "1180591620717411303424",
        "String.format(\"%.2f\", ratio)", "\"0.50\"",
        "switch (cart.kind) { case SMALL -> 1; case LARGE -> 2; }", "2",
        "data[0] = 7", "7",
        "data[0]", "5",
        "cart.items.clear()", "void",
        "data[5]", "!Index 5 out of bounds for length 3",
        "deep(0)", "!StackOverflowError",
        "forever()", "!may never end",
        "Thread.sleep(1)", "!have to wait",
        "System.out.print(1)", "!cannot print",
        "System.in.read()", "!cannot read input",
        "System.exit(1)", "!cannot end",
        "new java.io.File(\"made\").mkdir()", "!outside the program",
        "nope", "!cannot find symbol: variable nope",
        "1) + (2", "!not one Java expression"));
    check(session, "Cart.java:25#3", WORDS(
        "items.get(0).compareTo(item)", "-2",
        "new Cursor().next()", "\"item0\"",
        "kind == Size.LARGE && modCount == size()", "true"));
    /* clang-format on */
    assert_value(session, (FrameChoice){.depth = 1}, "i * 10", "20");
    assert_value(session, (FrameChoice){.source_file = "Cart.java", .line = 37}, "i", "2");
    assert_value(session, (FrameChoice){.source_file = "Cart.java", .line = 21}, "n", "!no such");
    assert_value(session, (FrameChoice){.source_file = "Cart.java", .line = 10}, "created", "2");
    check(session, "Cart.java:42", WORDS("runs + data[1]", "3"));
    check(session, "Cart.java:47#2", WORDS("s + ratio", "\"item10.5\""));
    check(session, "Cart.java:18", WORDS("items.get(at).compareTo(items.get(1))", "-1"));
    check(session, "gc.mark", WORDS("\"\" + created", "\"100\""));
    check(session, "end", WORDS("created + LIMIT", "103"));
}

static void test_super(void)
{
    g_autoptr(Session) session = start_example(test_jdk(), "Overrides.java");
    /* clang-format off */
    check(session, "Overrides.java:11", WORDS(
        "super.next(next(super.next(1))) + next(1)", "301",
        "super.toString() + toString()", "\"basederived\"",
        "super.hashCode() == System.identityHashCode(this)", "true",
        "IntStream.of(1, 2).map(x -> super.next(x)).sum()", "5",
        "IntStream.of(1, 2).map(super::next).sum()", "!lambda"));
    /* clang-format on */
}

static void test_without_source(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/app/expressions/Cart.java", NULL);
    g_autoptr(Session) session = start(WORDS("-cp", classes, "shop.Cart"));
    check(session, "shop.Cart.put@0 if price == 9",
          WORDS("new TreeSet<>(items).last()", "\"item3\"", "twice(price)", "18"));
    check(session, "java.util.TreeMap.put@0 if size == 3 && key.equals(\"item3\")",
          WORDS("price", "3"));
    assert_value(session, (FrameChoice){.depth = 3}, "root.left.key + \"\" + firstKey()",
                 "\"item0item0\"");
}

static StopReason move(Session *session, Request *request)
{
    g_autoptr(Overview) overview = ask(session, request);
    return overview->reason;
}

static void set_breakpoint(Session *session, Breakpoint breakpoint)
{
    message_unref(ask(session, request_set_breakpoints((BreakpointList){&breakpoint, 1})));
}

static void assert_stops(Session *session, MoveFlags direction, const char *expression,
                         const char *expected)
{
    g_assert_cmpint(move(session, request_move(GRANULARITY_LINE, MOVE_RUN, direction)), ==,
                    REASON_BREAKPOINT);
    assert_value(session, (FrameChoice){0}, expression, expected);
}

static Breakpoint at_line(int line, const char *condition)
{
    return (Breakpoint){
        .source = "Cart.java", .line = line, .has_line = true, .condition = condition};
}

static void test_conditions(void)
{
    g_autoptr(Session) session = start_example(test_jdk(), "Cart.java");
    /* By reading alone; in a fork; throwing at most hits; where `i` is not always in scope. */
    const Breakpoint breakpoints[] = {
        at_line(37, "i % 40 == 5"), at_line(37, "(\"\" + i % 40).equals(\"5\")"),
        at_line(37, "data[i % 40 - 3] == 9"), at_line(36, "i % 40 == 5")};
    for (gsize i = 0; i < G_N_ELEMENTS(breakpoints); i++) {
        message_unref(ask(session, request_begin()));
        set_breakpoint(session, breakpoints[i]);
        assert_stops(session, MOVE_FORWARD, "i", "5");
        assert_stops(session, MOVE_FORWARD, "i", "45");
        assert_stops(session, MOVE_FORWARD, "i", "85");
        assert_stops(session, MOVE_BACK, "i", "45");
    }
    Breakpoint counted = at_line(37, "i % 10 == 1");
    counted.hit = 3;
    set_breakpoint(session, counted);
    assert_stops(session, MOVE_BACK, "i", "21");
    set_breakpoint(session,
                   (Breakpoint){.class = "Cart", .field = "created", .condition = "price == 33"});
    assert_stops(session, MOVE_FORWARD, "created", "34");
    check(session, "Cart.java:25#2 if item.equals(\"item3\")", WORDS("price", "7"));

    set_breakpoint(session, at_line(37, "i = 3"));
    g_autoptr(Overview) stop = ask(session, request_move(GRANULARITY_LINE, MOVE_RUN, MOVE_FORWARD));
    test_assert_contains(stop->condition_error, "int cannot be converted to boolean");
    check(session, NULL, WORDS("i", "8"));
    g_autoptr(GError) error = NULL;
    g_assert_null(session_call(session, request_go("Cart.java:37 if forever() > 0"), &error));
    test_assert_contains(error->message, "may never end");
}

static void test_run_to_here_and_cells(void)
{
    g_autoptr(Session) session = start_example(test_jdk(), "Workers.java");
    Breakpoint place = {.source = "Workers.java", .line = 28, .has_line = true};
    move(session, request_run_to(place, MOVE_FORWARD));
    g_autoptr(ExpressionValues) cells = evaluate(session, (FrameChoice){0}, "cells");
    set_breakpoint(session, (Breakpoint){.object = cells->values.items->object, .field = "6"});
    assert_stops(session, MOVE_BACK, "n + (cells[6] - total)", "398");
    assert_stops(session, MOVE_BACK, "n % 8", "6");

    message_unref(ask(session, request_set_breakpoints((BreakpointList){0})));
    place.line = 23;
    move(session, request_run_to(place, MOVE_BACK));
    check(session, NULL, WORDS("total", "0", "other.getState()", "NEW"));
    place.line = 28;
    g_assert_null(session_call(session, request_run_to(place, MOVE_BACK), NULL));
    check(session, NULL, WORDS("other.getState()", "NEW"));
}

static void test_lists_of_moments(void)
{
    g_auto(GStrv) moments = moment_text_split_list(
        "it's (1.java:3,A.java:4#2 if f(a, b[g(1,2)]) && s.equals(\"\\\",)\") && c == ',',end");
    g_assert_cmpstrv(
        moments, WORDS("it's (1.java:3",
                       "A.java:4#2 if f(a, b[g(1,2)]) && s.equals(\"\\\",)\") && c == ','", "end"));
    g_assert_null(moment_text_find_condition("What if (2).java:3"));
    g_assert_cmpstr(moment_text_find_condition("gc.start#2 if x"), ==, " if x");
}

static void test_commands(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(
        folder, "Counter.java",
        "import java.math.BigInteger; import static java.lang.Math.*;"
        "class Counter { int n;\n int next() {\n return ++n; }\n void reset(int to) { n = to; } }");
    g_autoptr(CommandResult) state = test_run_jvmscope(
        test_jdk(),
        WORDS("state", "--main", "Counter#new Counter().next() + 40", "--at",
              "Counter.java:3 if Math.max(n, 0) == 0", "--eval", "n + 1", "--eval=m", path),
        NULL);
    test_assert_contains(state->out, "\"values\":[{\"expression\":\"n + 1\",\"value\":1,");
    test_assert_contains(state->out, "{\"expression\":\"m\",\"error\":\"cannot find symbol");
    g_autoptr(Build) valued = build_words(WORDS("--main", "Counter#(1 > 0 ? 4 : 2)", path));
    assert_prints(valued, "4\n");
    g_autoptr(Build) imported =
        build_words(WORDS("--main", "Counter#(BigInteger.TEN.pow(max(1, 2)))", path));
    assert_prints(imported, "100\n");
    g_autoptr(Build) silent = build_words(WORDS("--main", "Counter#new Counter().reset(1)", path));
    assert_prints(silent, "");
    g_autoptr(Build) wrong = build_words(WORDS("--main", "Counter#new Count()", path));
    test_assert_contains(wrong->error->message, "cannot find symbol");
}

/* Two runs from one seed visit the same moments, and one of them evaluates at each. */
static void test_run_is_unchanged(void)
{
    const char *const *expressions =
        WORDS("total++", "work(3)", "done.add(-1)", "random.nextInt()", "cells[1] = -1",
              "NeverLoaded.touched", "new Object().hashCode()", "(\"a\" + total).intern()",
              "new byte[30000].length", "System.gc()", "System.out.println(total)", "done.size()",
              "lock.wait()", "new Thread(() -> total--).start()", "System.nanoTime()", "done");
    const char *const *events = WORDS("gc.start", "gc.move", "thread.switch", "class.define");
    g_autoptr(GRand) random = g_rand_new_with_seed(test_is_full() ? g_test_rand_int() : 1);
    g_autoptr(Session) plain = start_example(test_jdk(), "Workers.java");
    g_autoptr(Session) probed = start_example(test_jdk(), "Workers.java");
    int rounds = test_is_full() ? 400 : 40, values = 0;
    for (int round = 0; round <= rounds; round++) {
        MoveFlags direction = g_rand_int_range(random, 0, 5) == 0 ? MOVE_BACK : MOVE_FORWARD;
        g_autoptr(Request) request =
            round == 0        ? request_go("Workers.java:24")
            : round == rounds ? request_go("end")
            : round % 4 == 0
                ? request_move_to_event(events[g_rand_int_range(random, 0, 4)], direction)
                : request_move(GRANULARITY_LINE, g_rand_int_range(random, MOVE_INTO, MOVE_OVER + 1),
                               direction);
        g_autoptr(Overview) expected = ask(plain, message_ref(request));
        g_autoptr(Overview) actual = ask(probed, message_ref(request));
        g_assert_true(RECORDS_EQUAL(Overview, expected, actual));
        for (int i = 0; i < 3; i++) {
            const char *expression =
                expressions[g_rand_int_range(random, 0, (int)g_strv_length((char **)expressions))];
            g_autoptr(ExpressionValues) reply = evaluate(probed, (FrameChoice){0}, expression);
            const char *error = reply->values.items->error;
            g_assert_false(error && strstr(error, "could not be evaluated"));
            values += !error;
        }
    }
    g_assert_cmpint(values, >, rounds);
    g_autoptr(ConsoleText) expected = session_get_console(plain, 0);
    g_autoptr(ConsoleText) actual = session_get_console(probed, 0);
    g_assert_true(RECORDS_EQUAL(ConsoleText, expected, actual));
}

static FrameChoice own_frame(const Overview *overview, int number)
{
    const ThreadRecord *thread = LIST_WITH_ID(overview->threads, overview->thread);
    FOR_EACH_ITEM(frame, thread->frames)
        if (!frame->library && number-- == 0)
            return (FrameChoice){.thread = thread->id,
                                 .depth = thread->depth - (gint64)frame_index};
    g_assert_not_reached();
}

static const char *in_words_of_oracle(const ExpressionValue *value)
{
    bool is_object = value->value.kind == VALUE_REFERENCE;
    return value->error ?: value->string ?: is_object ? value->type : value->text;
}

static void test_like_jdb(gconstpointer name)
{
    g_autofree char *folder = g_build_filename("tests/cases/programs", name, NULL);
    g_autofree char *classes = test_compile(test_jdk(), folder, NULL);
    g_autofree char *answers = ask_oracle("JdbOracle", classes, test_is_full() ? "500" : "50");

    g_autoptr(Session) session = start(WORDS("--jdk", test_jdk()->home, "-cp", classes, "Main"));
    g_auto(GStrv) lines = g_strsplit(answers, "\n", -1);
    g_autoptr(Overview) stop = NULL;
    int compared = 0;
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, "\t", -1);
        g_test_message("%s", *line);
        if (g_str_equal(words[0], "value")) {
            g_autoptr(ExpressionValues) ours =
                evaluate(session, own_frame(stop, atoi(words[1])), words[2]);
            g_assert_cmpstr(in_words_of_oracle(ours->values.items), ==, words[3]);
            compared++;
            continue;
        }
        set_breakpoint(session, (Breakpoint){.class = words[1],
                                             .method = words[2],
                                             .descriptor = words[3],
                                             .pc = atoi(words[4]),
                                             .has_pc = true,
                                             .hit = atoi(words[5])});
        do {
            message_unref(stop);
            stop = ask(session, request_move(GRANULARITY_BYTECODE, MOVE_RUN, MOVE_FORWARD));
        } while (stop->reason == REASON_EXCEPTION);
        g_assert_cmpint(stop->reason, ==, REASON_BREAKPOINT);
    }
    g_assert_cmpint(compared, >=, 10);
}

int main(int argc, char **argv)
{
    static const char *const programs[] = {
        "lambdas-method-refs-collectors",  "records-enums-sealed-text-blocks",
        "class-init-order-and-failure",    "switch-wide-locals-dup-forms",
        "finally-suppressed-line-numbers", "int-long-overflow-and-shifts"};
    test_init(&argc, &argv);
    for (const Jdk *const *jdk = test_jdks(); *jdk && (test_is_full() || jdk == test_jdks());
         jdk++) {
        g_autofree char *path = g_strdup_printf("/expressions/values/%d", (*jdk)->release);
        g_test_add_data_func(path, *jdk, test_values);
    }
    g_test_add_func("/expressions/super", test_super);
    g_test_add_func("/expressions/without-source", test_without_source);
    g_test_add_func("/expressions/conditions", test_conditions);
    g_test_add_func("/expressions/run-to-here-and-cells", test_run_to_here_and_cells);
    g_test_add_func("/expressions/lists-of-moments", test_lists_of_moments);
    g_test_add_func("/expressions/commands", test_commands);
    g_test_add_func("/expressions/run-is-unchanged", test_run_is_unchanged);
    for (gsize i = 0; i < (test_is_full() ? G_N_ELEMENTS(programs) : 2); i++) {
        g_autofree char *path = g_strconcat("/expressions/jdb/", programs[i], NULL);
        g_test_add_data_func(path, programs[i], test_like_jdb);
    }
    return g_test_run();
}
