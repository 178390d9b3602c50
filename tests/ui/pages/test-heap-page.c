/* The topic "heap", and the page that is drawn from it. */
#include "tests/support/debuggee.h"
#include "ui/export.h"
#include "ui/pages/filling.h"

#define BEFORE_GC "Shapes.java:24"

/* Shapes.java makes its objects in this order, after main's arguments. */
enum {
    CYCLE = 2,
    FIRST = 6,
    SECOND,
    LAST,
    WEAK_REFERENT = 10,
};

static char *classes;

static GVariant *ask(Debuggee *debuggee, const char *params)
{
    g_autoptr(GError) error = NULL;
    GVariant *answer =
        named_call(debuggee->session, named_query("heap", g_variant_new_parsed(params)), &error);
    g_assert_no_error(error);
    return answer;
}

static void assert_answer(GVariant *answer, const char *path, const char *expected)
{
    g_autofree char *text = debuggee_text(answer, path);
    g_assert_cmpstr(text, ==, expected);
}

static GVariant *ask_about(Debuggee *debuggee, int id)
{
    g_autofree char *params = g_strdup_printf("{'select': <int64 %d>}", id);
    return ask(debuggee, params);
}

static void test_details(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("-Xmx16k", "Shapes"));
    debuggee_go(debuggee, BEFORE_GC);
    g_autoptr(GVariant) second = ask_about(debuggee, SECOND);
    assert_answer(second, "selected.path.0.name", "Shapes.list");
    assert_answer(second, "selected.path.1.member", ".next");
    assert_answer(second, "selected.retained", "16"); /* a local holds the last cell too */
    assert_answer(second, "selected.layout.0.offset", "12");
    assert_answer(second, "selected.padding", "0");

    g_autoptr(GVariant) first = ask_about(debuggee, FIRST), last = ask_about(debuggee, LAST);
    assert_answer(first, "selected.retained", "32");
    assert_answer(first, "selected.referrer_count", "1");
    assert_answer(last, "selected.path.0.name", "main: last");
    assert_answer(last, "selected.referrer_count", "2");

    g_autoptr(GVariant) weak = ask_about(debuggee, WEAK_REFERENT),
                        dead = ask_about(debuggee, CYCLE);
    assert_answer(weak, "selected.weakly", "true");
    assert_answer(weak, "selected.path.1.member", ".referent");
    assert_answer(dead, "selected.reachable", "false");
    assert_answer(dead, "selected.referrer_count", "1");
}

static void test_counts(void)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Shapes"));
    debuggee_go(debuggee, BEFORE_GC);
    g_autoptr(GVariant) answer = ask(debuggee, "{'counts': <true>, 'graph': <true>}");
    assert_answer(answer, "states.2.state", "garbage");
    assert_answer(answer, "states.2.count", "1");
    assert_answer(answer, "states.5.count", "0"); /* its holder would have been freed */
    assert_answer(answer, "states.6.count", "1");
    assert_answer(answer, "states.8.count", "2");
}

static void test_holders(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("-Xmx1m", "Demonstrations", "fill"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "reason", "out-of-memory");
    g_autoptr(GVariant) answer = ask(debuggee, "{'census': <true>}");
    assert_answer(answer, "holders.0.name", "fill: all");
    assert_answer(answer, "classes.0.class", "Demonstrations");
    g_assert_cmpint(debuggee_int(answer, "holders.0.bytes"), >,
                    debuggee_int(answer, "live") - 1000);
}

static void test_missed_mark(void)
{
    g_autofree char *example = test_compile(test_jdk(), "examples/512-missed-mark", NULL);
    g_autoptr(Debuggee) debuggee =
        debuggee_start(example, WORDS("--gc", "regions", "-Xmx16k", "-XX:+VerifyHeap",
                                      "-XX:InitiatingHeapOccupancyPercent=0",
                                      "-XX:+MarkOnAllocation", "MissedMark"));
    const char *params = "{'graph': <true>, 'select': <int64 5>}";
    debuggee_go(debuggee, "MissedMark.java:14");
    g_autoptr(GVariant) hidden = ask(debuggee, params);
    assert_answer(hidden, "states.5.state", "white");
    assert_answer(hidden, "states.6.state", "black");
    assert_answer(hidden, "selected.referrer_count", "1");
    assert_answer(hidden, "selected.referrers.0.holder", "Node #6");
    assert_answer(hidden, "reported.0", "Node #5");

    debuggee_go(debuggee, "gc.barrier");
    g_autoptr(GVariant) saved = ask(debuggee, params);
    assert_answer(saved, "states.5.state", "grey");
    debuggee_go(debuggee, "gc.end#4");
    DEBUGGEE_ASSERT(debuggee, "event.collection", "cleanup");
    g_autoptr(GVariant) kept = ask(debuggee, params);
    assert_answer(kept, "states.5.state", "live");
}

static char *draw(Debuggee *debuggee, const char *tab)
{
    const Page *page = page_find("heap");
    g_autoptr(View) view = export_fetch(debuggee->session, page, "object:7", NULL);
    if (tab) {
        view_set(view, "heap.tab", tab);
        fill_view(view, page, debuggee->session, NULL);
    }
    g_assert_nonnull(view->answer);
    g_autoptr(GVariant) named = named_message(view->answer);
    assert_answer(named, "selected.path.0.name", "Shapes.list");
    g_autoptr(Scene) scene = page_scene(page, view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        Rect rect = shape_visible_rect(shape);
        g_assert_true(shape->rect.width >= 0 && shape->rect.height >= 0);
        if (shape->kind == SHAPE_BOX && rect.width > 0 && rect.height > 0)
            g_assert_true(rect_right(rect) <= scene->width && rect_bottom(rect) <= scene->height);
    }
    g_autofree char *sentence = page->explain(view->overview->event, view);
    /* Safepoints are for the Threads page to explain. */
    g_assert_true(sentence || view->overview->event->kind == EVENT_GC_SAFEPOINT);
    g_autofree char *answer = g_variant_print(named, false);
    return g_strconcat(sentence ?: "", "\n", answer, NULL);
}

/* Steps through two collections event by event, and back: each moment must look as it did. */
static void test_events(gconstpointer collector)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("--gc", collector, "-Xmx16k", "Shapes"));
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
    debuggee_go(debuggee, BEFORE_GC);
    while (seen->len < (test_is_full() ? 400 : 50)) {
        debuggee_do(debuggee, request_move_to_event("gc", MOVE_FORWARD));
        g_autofree char *reason = debuggee_text(debuggee->state, "reason");
        if (g_str_equal(reason, "end")) { /* a collector that copies has fewer events */
            debuggee_do(debuggee, request_move_to_event("gc", MOVE_BACK));
            break;
        }
        g_ptr_array_add(seen, draw(debuggee, NULL));
    }
    g_assert_cmpuint(seen->len, >=, test_is_full() ? 150 : 50);
    g_free(draw(debuggee, "charts"));
    g_free(draw(debuggee, "census"));
    g_free(draw(debuggee, "colours"));
    for (guint i = seen->len - 1; i-- > 0;) {
        debuggee_do(debuggee, request_move_to_event("gc", MOVE_BACK));
        g_autofree char *again = draw(debuggee, NULL);
        g_assert_cmpstr(again, ==, seen->pdata[i]);
    }
}

static void draw_every_tab(Debuggee *debuggee, gint64 selected)
{
    static const char *const tabs[] = {"objects", "census", "cards", "cms", "set"};
    const Page *page = page_find("heap");
    g_autofree char *link = g_strdup_printf("object:%" G_GINT64_FORMAT, selected);
    g_autoptr(View) view = export_fetch(debuggee->session, page, link, NULL);
    view_set(view, "heap.counts", "1");
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++) {
        view_set(view, "heap.tab", tabs[i]);
        fill_view(view, page, debuggee->session, NULL);
        g_assert_nonnull(view->answer);
        scene_free(page_scene(page, view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT));
    }
}

/* In a concurrent sweep, a dead object may refer to memory that holds something else by now. */
static void test_garbage_in_cycles(gconstpointer collector)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(
        classes, WORDS("--gc", collector, "--seed", "1", "-Xmx48k", "-XX:+MarkOnAllocation",
                       "-XX:MaxTenuringThreshold=0", "-XX:PretenureSizeThreshold=40",
                       "-XX:CMSInitiatingOccupancyFraction=10",
                       "-XX:InitiatingHeapOccupancyPercent=10", "Tangle"));
    for (int i = 1; i <= (test_is_full() ? 40 : 2); i++) {
        g_autofree char *moment = g_strdup_printf("gc.free#%d", 161 * i);
        debuggee_go(debuggee, moment);
        gint64 freed = debuggee_int(debuggee->state, "event.object");
        draw_every_tab(debuggee, freed);
        debuggee_do(debuggee, request_move_to_event("gc", MOVE_FORWARD));
        draw_every_tab(debuggee, freed + 1);
    }
}

/* Only the collectors with a young generation count ages. */
static void test_age_chart(gconstpointer collector)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("--gc", collector, "-Xmx16k", "Shapes"));
    debuggee_go(debuggee, "gc.end");
    const Page *page = page_find("heap");
    g_autoptr(View) view = export_fetch(debuggee->session, page, "?heap.tab=charts", NULL);
    g_autoptr(Scene) scene = page_scene(page, view, 1280, 720);
    g_assert_nonnull(scene_find(scene, "chart/work"));
    g_assert_cmpint(
        scene_find(scene, "chart/ages") != NULL, ==,
        g_strv_contains(WORDS("generational", "parallel", "cms", "regions"), collector));
}

static void test_zoom(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("-Xms1m", "-Xmx1m", "Demonstrations", "fill"));
    debuggee_go(debuggee, "gc.start");
    g_autoptr(GVariant) whole = ask(debuggee, "@a{sv} {}");
    g_autoptr(GVariant) bins = debuggee_find(whole, "areas.0.bins");
    g_assert_nonnull(bins);
    g_autoptr(GVariant) near = ask(debuggee, "{'from': <int64 100000>, 'length': <int64 480>}");
    g_autoptr(GVariant) table = debuggee_find(near, "areas.0.blocks");
    g_autoptr(GVariant) last = record_list_item(table, record_list_length(table) - 1);
    g_assert_cmpint(debuggee_int(table, "0.address"), <=, 100000);
    g_assert_cmpint(debuggee_int(last, "address") + debuggee_int(last, "size"), >=, 100480);
    assert_answer(near, "areas.0.to", "100480");
    g_autoptr(GVariant) beyond =
        ask(debuggee, "{'from': <int64 9000000000000>, 'length': <int64 9223372036854775807>}");
    assert_answer(beyond, "areas.0.name", "old");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/heap/programs", NULL);
    g_test_add_func("/heap/page/details", test_details);
    g_test_add_func("/heap/page/counts", test_counts);
    g_test_add_func("/heap/page/holders", test_holders);
    g_test_add_func("/heap/page/missed-mark", test_missed_mark);
    g_test_add_data_func("/heap/page/garbage/cms", "cms", test_garbage_in_cycles);
    g_test_add_data_func("/heap/page/garbage/regions", "regions", test_garbage_in_cycles);
    g_test_add_func("/heap/page/zoom", test_zoom);
    test_add_for_each_collector("/heap/page/age-chart", test_age_chart);
    test_add_for_each_collector("/heap/page/events", test_events);
    return g_test_run();
}
