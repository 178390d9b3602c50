/* The Threads page says in words what each thread waits for. */
#include "engine/protocol/schema/threads.h"
#include "tests/ui/pages/pages.h"
#include "ui/view/staging.h"

static void assert_says(Debuggee *debuggee, const char *selection, const char *words)
{
    g_autoptr(View) view = view_new(NULL, NULL);
    view_select(view, selection);
    g_autoptr(Scene) scene = pages_show(debuggee, view, "threads");
    g_autofree char *text = scene_describe(scene);
    if (!strstr(text, words))
        g_error("\"%s\" is not in:\n%s", words, text);
}

static void test_waits(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "SlowClass"));
    debuggee_go(debuggee, "SlowClass.allWait@0");
    assert_says(debuggee, "thread:second", "waits for first to initialise SlowClass$Table");
    assert_says(debuggee, "thread:main", "waits for second to end");
    assert_says(debuggee, "thread:main", "second (Thread #");

    /* A thread that ended before the chart begins has no lane. */
    debuggee_go(debuggee, "SlowClass.ended@0");
    g_autoptr(View) view = view_new(NULL, NULL);
    view_set_int(view, "threads.periods", 1);
    scene_free(pages_show(debuggee, view, "threads"));
    const LaneChart *chart = &VIEW_ANSWER(ThreadsReply, view)->chart;
    g_assert_cmpuint(chart->lanes.count, >, 0);
    FOR_EACH_ITEM(lane, chart->lanes)
        g_assert_false(text_is(lane->name, "second"));
}

static void test_tabs(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "SlowClass"));
    debuggee_go(debuggee, "SlowClass.allWait@0");
    g_autoptr(View) view = view_new(NULL, NULL);
    g_autoptr(Scene) stacks = pages_show(debuggee, view, "threads");
    g_assert_nonnull(scene_find(stacks, "pane:stacks"));
    view_activate(view, scene_find(stacks, "threads/tab:locks")->link);
    g_autofree char *selector = view_bookmark(view, "threads", NULL);
    g_assert_cmpstr(selector, ==, "?threads.tab=locks");

    g_autoptr(View) reopened = view_new(NULL, NULL);
    view_apply_selector(reopened, selector, NULL);
    g_autoptr(Scene) locks = pages_show(debuggee, reopened, "threads");
    g_assert_null(scene_find(locks, "pane:stacks"));
    g_assert_nonnull(scene_find(locks, "pane:locks"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/threads/page/waits", test_waits);
    g_test_add_func("/threads/page/tabs", test_tabs);
    return g_test_run();
}
