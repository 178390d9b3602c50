#include "ui/pages/page.h"

#include "ui/pages/magnification.h"
#include "ui/pages/tools_pane.h"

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
    if (area && !scene_find(scene, view->selection))
        scene_box(
            scene, view->selection, rect_inset(shape_visible_rect(area), -4, -4),
            STYLE(.stroke = COLOUR_CHANGE, .line_width = 3, .radius = area->style.radius + 4));
}

static void build_whole(Scene *scene, Rect bounds, const Page *page, View *view)
{
    page->build(scene, bounds, view);
    if (g_str_equal(scene->open_viewport->id, PANES_VIEWPORT))
        view_end_viewport(view, scene, NULL);
}

/* Whether the page, magnified as it is now, would show everything. */
static bool is_whole(Rect bounds, const Page *page, View *view)
{
    g_autoptr(Scene) trial = scene_new(rect_right(bounds), rect_bottom(bounds));
    build_whole(trial, bounds, page, view);
    const Viewport *magnified = scene_find_viewport(trial, PANES_VIEWPORT);
    if (!magnified || magnified->zoom == 1)
        return true;
    for (guint i = 0; i < trial->shapes->len; i++)
        if (shape_is_shortened(trial->shapes->pdata[i]))
            return false;
    return !scene_is_cropped(trial);
}

static void add_magnified(Scene *scene, Rect bounds, const Page *page, View *view)
{
    magnification_prepare(view, page->name, bounds);
    while (magnification_can_reduce(view, page->name) && !is_whole(bounds, page, view))
        magnification_reduce(view, page->name);
    build_whole(scene, bounds, page, view);
    outline_selected_area(scene, view);
}

void page_add(Scene *scene, Rect bounds, const Page *page, View *view)
{
    double height = page_find(page->name) ? tools_pane_height(view, bounds.height) : 0;
    Rect tools = cut_bottom(&bounds, height, height > 0 ? GAP : 0);
    double scene_height = scene->height;
    if (height == 0 || bounds.height > 0)
        add_magnified(scene, bounds, page, view);
    tools.y += scene->height - scene_height; /* stacked panes make the scene grow */
    if (height > 0)
        tools_pane_add(scene, tools, view);
}

Scene *page_scene(const Page *page, View *view, double width, double height)
{
    Scene *scene = scene_new(width, height);
    Rect bounds = rect_inset((Rect){0, 0, width, height}, PAGE_MARGIN, PAGE_MARGIN);
    if (view->overview)
        page_add(scene, bounds, page, view);
    scene_finish(scene);
    return scene;
}
