/* How the overview and its neighbours show values, objects and code. */
#include "tests/support/debuggee.h"

static GVariant *object_with_id(Debuggee *debuggee, gint64 id)
{
    g_autoptr(GVariant) objects = debuggee_find(debuggee->state, "heap.objects");
    for (gsize i = 0; i < record_list_length(objects); i++) {
        g_autoptr(GVariant) object = record_list_item(objects, i);
        if (record_int(object, "id", 0) == id)
            return g_steal_pointer(&object);
    }
    return NULL;
}

static void test_values(void)
{
    static const struct {
        const char *local, *path, *expected;
    } facts[] = {
        {"flag", NULL, "true"},
        {"letter", NULL, "'\\n'"},
        {"big", NULL, "1099511627776"},
        {"tenth", NULL, "0.1"},
        {"nan", NULL, "NaN"},
        {"text", NULL, "\"汉字😀\""},
        {"text", "text", "'汉字😀'"},
        {"builder", "text", "'ab1'"},
        {"box", "boxed", "1000"},
        {"colour", "text", "'RED'"},
        {"derived", "fields.size", "2"},
        {"many", "length", "1000"},
        {"many", "elements.32", ""},
        {"linked", "elements.1", "\"y\""},
        {"deque", "elements.0", "\"w\""},
        {"deque", "length", "3"},
        {"tree", "entries.0.key", "\"a\""},
        {"tree", "entries.2.value", "\"3\""},
        {"set", "elements.0", "\"x\""},
    };
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Values"));
    debuggee_go(debuggee, "Values.java:27");
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        g_autoptr(GVariant) local = debuggee_local(debuggee, facts[i].local);
        g_autoptr(GVariant) object = object_with_id(debuggee, named_reference(local));
        g_autoptr(GVariant) part = facts[i].path ? debuggee_find(object, facts[i].path) : NULL;
        g_autofree char *text = named_text(facts[i].path ? part : local, debuggee->state);
        g_assert_cmpstr(text, ==, facts[i].expected);
    }

    g_autoptr(GVariant) many = debuggee_local(debuggee, "many");
    g_autoptr(GVariant) linked = debuggee_local(debuggee, "linked");
    debuggee_do(debuggee, named_query("object", g_variant_new_parsed("{'id': <%x>, 'first': <998>}",
                                                                     named_reference(many))));
    DEBUGGEE_ASSERT(debuggee, "object.elements.1", "7");
    debuggee_do(debuggee, named_query("object", g_variant_new_parsed("{'id': <%x>}",
                                                                     named_reference(linked))));
    DEBUGGEE_ASSERT(debuggee, "object.fields.size", "2");
    debuggee_refuse(debuggee, named_query("no such topic", NULL), SESSION_ERROR_REQUEST);
}

static void assert_fate(Debuggee *debuggee, const char *moment, gint64 id, const char *expected)
{
    debuggee_go(debuggee, moment);
    g_autoptr(GVariant) object = object_with_id(debuggee, id);
    const char *fate = !object ? "gone" : record_bool(object, "reachable") ? "alive" : "garbage";
    g_assert_cmpstr(fate, ==, expected);
}

static void test_garbage(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Chain"));
    debuggee_go(debuggee, "Chain.java:15");
    g_autoptr(GVariant) first = debuggee_local(debuggee, "node");
    assert_fate(debuggee, "Chain.java:33", named_reference(first), "alive");
    assert_fate(debuggee, "Chain.java:37", named_reference(first), "garbage");
    assert_fate(debuggee, "Chain.java:38", named_reference(first), "gone");

    debuggee_do(debuggee, request_set_overview(&(OverviewParams){.max_objects = 2}));
    DEBUGGEE_ASSERT(debuggee, "heap.objects.2", NULL);
    g_assert_cmpint(debuggee_int(debuggee->state, "heap.objects_omitted"), >=, 3);
}

static void test_code(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start_program(WORDS("Chain"));
    gint64 method =
        debuggee_int(debuggee_go(debuggee, "Chain.java:23"), "threads.0.frames.0.method_id");
    debuggee_do(debuggee, named_query("code", g_variant_new_parsed("{'method_id': <%x>}", method)));
    DEBUGGEE_ASSERT(debuggee, "signature", "risky(int)");
    DEBUGGEE_ASSERT(debuggee, "instructions.0.hex", "10 0c");
    DEBUGGEE_ASSERT(debuggee, "instructions.1.comment", "n");
    DEBUGGEE_ASSERT(debuggee, "handlers.0.type", "java.lang.ArithmeticException");
}

static void test_without_debug_information(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/session/programs/Chain.java", WORDS("-g:none"));
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Chain"));
    debuggee_go(debuggee, "Chain.push@8#2");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.line", "-1");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.locals.0.name", "arg0");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.locals.1.name", "local1");
    debuggee_do(debuggee, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD));
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.pc", "9");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/state/values", test_values);
    g_test_add_func("/state/garbage", test_garbage);
    g_test_add_func("/state/code", test_code);
    g_test_add_func("/state/without-debug-information", test_without_debug_information);
    return g_test_run();
}
