/* The Heap page: the phases of a collection, memory by address, and below them the objects. */
#include "ui/pages/graph/controls.h"
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/log_tab.h"
#include "ui/pages/heap/map.h"
#include "ui/pages/heap/tabs.h"

#include <math.h>

enum {
    STRIP_HEIGHT = 28,
    USUAL_MEMORY = 216, /* so that a chain of five fits beside it */
    WIDEST_DETAILS = 350,
    WIDE_PAGE = 1100,
    MOST_OBJECTS = 200,
};

static bool shows_tab(const View *view, const char *tab)
{
    return g_str_equal(open_heap_tab(view)->name, tab);
}

/* The user's choice; failing that, the object that the collector has just dealt with. */
static gint64 object_in_focus(const View *view)
{
    const EventRecord *event = view->overview->event;
    return view_selected_object(view) ? view_selected_object(view) : (event ? event->object : 0);
}

static Request *query(const View *view)
{
    g_auto(Arena) scratch = {0};
    HeapParams params = {
        .from = view_get_int(view, SETTING_HEAP_FROM, 0),
        .length = view_get_int(view, SETTING_HEAP_LENGTH, 0),
        .select = object_in_focus(view),
        .tab = open_heap_tab(view)->name,
        .has_remembered_by = view_get(view, SETTING_HEAP_REMEMBERED, NULL) != NULL,
        .remembered_by = view_get_int(view, SETTING_HEAP_REMEMBERED, 0),
        .first_card = view_get_int(view, SETTING_HEAP_FIRST_CARD, 0),
        .log_format = view_get(view, SETTING_HEAP_LOG, NULL),
        .charts = shows_tab(view, "charts"),
        .census = shows_tab(view, "census"),
        .counts = view_flag(view, SETTING_HEAP_COUNTS),
        .graph = shows_tab(view, "objects"),
        .objects = view_graph_parameters(view, MOST_OBJECTS, &scratch),
    };
    return QUERY_HEAP(&params);
}

static void add_objects_controls(Scene *scene, Rect *line, const View *view)
{
    const char *tidy = _("Tidy"), *counts = _("Reference counts");
    if (line->width < pill_width(tidy))
        return;
    add_pill(scene, "heap/tidy", cut_right(line, pill_width(tidy), 5), HUE_HEAP, tidy, false,
             LINK_TIDY HEAP_GRAPH);
    if (line->width < pill_width(counts))
        return;
    add_pill(scene, "heap/counts", cut_right(line, pill_width(counts), GAP), HUE_HEAP, counts,
             view_flag(view, SETTING_HEAP_COUNTS), LINK_TOGGLE SETTING_HEAP_COUNTS)
        ->tooltip = _("What a collector that only counted references would keep");
}

static void add_lower_area(Scene *scene, Rect rect, View *view)
{
    scene_box(scene, "heap/lower", rect, STYLE(.fill = TINT(HUE_HEAP), .radius = 12));
    Rect rest = rect_inset(rect, AREA_PADDING, 8);
    Rect line = cut_top(&rest, PILL_HEIGHT, 8);
    add_heap_tab_buttons(scene, &line, view);
    if (shows_tab(view, "objects"))
        add_objects_controls(scene, &line, view);
    open_heap_tab(view)->add(scene, rest, view);
    if (sketch_note(view))
        scene_text(scene, "heap/sketch", rect_inset(line, GAP, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), sketch_note(view));
}

static void build(Scene *scene, Rect rest, View *view)
{
    if (!view->answer) {
        add_placeholder(scene, "heap/none", rest, _("The heap cannot be read at this moment"));
        return;
    }
    add_phase_strip(scene, cut_top(&rest, STRIP_HEIGHT, GAP), view);
    /* Selecting must not move the graph. So a wide page keeps room for the details beside it, and
     * a narrow one takes that room from the map, and only while something is selected. */
    bool is_wide = rest.width >= WIDE_PAGE, shows_objects = shows_tab(view, "objects");
    double top = CLAMP(rest.height * 0.43, MIN(rest.height * 0.5, USUAL_MEMORY), 420);
    Pane memory = {"heap/memory",
                   _("Memory"),
                   HUE_HEAP,
                   {filling_pane(view, "heap") ? 560 : 330, 145},
                   .wanted = is_wide ? top : 0,
                   .importance = 1};
    const HeapTab *tab = open_heap_tab(view);
    Pane lower = {"heap/lower",
                  _(tab->title),
                  HUE_HEAP,
                  tab->least.x > 0 && filling_pane(view, "heap") ? tab->least : (Point){560, 155},
                  .importance = 2,
                  .magnifies_itself = shows_objects};
    Pane details = {"details",
                    _("Details"),
                    HUE_NEUTRAL,
                    {245, 145},
                    .wanted = MIN(rest.width * 0.42, WIDEST_DETAILS),
                    .is_absent = !view_selected_object(view) && !(is_wide && shows_objects)};
    arrange_panes(scene, rest, view, "heap",
                  is_wide ? PANE_COLUMN(0, &memory, PANE_ROW(0, &lower, &details))
                          : PANE_COLUMN(0, PANE_ROW(top, &memory, &details), &lower));
    map_of(view)->count = 0;
    if (memory.is_shown)
        add_memory_area(scene, memory.rect, view);
    if (lower.is_shown)
        add_lower_area(scene, lower.rect, view);
    if (details.is_shown)
        add_details_area(scene, details.rect, view);
}

static bool activate(View *view, const char *link)
{
    const char *range = link_argument(link, LINK_ZOOM);
    if (range) {
        char *rest;
        gint64 from = g_ascii_strtoll(range, &rest, 10);
        memory_zoom_to(view, from, *rest ? g_ascii_strtoll(rest + 1, NULL, 10) : 0);
    }
    return range || cards_activate(view, link) || log_tab_activate(view, link) ||
           graph_activate(view, link);
}

static bool wheel(View *view, const Scene *scene, Point point, double amount)
{
    return memory_zoom_at(view, point, pow(2, CLAMP(amount, -2, 2)));
}

const Page heap_page = {
    .name = "heap",
    .title = N_("Heap"),
    .query = query,
    .is_sketch = heap_is_sketch,
    .fill_in = fill_in_sketch,
    .build = build,
    .explain = explain_collector,
    .activate = activate,
    .wheel = wheel,
};
