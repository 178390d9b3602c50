#include "ui/pages/heap/tabs.h"

#include "ui/pages/heap/areas.h"

enum {
    BUTTON_GAP = 5
};

static const HeapTab objects_tab = {
    .name = "objects", .title = N_("Objects"), .add = add_objects_tab};
static const HeapTab charts_tab = {.name = "charts", .title = N_("Charts"), .add = add_charts_tab};
static const HeapTab census_tab = {
    .name = "census", .title = N_("What holds the memory"), .add = add_census_tab};

extern const HeapTab cards_tab, cms_tab, set_tab, zgc_tab;
extern const HeapTab tlabs_tab, workers_tab, sizes_tab;
extern const HeapTab log_tab, costs_tab;

const HeapTab *const heap_tabs[] = {
    &objects_tab,
    &charts_tab,
    &log_tab,
    &costs_tab,
    &census_tab,
    &tlabs_tab,
    /* Those of some collectors. */
    &cards_tab,
    &cms_tab,
    &set_tab,
    &zgc_tab,
    &workers_tab,
    &sizes_tab,
    NULL,
};

bool heap_tab_applies(const HeapTab *tab, const View *view)
{
    if (tab->applies)
        return tab->applies(view);
    return !tab->collectors ||
           g_strv_contains(tab->collectors, view->overview->heap.collector ?: "");
}

const HeapTab *open_heap_tab(const View *view)
{
    const EventRecord *event = view->overview->event;
    const HeapTab *usual = event && event->kind == EVENT_GC_EXHAUSTED ? &census_tab : &objects_tab;
    for (const HeapTab *const *tab = heap_tabs; *tab; tab++)
        if (text_is(view_get(view, SETTING_HEAP_TAB, NULL), (*tab)->name) &&
            heap_tab_applies(*tab, view))
            return *tab;
    return usual;
}

/* Where the room is short, the open tab keeps its whole title and the others share the rest. */
void add_heap_tab_buttons(Scene *scene, Rect *line, const View *view)
{
    const HeapTab *open = open_heap_tab(view);
    double wanted = 0, room = line->width - pill_width(_(open->title));
    for (const HeapTab *const *tab = heap_tabs; *tab; tab++) {
        if (*tab != open && heap_tab_applies(*tab, view)) {
            wanted += pill_width(_((*tab)->title));
            room -= BUTTON_GAP;
        }
    }
    for (const HeapTab *const *tab = heap_tabs; *tab; tab++) {
        if (!heap_tab_applies(*tab, view))
            continue;
        const char *title = _((*tab)->title);
        double width = pill_width(title) * (*tab == open ? 1 : CLAMP(room / wanted, 0, 1));
        add_pill(scene, scene_format(scene, "heap/tab/%s", (*tab)->name),
                 cut_left(line, width, BUTTON_GAP), HUE_HEAP, title, *tab == open,
                 scene_format(scene, LINK_SET SETTING_HEAP_TAB "=%s", (*tab)->name))
            ->style.obstacle = true;
    }
}
