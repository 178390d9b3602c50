#include "ui/pages/page.h"

extern const Page overview_page;
extern const Page loaders_page;
extern const Page methods_page;
extern const Page heap_page;
extern const Page threads_page;
extern const Page jit_page;

const Page *const pages[] = {
    &overview_page, &loaders_page, &methods_page, &heap_page, &threads_page, &jit_page, NULL,
};

const Page *page_find(const char *name)
{
    for (const Page *const *page = pages; *page; page++)
        if (g_strcmp0((*page)->name, name) == 0)
            return *page;
    return NULL;
}

Scene *page_scene(const Page *page, View *view, double width, double height)
{
    Scene *scene = scene_new(width, height);
    if (view->overview)
        page->build(scene, rect_inset((Rect){0, 0, width, height}, PAGE_MARGIN, PAGE_MARGIN), view);
    scene_finish(scene);
    return scene;
}
