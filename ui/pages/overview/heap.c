/* The heap in the Overview: its spaces, the objects, and a line about what is selected. */
#include "ui/pages/graph/controls.h"
#include "ui/pages/magnification.h"
#include "ui/pages/overview/areas.h"
#include "ui/words/names.h"

#define GRAPH "overview.objects"

enum {
    LINE = 22,
    NARROWEST_SPACE = 42,
    WIDE_AREA = 560,
};

static void add_spaces(Scene *scene, Rect rect, const HeapRecord *heap)
{
    double total = 0, spare = rect.width + 3;
    FOR_EACH_ITEM(space, heap->spaces) {
        total += (double)space->capacity;
        spare -= NARROWEST_SPACE + 3;
    }
    FOR_EACH_ITEM(space, heap->spaces) {
        const char *name = space->name;
        gint64 used = space->used, capacity = space->capacity;
        double width = NARROWEST_SPACE + spare * (double)capacity / MAX(total, 1);
        Shape *meter =
            add_meter(scene, scene_format(scene, "space:%s", name), cut_left(&rect, width, 3),
                      HUE_HEAP, (double)used / (double)MAX(capacity, 1), space_title(name));
        meter->tooltip = scene_format(scene, _("%s: %s of %s"), space_title(name),
                                      scene_size(scene, used), scene_size(scene, capacity));
        meter->link = link_to_page(scene, "heap");
    }
}

static void add_footer(Scene *scene, Rect line, Graph *graph)
{
    const char *text = add_selection_buttons(scene, &line, graph);
    Style style = {.fill = text ? COLOUR_TEXT : COLOUR_DIM, .font = FONT_SMALL, .obstacle = true};
    if (!text && !graph_is_empty(graph)) {
        add_tidy_button(scene, &line, graph);
        add_style_buttons(scene, &line, graph);
    }
    cut_right(&line, 4, 0);
    /* Beside many buttons, the description loses whole parts from its end. */
    while (text && *text && text_width(FONT_SMALL, text) > line.width)
        text = scene_format(scene, "%.*s", (int)((g_strrstr(text, " · ") ?: text) - text), text);
    scene_text(scene, "heap/footer", line, style, text ?: graph_counts_text(scene, graph));
}

static const char *usage_text(Scene *scene, const char *used, const char *capacity, double width)
{
    return scene_format(scene,
                        width < WIDE_AREA ? _("%s of %s") : _("%s of %s · shared by all threads"),
                        used, capacity);
}

void add_heap_area(Scene *scene, const Pane *pane, View *view, const Changes *changes, bool is_low)
{
    const HeapRecord *heap = &view->overview->heap;
    Rect rect = pane->rect;
    const char *note = usage_text(scene, scene_size(scene, heap->used),
                                  scene_size(scene, heap->capacity), rect.width);
    Rect rest = add_area(
        scene, rect,
        (Area){"heap", HUE_HEAP, _("Heap"), note, link_to_page(scene, "heap"),
               _("The specification puts every object and array here, and leaves the way of "
                 "collecting garbage open.\n\n"
                 "HotSpot offers several collectors; most divide the heap into generations.\n\n"
                 "jvmscope keeps what it makes for itself, such as start-up objects, in a folded "
                 "system space. That space is its own idea, and is not a generation.")});
    Rect beside_title = {rest.x, rect.y + 7, rest.width, LINE};
    cut_left(&beside_title, text_width(FONT_HEADING, _("Heap")), 38);
    /* Room for the longest note, so that the bars keep still. */
    cut_right(&beside_title,
              text_width(FONT_SMALL, usage_text(scene, "00.0 MB", "00.0 MB", rect.width)), GAP);
    is_low &= beside_title.width >= (double)heap->spaces.count * (NARROWEST_SPACE + 3);
    add_spaces(scene, is_low ? beside_title : cut_top(&rest, LINE + 2, GAP), heap);
    cut_top(&rest, is_low ? 4 : 0, 0);
    rest.height += 6;
    Rect footer = cut_bottom(&rest, LINE, 4);
    g_autoptr(Graph) graph = add_object_graph(
        scene, rest, view,
        (GraphOptions){.id = GRAPH,
                       .objects = heap->graph,
                       .style = graph_chosen_style(view, GRAPH, GRAPH_REFERENCES_IF_ROOM),
                       .is_main_subject = pane->fills_page,
                       .keeps_room = magnification_is_held(view, "overview"),
                       .shows_garbage = true,
                       .changes = changes});
    if (graph_is_empty(graph))
        scene_text(scene, "heap/empty", rest, STYLE(.fill = COLOUR_DIM, .align = ALIGN_CENTRE),
                   _("None of the program's objects"));
    add_footer(scene, footer, graph);
}
