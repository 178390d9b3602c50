#include "tests/ui/pages/pages.h"

#include "ui/pages/filling.h"

Debuggee *pages_start(const char *main_class)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/loader/programs", NULL);
    return debuggee_start(classes, WORDS(main_class));
}

Scene *pages_show(Debuggee *debuggee, View *view, const char *page)
{
    g_autoptr(GError) error = NULL;
    MESSAGE_REPLACE(&view->overview, MESSAGE_AS(Overview, debuggee->reply));
    fill_view(view, page_find(page), debuggee->session, &error);
    g_assert_no_error(error);
    return page_scene(page_find(page), view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
}
