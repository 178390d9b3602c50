/* How the overview and its neighbours show values, objects and code. */
#include "tests/support/trip.h"

static GVariant *object_with_id(Trip *trip, gint64 id)
{
    g_autoptr(GVariant) objects = trip_find(trip->state, "heap.objects");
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
    g_autoptr(Trip) trip = trip_start_program(WORDS("Values"));
    trip_go(trip, "Values.java:27");
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        g_autoptr(GVariant) local = trip_local(trip, facts[i].local);
        g_autoptr(GVariant) object = object_with_id(trip, named_reference(local));
        g_autoptr(GVariant) part = facts[i].path ? trip_find(object, facts[i].path) : NULL;
        g_autofree char *text = named_text(facts[i].path ? part : local, trip->state);
        g_assert_cmpstr(text, ==, facts[i].expected);
    }

    g_autoptr(GVariant) many = trip_local(trip, "many");
    g_autoptr(GVariant) linked = trip_local(trip, "linked");
    trip_do(trip, named_query("object", g_variant_new_parsed("{'id': <%x>, 'first': <998>}",
                                                             named_reference(many))));
    TRIP_ASSERT(trip, "object.elements.1", "7");
    trip_do(trip,
            named_query("object", g_variant_new_parsed("{'id': <%x>}", named_reference(linked))));
    TRIP_ASSERT(trip, "object.fields.size", "2");
    trip_refuse(trip, named_query("no such topic", NULL), SESSION_ERROR_REQUEST);
}

static void assert_fate(Trip *trip, const char *moment, gint64 id, const char *expected)
{
    trip_go(trip, moment);
    g_autoptr(GVariant) object = object_with_id(trip, id);
    const char *fate = !object ? "gone" : record_bool(object, "reachable") ? "alive" : "garbage";
    g_assert_cmpstr(fate, ==, expected);
}

static void test_garbage(void)
{
    g_autoptr(Trip) trip = trip_start_program(WORDS("Chain"));
    trip_go(trip, "Chain.java:15");
    g_autoptr(GVariant) first = trip_local(trip, "node");
    assert_fate(trip, "Chain.java:33", named_reference(first), "alive");
    assert_fate(trip, "Chain.java:37", named_reference(first), "garbage");
    assert_fate(trip, "Chain.java:38", named_reference(first), "gone");

    trip_do(trip, request_set_overview(&(OverviewParams){.max_objects = 2}));
    TRIP_ASSERT(trip, "heap.objects.2", NULL);
    g_assert_cmpint(trip_int(trip->state, "heap.objects_omitted"), >=, 3);
}

static void test_code(void)
{
    g_autoptr(Trip) trip = trip_start_program(WORDS("Chain"));
    gint64 method = trip_int(trip_go(trip, "Chain.java:23"), "threads.0.frames.0.method_id");
    trip_do(trip, named_query("code", g_variant_new_parsed("{'method_id': <%x>}", method)));
    TRIP_ASSERT(trip, "signature", "risky(int)");
    TRIP_ASSERT(trip, "instructions.0.hex", "10 0c");
    TRIP_ASSERT(trip, "instructions.1.comment", "n");
    TRIP_ASSERT(trip, "handlers.0.type", "java.lang.ArithmeticException");
}

static void test_without_debug_information(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/session/programs/Chain.java", WORDS("-g:none"));
    g_autoptr(Trip) trip = trip_start(classes, WORDS("Chain"));
    trip_go(trip, "Chain.push@8#2");
    TRIP_ASSERT(trip, "threads.0.frames.0.line", "-1");
    TRIP_ASSERT(trip, "threads.0.frames.0.locals.0.name", "arg0");
    TRIP_ASSERT(trip, "threads.0.frames.0.locals.1.name", "local1");
    trip_do(trip, request_move(GRAIN_LINE, MOVE_OVER, MOVE_FORWARD));
    TRIP_ASSERT(trip, "threads.0.frames.0.pc", "9");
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
