/* A damaged engine may send replies that decode but contradict themselves: an index with no item, a
 * count without its list. The picture is then nonsense, but building it must not crash. */
#include "engine/protocol/topics.h"
#include "tests/support/random_records.h"
#include "tests/support/support.h"
#include "ui/pages/listing.h"
#include "ui/pages/sentence.h"
#include "ui/pages/timeline.h"

/* Small, so that ids and indices often agree by chance. */
static gint64 small_number(void)
{
    return g_test_rand_int_range(-1, g_test_rand_bit() ? 3 : 300);
}

static Message *random_message(const Schema *type)
{
    g_auto(Arena) arena = {0};
    return message_copy(type, random_record(type, small_number, &arena));
}

static void test_page(gconstpointer data)
{
    const Page *page = data;
    for (int round = 0; round < (test_is_full() ? 5000 : 150); round++) {
        g_autoptr(View) view = view_new(NULL, NULL);
        view->overview = random_message(SCHEMA_OF(Overview));
        view->previous = random_message(SCHEMA_OF(Overview));
        view->code = random_message(SCHEMA_OF(CodeReply));
        view->timeline = random_message(SCHEMA_OF(Timeline));
        static const char *const tabs[] = {"",       "charts", "census",  "code",
                                           "passes", "graph",  "inlining"};
        view_set(view, SETTING_HEAP_TAB, tabs[round % G_N_ELEMENTS(tabs)]);
        view_set(view, SETTING_JIT_TAB, tabs[round % G_N_ELEMENTS(tabs)]);
        static const char *const threads_tabs[] = {"stacks", "memory", "locks", "concurrent"};
        view_set(view, SETTING_THREADS_TAB, threads_tabs[round % G_N_ELEMENTS(threads_tabs)]);
        static const char *const tools[] = {"jstack", "jstat-gc", "jinfo-flags"};
        if (round % 4 == 0) {
            view_set(view, SETTING_TOOL, tools[round % G_N_ELEMENTS(tools)]);
            view->tool = random_message(SCHEMA_OF(ToolReply));
        }
        view_select(view, g_test_rand_bit() ? LINK_OBJECT "1" : NULL);
        g_autoptr(Request) query = page->query ? page->query(view) : NULL;
        if (query)
            view->answer = random_message(topic_named(query->query.topic)->reply);

        g_autoptr(Scene) scene = page_scene(page, view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
        g_assert_cmpuint(scene->shapes->len, >, 0);
        g_autofree char *sentence = explain_moment(view);
        g_assert_true(g_utf8_validate(sentence, -1, NULL));
    }
}

static void add_test(const Page *page)
{
    g_autofree char *path = g_strconcat("/damaged/", page->name, NULL);
    g_test_add_data_func(path, page, test_page);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Page *const *page = pages; *page; page++)
        add_test(*page);
    add_test(&listing_page);
    add_test(&timeline_page);
    return g_test_run();
}
