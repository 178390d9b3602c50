/* The Threads page says in words what each thread waits for. */
#include "engine/protocol/schema/threads.h"
#include "tests/ui/pages/pages.h"
#include "ui/pages/sentence.h"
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
    assert_says(debuggee, "thread:second", "waits for first to initialise Table");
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

    /* A lesson may ask for any number. */
    view_set_int(view, "threads.periods", G_MININT);
    g_autoptr(Scene) scene = pages_show(debuggee, view, "threads");
    const char *more = strchr(scene_find(scene, "lanes/out")->link, '=') + 1;
    g_assert_cmpint(g_ascii_strtoll(more, NULL, 10), >, 0);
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

static void test_selector_stays_text(void)
{
    g_autoptr(View) view = view_new(NULL, NULL);
    view_apply_selector(view, "thread:a%20b", NULL);
    g_assert_cmpstr(view->selection, ==, "thread:a b");
    view_apply_selector(view, "thread:a%8A", NULL);
    g_assert_cmpstr(view->selection, ==, "thread:a%8A");
}

static void assert_tab_says(Debuggee *debuggee, const char *tab, const char *const *phrases)
{
    g_autoptr(View) view = view_new(NULL, NULL);
    view_set(view, SETTING_THREADS_TAB, tab);
    g_autoptr(Scene) scene = pages_show(debuggee, view, "threads");
    g_autofree char *picture = scene_describe(scene), *sentence = explain_moment(view);
    g_autofree char *text = g_strconcat(picture, sentence, NULL);
    for (; *phrases; phrases++)
        test_assert_contains(text, *phrases);
}

static void test_header(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "Upgrade"));
    debuggee_go(debuggee, "lock.enter[Upgrade$Door]#2");
    assert_tab_says(debuggee, "locks",
                    WORDS("Lock record in the frame of Upgrade.main", "main × 2", "It enters again",
                          "Compressed reference"));
    debuggee_go(debuggee, "object.hash[Upgrade$Door]");
    g_autofree char *hash =
        g_strdup_printf("0x%08x", (unsigned)debuggee_int(debuggee->state, "event.hash"));
    assert_tab_says(debuggee, "locks", WORDS("address of a monitor", "rival", hash));
}

static void test_concurrent(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("--seed", "1", "Workshop"));
    debuggee_go(debuggee, "pool.reject");
    assert_tab_says(
        debuggee, "concurrent",
        WORDS("workers 2 / 2", "Job(3)", "the next task is rejected", "DiscardPolicy drops it"));
    debuggee_go(debuggee, "thread.state[producer]");
    assert_tab_says(debuggee, "concurrent",
                    WORDS("It is full", "The LinkedBlockingQueue has no room, so producer parks"));
    assert_says(debuggee, "thread:producer", "waits for room in a queue");
    debuggee_do(debuggee, request_move_to_event("atomic.fail", MOVE_FORWARD));
    assert_tab_says(debuggee, "concurrent",
                    WORDS("not written", "but found 5. So 9 is not written"));
}

static void test_lock_names(void)
{
    g_autofree char *classes = test_compile_text(
        test_jdk(), "Named.java",
        "class Named { java.util.concurrent.locks.Lock lock = new "
        "java.util.concurrent.locks.ReentrantLock();"
        "static void stop() {} public static void main(String[] a) {"
        "Named[] accounts = {new Named(), new Named()}; Object door = new Object();"
        "accounts[1].lock.lock(); synchronized (door) { stop(); } } }");
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Named"));
    debuggee_go(debuggee, "Named.stop@0");
    assert_tab_says(debuggee, "locks", WORDS("accounts[1].lock (ReentrantLock)", "door (Object #"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/threads/page/waits", test_waits);
    g_test_add_func("/threads/page/tabs", test_tabs);
    g_test_add_func("/threads/page/selector-stays-text", test_selector_stays_text);
    g_test_add_func("/threads/page/header", test_header);
    g_test_add_func("/threads/page/concurrent", test_concurrent);
    g_test_add_func("/threads/page/lock-names", test_lock_names);
    return g_test_run();
}
