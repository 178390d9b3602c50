/* Tracers, through the view: their answers are compared with what Traced.java prints of itself. */
#include "tests/ui/stepper.h"
#include "ui/pages/filling.h"
#include "ui/pages/sentence.h"
#include "ui/view/trace_table.h"

static Message *ask(Stepper *stepper, Request *request)
{
    g_autoptr(GError) error = NULL;
    Message *reply = session_call(stepper->session, request, &error);
    g_assert_no_error(error);
    return reply;
}

static gint64 step_of(const Stepper *stepper)
{
    return stepper->view->overview->step;
}

static int line_with(const char *text)
{
    g_autofree char *folder = test_source_path("tests/ui/programs");
    g_autofree char *source = test_read(folder, "Traced.java");
    const char *found = strstr(source, text);
    g_assert_nonnull(found);
    int line = 1;
    for (const char *at = source; at < found; at++)
        line += *at == '\n';
    return line;
}

static void go_to_line(Stepper *stepper, const char *text, int time)
{
    g_autofree char *moment = g_strdup_printf("Traced.java:%d#%d", line_with(text), time);
    stepper_move(stepper, request_go(moment));
}

/* What follows "NAME=" in each line of the output, a line each. */
static char *printed(Stepper *stepper, const char *name)
{
    g_autoptr(ConsoleText) console = session_get_console(stepper->session, 0);
    g_autoptr(GString) all = g_string_new(NULL);
    FOR_EACH_ITEM(chunk, console->chunks)
        g_string_append(all, chunk->text);
    g_auto(GStrv) lines = g_strsplit(all->str, "\n", -1);
    g_autofree char *prefix = g_strconcat(name, "=", NULL);
    GString *values = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (link_argument(*line, prefix))
            g_string_append_printf(values, "%s\n", link_argument(*line, prefix));
    g_assert_cmpuint(values->len, >, 0);
    return g_string_free(values, FALSE);
}

static const LocalRecord *local_named(const View *view, const char *name)
{
    FOR_EACH_ITEM(local, view_frame(view)->locals)
        if (g_str_equal(local->name, name))
            return local;
    g_assert_not_reached();
}

/* As a click does: a local, or with `member` a part of the object that it holds. */
static void select_variable(Stepper *stepper, const char *name, const char *member)
{
    View *view = stepper->view;
    view_select(view, NULL);
    const LocalRecord *local = local_named(view, name);
    g_autofree char *frame = frame_link(view_thread(view), 0);
    g_autofree char *link =
        member ? g_strdup_printf(LINK_OBJECT "%d/%s", (int)value_reference(local->value), member)
               : g_strdup_printf("%s/" LINK_LOCAL "%d", frame, (int)local->slot);
    view_select(view, link);
}

static void add_column(Stepper *stepper, const char *name, const char *member)
{
    select_variable(stepper, name, member);
    view_activate(stepper->view, LINK_EVERY_VALUE);
    view_select(stepper->view, NULL);
}

static TraceTable *fill_table(Stepper *stepper)
{
    TraceTable *table = view_trace_table(stepper->view);
    for (Request *query;
         (query = trace_table_next_query(table, stepper->view->overview->newest));) {
        g_autoptr(ValuesReply) reply = ask(stepper, request_hurried(query));
        trace_table_take(table, reply);
    }
    return table;
}

static void assert_column(Stepper *stepper, int column, const char *first, const char *name)
{
    const TraceTable *table = fill_table(stepper);
    g_autoptr(GString) values = g_string_new(NULL);
    for (guint i = 0; i < table->rows->len; i++)
        if (g_array_index(table->rows, TraceRow, i).cells[column])
            g_string_append_printf(values, "%s\n",
                                   g_array_index(table->rows, TraceRow, i).cells[column]);
    g_autofree char *own = printed(stepper, name), *expected = g_strconcat(first, own, NULL);
    test_assert_same_text(values->str, expected);
}

static const char *place_of_key(Stepper *stepper, const char *map, const char *key)
{
    const ObjectRecord *object =
        LIST_WITH_ID(stepper->view->overview->heap.objects,
                     value_reference(local_named(stepper->view, map)->value));
    FOR_EACH_ITEM(entry, object->entries)
        if (g_str_equal(entry->key.text, key))
            return (const char *[]){"0", "1", "2", "3", "4"}[entry_index];
    g_assert_not_reached();
}

static void test_values_are_those_printed(void)
{
    g_auto(Stepper) stepper = stepper_start("Traced");
    go_to_line(&stepper, "total += value", 7);
    add_column(&stepper, "value", NULL);
    add_column(&stepper, "data", "1");
    add_column(&stepper, "node", "key");
    add_column(&stepper, "list", "0");
    add_column(&stepper, "counts", place_of_key(&stepper, "counts", "\"k3\""));
    view_select(stepper.view, LINK_CLASS "Traced/total");
    view_activate(stepper.view, LINK_EVERY_VALUE);
    fill_table(&stepper); /* and the rest is added as the run goes on */
    go_to_line(&stepper, "int result", 2);
    add_column(&stepper, "n", NULL);
    fill_table(&stepper);
    go_to_line(&stepper, "a = b", 2);
    add_column(&stepper, "b", NULL);
    fill_table(&stepper);
    go_to_line(&stepper, "speak(new", 1);
    static const char *const names[] = {"value",  "data",  "key", "list",
                                        "counts", "total", "n",   "b"};
    for (int i = 0; i < (int)G_N_ELEMENTS(names); i++)
        assert_column(&stepper, i, i == 2 ? "0\n" : "", names[i]);

    /* The call is the one that was made, although its parameters have changed. */
    const GArray *rows = fill_table(&stepper)->rows;
    const TraceRow *last = &g_array_index(rows, TraceRow, rows->len - 1);
    g_assert_cmpstr(last->call, ==, "gcd(48, 18)");
    g_assert_cmpint(last->line, ==, line_with("b = rest"));
    stepper_move(&stepper, request_go_to_step(last->step, 0));
    g_assert_cmpint(stepper.view->overview->ran->local->before.integer, ==, 6);
    g_assert_cmpint(local_named(stepper.view, "b")->value.integer, ==, 0);
}

static void test_watches_have_values(void)
{
    g_auto(Stepper) stepper = stepper_start("Traced");
    go_to_line(&stepper, "fib(5)", 1);
    static const char *const expressions[] = {"node.key", "data[1]", "list.get(0)"};
    for (guint i = 0; i < G_N_ELEMENTS(expressions); i++)
        trace_table_add(view_trace_table(stepper.view),
                        &(TraceSubject){SUBJECT_WATCH, "", expressions[i],
                                        .method_id = view_frame(stepper.view)->method_id});
    assert_column(&stepper, 0, "0\n", "key");
    assert_column(&stepper, 1, "0\n", "data");
    assert_column(&stepper, 2, "", "list");
}

static void test_csv_keeps_text(void)
{
    g_autoptr(View) view = view_new(NULL, NULL);
    TraceTable *table = view_trace_table(view);
    trace_table_add(table, &(TraceSubject){.title = "=x"});
    TracedValue values[] = {
        {1, 0, "-5", 3, "f(1, 2)"},      {2, 0, "\"=1+1\"", 3, "@g()"}, {3, 0, "-Infinity", -1, ""},
        {4, 0, "-1+cmd|a", 4, "总计()"}, {5, 0, "-1.5E10", 4, "f()"},
    };
    trace_table_take(table, &(ValuesReply){.values = {values, G_N_ELEMENTS(values)}});
    g_autofree char *csv = trace_table_csv(table);
    g_assert_cmpstr(
        csv, ==,
        "\uFEFFstep,line,call,'=x\r\n1,3,\"f(1, 2)\",-5\r\n2,3,'@g(),\"\"\"=1+1\"\"\"\r\n"
        "3,,,'-Infinity\r\n4,4,总计(),'-1+cmd|a\r\n5,4,f(),-1.5E10\r\n");
}

static void go_to_last_write(Stepper *stepper, const char *name, const char *member)
{
    select_variable(stepper, name, member);
    g_autoptr(TraceSubject) subject = view_selected_subject(stepper->view);
    stepper_move(stepper, request_go_to_last_change(subject));
    view_select(stepper->view, NULL);
}

static void test_last_write(void)
{
    g_auto(Stepper) stepper = stepper_start("Traced");
    go_to_line(&stepper, "fib(5)", 1);
    go_to_last_write(&stepper, "list", "0");
    g_assert_cmpint(stepper.view->overview->ran->line, ==, line_with("list.add(0"));
    g_assert_cmpint(local_named(stepper.view, "round")->value.integer, ==, 39);
    go_to_last_write(&stepper, "value", NULL);
    g_assert_cmpint(stepper.view->overview->ran->line, ==, line_with("int value"));
    g_assert_cmpint(local_named(stepper.view, "round")->value.integer, ==, 39);
    go_to_last_write(&stepper, "value", NULL);
    g_assert_cmpint(local_named(stepper.view, "round")->value.integer, ==, 38);

    /* The calls that a frame has made have variables of the same name. */
    go_to_line(&stepper, "return result", 15);
    go_to_last_write(&stepper, "n", NULL);
    g_assert_cmpint(local_named(stepper.view, "n")->value.integer, ==, 5);
    g_assert_cmpint(view_frame(stepper.view)->pc, ==, 0);
    select_variable(&stepper, "n", NULL);
    g_autoptr(TraceSubject) subject = view_selected_subject(stepper.view);
    g_autoptr(GError) error = NULL;
    g_assert_null(session_call(stepper.session, request_go_to_last_change(subject), &error));
    g_assert_error(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED);
}

static CallsReply *calls_now(Stepper *stepper, int most)
{
    return ask(stepper, QUERY_CALLS(&(CallsParams){stepper->view->overview->thread,
                                                   step_of(stepper), .max_calls = most}));
}

static void append_results(GString *text, CallNodeList nodes, gint64 parent)
{
    FOR_EACH_ITEM(node, nodes) {
        if (node->parent != parent)
            continue;
        append_results(text, nodes, (gint64)node_index);
        if (g_str_has_prefix(node->text, "fib"))
            g_string_append_printf(text, "%s %s\n", node->text, node->result);
    }
}

static const CallNode *node_with(const CallsReply *reply, const char *text)
{
    FOR_EACH_ITEM(node, reply->nodes)
        if (g_str_equal(node->text, text))
            return node;
    g_error("The tree has no %s", text);
}

static void test_calls_are_those_printed(void)
{
    g_auto(Stepper) stepper = stepper_start("Traced");
    go_to_line(&stepper, "total = slow", 1);
    g_autoptr(CallsReply) all = calls_now(&stepper, 1000);
    g_autoptr(GString) results = g_string_new(NULL);
    append_results(results, all->nodes, -1);
    g_autofree char *expected = printed(&stepper, "fib");
    test_assert_same_text(results->str, expected);
    g_assert_cmpstr(node_with(all, "gcd(48, 18)")->result, ==, "6"); /* it loops to its pc 0 */
    g_assert_cmpstr(node_with(all, "fail(1)")->result, ==, "ArithmeticException");
    g_assert_cmpstr(node_with(all, "insert(null, 55)")->result, ==, "Node(55)");

    stepper_move(&stepper, request_go_to_step(node_with(all, "fib(3)")->step, 0));
    g_assert_cmpint(local_named(stepper.view, "n")->value.integer, ==, 3);
    g_autoptr(CallsReply) earlier = calls_now(&stepper, 1000);
    g_assert_cmpint(node_with(earlier, "fib(3)")->state, ==, CALL_RUNNING);
    g_assert_cmpint(node_with(earlier, "fib(4)")->state, ==, CALL_OPEN);
    g_assert_null(node_with(earlier, "fib(4)")->result);
    g_assert_cmpint(node_with(earlier, "fib(2)")->state, ==, CALL_FUTURE);
}

/* More calls than the log holds, and deeper than a picture. */
static void test_large_trees_fold(void)
{
    g_auto(Stepper) stepper = stepper_start("Many");
    stepper_move(&stepper, request_go("end"));
    static const char *const moments[] = {"Many.java:7#2001", "Many.java:3#240000",
                                          "Many.java:3#50", "Many.java:3#150000"};
    for (guint i = 0; i < G_N_ELEMENTS(moments); i++) {
        stepper_move(&stepper, request_go(moments[i]));
        g_autoptr(CallsReply) reply = calls_now(&stepper, 40);
        g_autofree char *running =
            g_strdup_printf("%s(%d)", view_frame(stepper.view)->method,
                            (int)local_named(stepper.view, "n")->value.integer);
        gint64 calls = 0, runners = 0;
        FOR_EACH_ITEM(node, reply->nodes) {
            calls += node->state == CALL_FOLD ? node->folded : 1;
            runners += node->state == CALL_RUNNING && g_str_equal(node->text, running);
        }
        g_assert_cmpint(runners, ==, 1);
        g_assert_cmpint(calls, ==, reply->total);
        g_assert_cmpuint(reply->nodes.count, <, 120);
    }
}

static gint64 count_of(Stepper *stepper, const char *path, int number)
{
    g_autoptr(LineCountsReply) reply = ask(stepper, QUERY_LINE_COUNTS(&(LineCountsParams){path}));
    FOR_EACH_ITEM(line, reply->lines)
        if (line->line == number)
            return line->count;
    return 0;
}

static void test_lines_are_counted(void)
{
    g_auto(Stepper) stepper = stepper_start("Traced");
    static const int times[] = {30, 31, 29, 2, 40};
    for (guint i = 0; i < G_N_ELEMENTS(times); i++) {
        go_to_line(&stepper, "int value", times[i]);
        g_assert_cmpint(count_of(&stepper, "/a/Traced.java", line_with("turns++")), ==, times[i]);
        g_assert_cmpint(count_of(&stepper, "/a/Traced.java", line_with("int value")), ==,
                        times[i] - 1);
    }
    g_assert_cmpint(count_of(&stepper, "/a/Other.java", line_with("turns++")), ==, 0);

    trace_table_add(
        view_trace_table(stepper.view),
        &(TraceSubject){SUBJECT_LINE, "", "/a/Traced.java", .line = line_with("turns++")});
    const TraceTable *table = fill_table(&stepper);
    g_assert_cmpuint(table->rows->len, ==, 40);
    go_to_line(&stepper, "turns++", 17);
    g_assert_cmpint(g_array_index(table->rows, TraceRow, 16).step, ==, step_of(&stepper));
}

static char *sentence_of(Stepper *stepper)
{
    stepper->view->steps_by_line = true;
    g_assert_true(fill_view(stepper->view, page_find("objects"), stepper->session, NULL));
    return explain_moment(stepper->view);
}

static void test_objects_that_look_alike(void)
{
    g_autofree char *classes =
        test_compile_text(test_jdk(), "Alike.java",
                          "class Alike { public static void main(String[] args) { String a = "
                          "\"x\", b = new String(a), c = \"y\";\n"
                          "if (a == b || a == c || a != a) return;\n"
                          "} }");
    g_auto(Stepper) stepper = stepper_start_in(classes, "Alike");
    stepper_move(&stepper, request_go("Alike.java:3"));
    g_autofree char *sentence = sentence_of(&stepper);
    g_assert_cmpstr(sentence, ==,
                    "Line 2: a == b is false: they are two objects that only look alike; "
                    "a == c is false: \"x\" == \"y\"; a != a is false: \"x\" != \"x\".");
}

static void test_lines_speak_java(void)
{
    g_auto(Stepper) stepper = stepper_start("Traced");
    go_to_line(&stepper, "data[0]++", 1);
    g_autoptr(GString) story = g_string_new(NULL);
    do {
        g_autofree char *sentence = sentence_of(&stepper);
        g_string_append_printf(story, "%s\n", sentence);
    } while (stepper_move(&stepper, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD)));
    g_test_message("%s", story->str);
    static const char *const expected[] = {
        " called speak([0, 0], grid, \"hi\").",
        ": data[0] went from 0 to 1.",
        ": i is now 99; n is now 99.",
        ": i < n is false: 99 < 99; data[0] == 7 is false: 1 == 7.",
        ": grid[1][2] went from 0 to 200.",
        ": word.charAt(0) == 'h' is true: 'h' == 'h'; n > 0 is true: 99 > 0; found is now true.",
        ": found is true.",
        ": big went from 1099511627776 to 1024.",
        ": big > 2000 is false: 1024 > 2000.",
        ": x is now 1.",
        ": the loop has no more elements.",
        ": word.charAt(1) is 'i'.",
        ": ArithmeticException was thrown, and is caught.",
        ": gcd(12, 8) returned 4; n went from 1 to 4.",
        ": insert(Node(60), 55) returned Node(60); root is now Node(60).",
        ": slow(n) returned 799980000; total went from 0 to 799980000.",
    };
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        test_assert_contains(story->str, expected[i]);
}

static void test_sentences_ignore_the_way(void)
{
    enum {
        LINES = 150
    };
    g_auto(Stepper) stepper = stepper_start("Traced");
    go_to_line(&stepper, "fib(5)", 1);
    g_autoptr(GPtrArray) said = g_ptr_array_new_with_free_func(g_free);
    gint64 steps[LINES];
    for (int i = 0; i < LINES; i++) {
        stepper_move(&stepper, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_FORWARD));
        steps[i] = step_of(&stepper);
        g_ptr_array_add(said, sentence_of(&stepper));
    }
    for (int at = LINES - 2; at >= 0; at--) {
        stepper_move(&stepper, request_go_to_step(steps[at], 0));
        g_autofree char *sentence = sentence_of(&stepper);
        g_assert_cmpstr(sentence, ==, said->pdata[at]);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < (test_is_full() ? 10 * LINES : LINES / 3); i++) {
        int at = g_rand_int_range(random, 0, LINES);
        stepper_move(&stepper, request_go_to_step(steps[at], 0));
        g_autofree char *sentence = sentence_of(&stepper);
        g_assert_cmpstr(sentence, ==, said->pdata[at]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/history/values", test_values_are_those_printed);
    g_test_add_func("/history/watches", test_watches_have_values);
    g_test_add_func("/history/csv", test_csv_keeps_text);
    g_test_add_func("/history/last-write", test_last_write);
    g_test_add_func("/history/calls", test_calls_are_those_printed);
    g_test_add_func("/history/large-trees", test_large_trees_fold);
    g_test_add_func("/history/line-counts", test_lines_are_counted);
    g_test_add_func("/history/sentences", test_lines_speak_java);
    g_test_add_func("/history/sentences-ignore-the-way", test_sentences_ignore_the_way);
    g_test_add_func("/history/objects-that-look-alike", test_objects_that_look_alike);
    return g_test_run();
}
