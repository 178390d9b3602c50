#include "tests/ui/pages/pages.h"

Trip *pages_start(const char *main_class)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/loader/programs", NULL);
    return trip_start(classes, WORDS(main_class));
}

Scene *pages_show(Trip *trip, View *view, const char *page)
{
    g_autoptr(GError) error = NULL;
    record_replace(&view->overview, trip->state);
    g_autoptr(GVariant) answer = session_call(trip->session, page_find(page)->query(view), &error);
    g_assert_no_error(error);
    record_replace(&view->answer, answer);
    return page_scene(page_find(page), view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
}
