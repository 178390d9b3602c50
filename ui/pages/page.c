#include "ui/pages/page.h"

extern const Page objects_page;
extern const Page loaders_page;
extern const Page methods_page;
extern const Page heap_page;
extern const Page threads_page;
extern const Page jit_page;

const Page *const pages[] = {
    &objects_page, &overview_page, &loaders_page, &methods_page,
    &heap_page,    &threads_page,  &jit_page,     NULL,
};

const Page *page_find(const char *name)
{
    for (const Page *const *page = pages; *page; page++)
        if (g_strcmp0((*page)->name, name) == 0)
            return *page;
    return NULL;
}

static void outline_selected_area(Scene *scene, const View *view)
{
    const Shape *area = scene_find(scene, link_argument(view->selection, LINK_AREA));
    if (area)
        scene_box(
            scene, view->selection, rect_inset(shape_visible_rect(area), -4, -4),
            STYLE(.stroke = COLOUR_CHANGE, .line_width = 3, .radius = area->style.radius + 4));
}

Scene *page_scene(const Page *page, View *view, double width, double height)
{
    Scene *scene = scene_new(width, height);
    if (view->overview)
        page->build(scene, rect_inset((Rect){0, 0, width, height}, PAGE_MARGIN, PAGE_MARGIN), view);
    outline_selected_area(scene, view);
    scene_finish(scene);
    return scene;
}
