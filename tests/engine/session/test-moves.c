/* Stepping, moments and breakpoints, forwards and backwards. */
#include "tests/support/debuggee.h"

#define TOP "threads.0.frames.0."

static Debuggee *chain_at(const char *moment)
{
    Debuggee *debuggee = debuggee_start_program(WORDS("Chain"));
    debuggee_do(debuggee, moment ? request_go(moment) : request_begin());
    return debuggee;
}

static void move(Debuggee *debuggee, Granularity granularity, MoveKind kind, MoveFlags flags)
{
    debuggee_do(debuggee, request_move(granularity, kind, flags));
}

static void assert_lines(Debuggee *debuggee, MoveKind kind, MoveFlags flags, const char *expected)
{
    g_auto(GStrv) lines = g_strsplit(expected, " ", -1);
    for (char **line = lines; *line; line++) {
        move(debuggee, GRANULARITY_LINE, kind, flags);
        DEBUGGEE_ASSERT(debuggee, TOP "line", *line);
    }
}

static void test_begin(void)
{
    g_autoptr(Debuggee) debuggee = chain_at(NULL);
    DEBUGGEE_ASSERT(debuggee, TOP "method", "<clinit>");
    DEBUGGEE_ASSERT(debuggee, TOP "pc", "0");
    DEBUGGEE_ASSERT(debuggee, "ran", NULL);
    assert_lines(debuggee, MOVE_OVER, MOVE_FORWARD, "30 31");
    assert_lines(debuggee, MOVE_INTO, MOVE_BACK, "30 11 11");
    DEBUGGEE_ASSERT(debuggee, "reason", "start");
}

static void test_lines(void)
{
    g_autoptr(Debuggee) debuggee = chain_at("Chain.java:31#2");
    assert_lines(debuggee, MOVE_INTO, MOVE_FORWARD, "14 5 14 15 16");
    assert_lines(debuggee, MOVE_OVER, MOVE_FORWARD, "17 18 31 32 33 30 31");
    assert_lines(debuggee, MOVE_OVER, MOVE_BACK, "30 33 32 31");
    assert_lines(debuggee, MOVE_INTO, MOVE_FORWARD, "14");
    assert_lines(debuggee, MOVE_OUT, MOVE_FORWARD, "31");
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "ireturn");
    assert_lines(debuggee, MOVE_INTO, MOVE_BACK, "18");
    assert_lines(debuggee, MOVE_OUT, MOVE_BACK, "31");
    move(debuggee, GRANULARITY_BYTECODE, MOVE_OVER, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "ran.member.name", "push");
    DEBUGGEE_ASSERT(debuggee, "ran.outputs.0", "1");
}

typedef struct {
    Granularity granularity;
    MoveFlags flags;
    const char *from;
    guint steps;
    const char *trouble; /* an argument for Troubles; NULL runs Chain */
} Walk;

/* Going back visits the very moments that going forward did, and shows the same at each. */
static void test_twins(gconstpointer data)
{
    const Walk *walk = data;
    g_autoptr(Debuggee) debuggee =
        debuggee_start_program(WORDS(walk->trouble ? "Troubles" : "Chain", walk->trouble));
    debuggee_do(debuggee, walk->from ? request_go(walk->from) : request_begin());
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref);
    for (guint i = 0; i < walk->steps; i++) {
        move(debuggee, walk->granularity, MOVE_INTO, walk->flags);
        DEBUGGEE_ASSERT(debuggee, "reason", "step");
        g_ptr_array_add(seen, g_variant_ref(debuggee_do(debuggee, named_query("overview", NULL))));
    }
    for (guint i = seen->len - 1; i-- > 0;) {
        move(debuggee, walk->granularity, MOVE_INTO, walk->flags | MOVE_BACK);
        g_assert_cmpvariant(debuggee_do(debuggee, named_query("overview", NULL)), seen->pdata[i]);
    }
}

static void test_what_ran(void)
{
    g_autoptr(Debuggee) debuggee = chain_at("Chain.java:16#4");
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "putfield");
    DEBUGGEE_ASSERT(debuggee, "ran.member.name", "value");
    DEBUGGEE_ASSERT(debuggee, "ran.inputs.1", "3");
    DEBUGGEE_ASSERT(debuggee, "ran.before", "0");
    debuggee_go(debuggee, "Chain.java:14#2");
    DEBUGGEE_ASSERT(debuggee, "ran.entered", "Chain.push");
    debuggee_go(debuggee, "Chain.java:24");
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "idiv");
    g_autofree char *thrown = debuggee_text(debuggee->state, "ran.threw");
    test_assert_contains(thrown, "ArithmeticException");
    debuggee_go(debuggee, "Chain.java:33");
    DEBUGGEE_ASSERT(debuggee, "ran.taken", "false");
    debuggee_go(debuggee, "Chain.java:37");
    DEBUGGEE_ASSERT(debuggee, "ran.member.name", "println");
    DEBUGGEE_ASSERT(debuggee, "ran.inputs.1", "52");
}

static void test_moments(void)
{
    g_autoptr(Debuggee) debuggee = chain_at("end");
    DEBUGGEE_ASSERT(debuggee, "exit_status", "0");
    const char *const names[] = {"Chain.java:17#3", "Chain.push@4#2", "gc.start#1",
                                 "class.define[Chain$Node]#1", "end"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Moment moment = moment_of(debuggee_go(debuggee, names[i]));
        debuggee_go(debuggee, "1200");
        DEBUGGEE_ASSERT(debuggee, "step", "1200");
        g_autofree char *number = g_strdup_printf("%ld.%ld", moment.step, moment.substep);
        debuggee_go(debuggee, number);
        debuggee_do(debuggee, request_name_moment());
        DEBUGGEE_ASSERT(debuggee, "moment", names[i]);
    }
    const char *const never[] = {"Chain.java:17#5", "Chain.java:2", "gc.start#99", "99999999999",
                                 "1200.9999"};
    for (size_t i = 0; i < G_N_ELEMENTS(never); i++)
        debuggee_refuse(debuggee, request_go(never[i]), SESSION_ERROR_NOT_REACHED);
    const char *const nonsense[] = {"", "-1", "Chain.java", "Chain.java:17#0", "12#3", "gc.strat"};
    for (size_t i = 0; i < G_N_ELEMENTS(nonsense); i++)
        debuggee_refuse(debuggee, request_go(nonsense[i]), SESSION_ERROR_REQUEST);
}

typedef struct {
    const char *list;
    const char *path;
    const char *values; /* at `path`, at each stop */
} Stops;

/* The same stops are made live, backwards, and forwards through history. */
static void test_breakpoint(gconstpointer data)
{
    const Stops *stops = data;
    g_auto(GStrv) values = g_strsplit(stops->values, " ", -1);
    guint count = g_strv_length(values);
    g_autoptr(Debuggee) debuggee = chain_at(NULL);
    debuggee_set_breakpoints(debuggee, stops->list);
    for (int pass = 0; pass < 3; pass++) {
        MoveFlags flags = pass == 1 ? MOVE_BACK : MOVE_FORWARD;
        for (guint i = 0; i < count; i++) {
            debuggee_run(debuggee, flags);
            DEBUGGEE_ASSERT(debuggee, "reason", "breakpoint");
            DEBUGGEE_ASSERT(debuggee, stops->path, values[flags ? count - 1 - i : i]);
        }
        debuggee_run(debuggee, flags);
        DEBUGGEE_ASSERT(debuggee, "reason", flags ? "start" : "end");
    }
}

static void test_hit_count_set_late(void)
{
    g_autoptr(Debuggee) debuggee = chain_at("Chain.java:14#2");
    debuggee_set_breakpoints(debuggee, "[<{'source': <'Chain.java'>, 'line': <14>, 'hit': <4>}>,"
                                       " <{'source': <'Chain.java'>, 'line': <15>, 'hit': <1>}>]");
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, TOP "locals.0.value", "3");
    debuggee_run(debuggee, MOVE_BACK);
    DEBUGGEE_ASSERT(debuggee, "breakpoint", "1");
    DEBUGGEE_ASSERT(debuggee, TOP "locals.0.value", "0");
}

static void test_origins(void)
{
    g_autoptr(Debuggee) debuggee = chain_at("Chain.java:18#2");
    g_autoptr(GVariant) node = debuggee_local(debuggee, "node");
    debuggee_go(debuggee, "end");
    debuggee_do(debuggee, request_go_to_last_write(named_reference(node), "next"));
    DEBUGGEE_ASSERT(debuggee, "ran.line", "33");
    debuggee_do(debuggee, request_go_to_last_write(named_reference(node), "next"));
    DEBUGGEE_ASSERT(debuggee, "ran.line", "16");
    debuggee_refuse(debuggee, request_go_to_last_write(named_reference(node), "next"),
                    SESSION_ERROR_NOT_REACHED);

    debuggee_go(debuggee, "end");
    debuggee_do(debuggee, request_go_to_last_write(
                              debuggee_int(debuggee->state, "classes.0.statics.squares.ref"), "2"));
    DEBUGGEE_ASSERT(debuggee, "ran.inputs.2", "10");
    debuggee_do(debuggee, request_go_to_last_write(0, "Chain.head"));
    DEBUGGEE_ASSERT(debuggee, TOP "locals.0.value", "2");
    debuggee_do(debuggee, request_go_to_creation(named_reference(node)));
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "new");
    g_assert_cmpint(debuggee_int(debuggee->state, "ran.outputs.0.ref"), ==, named_reference(node));
}

static void assert_last_write(Debuggee *debuggee, const char *holder, const char *field,
                              const char *line)
{
    debuggee_go(debuggee, "end");
    g_autofree char *path = g_strdup_printf("classes.0.statics.%s.ref", holder ? holder : "");
    debuggee_do(debuggee,
                request_go_to_last_write(holder ? debuggee_int(debuggee->state, path) : 0, field));
    DEBUGGEE_ASSERT(debuggee, "ran.line", line);
}

static void test_indirect_writes(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Indirect"));
    assert_last_write(debuggee, NULL, "Indirect.total", "11");
    assert_last_write(debuggee, "counter", "value", "12");
    assert_last_write(debuggee, "cells", "1", "14");
    assert_last_write(debuggee, "cells", "0", "15");
}

/* Each is written once by Java first, which must not be taken for the last write. */
static void test_native_writes(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start_program(WORDS(debuggee_library_option(), "Natively"));
    assert_last_write(debuggee, "bytes", "0", "17");
    assert_last_write(debuggee, "bytes", "1", "19");
    assert_last_write(debuggee, "bytes", "2", "20");
    assert_last_write(debuggee, "bytes", "3", "21");
    assert_last_write(debuggee, "bytes", "20", "22");
    assert_last_write(debuggee, "chars", "0", "17");
    assert_last_write(debuggee, "chars", "1", "23");
    assert_last_write(debuggee, "things", "0", "24");
    assert_last_write(debuggee, "things", "1", "25");
    assert_last_write(debuggee, "self", "value", "25");
    assert_last_write(debuggee, NULL, "Natively.total", "25");

    debuggee_do(debuggee, request_begin());
    debuggee_set_breakpoints(debuggee,
                             "[<{'class': <'Natively'>, 'field': <'value'>, 'hit': <2>}>]");
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "breakpoint");
    DEBUGGEE_ASSERT(debuggee, "ran.member.name", "scribble");
}

static void test_marks_and_console(void)
{
    g_autoptr(Debuggee) debuggee = chain_at("end");
    g_autoptr(GVariant) timeline =
        named_take(session_get_timeline(debuggee->session, 0, G_MAXINT64, 1000000));
    g_autoptr(GVariant) marks = record_get(timeline, "marks");
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (gsize i = 0; i < record_list_length(marks); i++) {
        g_autoptr(GVariant) mark = record_list_item(marks, i);
        debuggee_do(debuggee,
                    request_go_to_step(moment_of(mark).step, (int)moment_of(mark).substep));
        DEBUGGEE_ASSERT(debuggee, "event.kind", record_string(mark, "kind", NULL));
        g_string_append_printf(kinds, "%s ", record_string(mark, "kind", NULL));
    }
    test_assert_contains(kinds->str, "class.define class.define exception.throw gc.start ");

    g_autofree char *printed = debuggee_console(debuggee, "out");
    g_assert_cmpstr(printed, ==, "52\ndone\n");
    g_autoptr(GVariant) console = named_take(session_get_console(debuggee->session, 0));
    debuggee_do(debuggee, request_go_to_step(debuggee_int(console, "chunks.0.step"), 0));
    DEBUGGEE_ASSERT(debuggee, "ran.line", "36");
}

static void test_uncaught(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", "throw"));
    for (int pass = 0; pass < 2; pass++) {
        debuggee_run(debuggee, pass ? MOVE_BACK : MOVE_FORWARD);
        DEBUGGEE_ASSERT(debuggee, "reason", "exception");
        DEBUGGEE_ASSERT(debuggee, "event.class", "java.lang.ArrayIndexOutOfBoundsException");
        DEBUGGEE_ASSERT(debuggee, "event.message", "Index 2 out of bounds for length 2");
        DEBUGGEE_ASSERT(debuggee, TOP "line", "9");
        debuggee_run(debuggee, MOVE_FORWARD);
        DEBUGGEE_ASSERT(debuggee, "exit_status", "1");
    }
}

static void test_null_pointer(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Troubles", "null"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "event.message",
                    "Cannot store to int array because \"numbers\" is null");
}

/* These programs catch all that they throw, in every roundabout way. */
static void test_caught(gconstpointer folder)
{
    g_autofree char *classes = test_compile(test_jdk(), folder, NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Main"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "end");
}

int main(int argc, char **argv)
{
    static const Walk bytecodes = {GRANULARITY_BYTECODE, MOVE_FORWARD, NULL, 60, NULL};
    static const Walk lines = {GRANULARITY_LINE, MOVE_FORWARD, NULL, 62, NULL};
    static const Walk library = {GRANULARITY_LINE, MOVE_IN_LIBRARY, "Chain.java:38", 30, NULL};
    static const Walk events = {GRANULARITY_EVENT, MOVE_FORWARD, "Chain.java:37", 30, NULL};
    static const Walk threads = {GRANULARITY_LINE, MOVE_FORWARD, "Troubles.java:24", 10, "race"};
    static const Stops line = {"[<{'source': <'Chain.java'>, 'line': <15>}>]", TOP "locals.0.value",
                               "0 1 2 3"};
    static const Stops hit = {"[<{'class': <'Chain'>, 'method': <'push'>, 'pc': <4>, 'hit': <3>}>]",
                              TOP "locals.0.value", "2"};
    static const Stops field = {"[<{'class': <'Chain$Node'>, 'field': <'next'>}>]", "ran.line",
                                "16 16 33 16 16"};
    static const Stops exception = {"[<{'exception': <'RuntimeException'>}>]", TOP "line", "23"};
    static const Stops event = {"[<{'event': <'gc.end'>}>]", "event.cause", "System.gc()"};

    test_init(&argc, &argv);
    g_test_add_func("/moves/begin", test_begin);
    g_test_add_func("/moves/lines", test_lines);
    g_test_add_data_func("/moves/twins/bytecodes", &bytecodes, test_twins);
    g_test_add_data_func("/moves/twins/lines", &lines, test_twins);
    g_test_add_data_func("/moves/twins/library", &library, test_twins);
    g_test_add_data_func("/moves/twins/events", &events, test_twins);
    g_test_add_data_func("/moves/twins/threads", &threads, test_twins);
    g_test_add_func("/moves/what-ran", test_what_ran);
    g_test_add_func("/moves/moments", test_moments);
    g_test_add_data_func("/moves/breakpoint/line", &line, test_breakpoint);
    g_test_add_data_func("/moves/breakpoint/hit", &hit, test_breakpoint);
    g_test_add_data_func("/moves/breakpoint/field", &field, test_breakpoint);
    g_test_add_data_func("/moves/breakpoint/exception", &exception, test_breakpoint);
    g_test_add_data_func("/moves/breakpoint/event", &event, test_breakpoint);
    g_test_add_func("/moves/breakpoint/set-late", test_hit_count_set_late);
    g_test_add_func("/moves/origins", test_origins);
    g_test_add_func("/moves/indirect-writes", test_indirect_writes);
    g_test_add_func("/moves/native-writes", test_native_writes);
    g_test_add_func("/moves/marks-and-console", test_marks_and_console);
    g_test_add_func("/moves/null-pointer", test_null_pointer);
    g_test_add_func("/moves/uncaught", test_uncaught);
    g_test_add_data_func("/moves/caught/finally",
                         "tests/cases/programs/finally-suppressed-line-numbers", test_caught);
    g_test_add_data_func("/moves/caught/initialiser",
                         "tests/cases/programs/class-init-order-and-failure", test_caught);
    g_test_add_data_func("/moves/caught/reflection",
                         "tests/cases/programs/reflection-annotations-proxies", test_caught);
    return g_test_run();
}
