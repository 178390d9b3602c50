#include "tests/ui/pages/pages.h"

#include "ui/pages/filling.h"

Trip *pages_start(const char *main_class)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/loader/programs", NULL);
    return trip_start(classes, WORDS(main_class));
}

Scene *pages_show(Trip *trip, View *view, const char *page)
{
    g_autoptr(GError) error = NULL;
    MESSAGE_REPLACE(&view->overview, MESSAGE_AS(Overview, trip->reply));
    fill_view(view, page_find(page), trip->session, &error);
    g_assert_no_error(error);
    return page_scene(page_find(page), view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
}
