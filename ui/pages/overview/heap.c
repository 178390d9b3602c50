/* The heap in the Overview: its spaces, the objects, and a line about what is selected. */
#include "ui/pages/objects/graph.h"
#include "ui/pages/overview/areas.h"
#include "ui/words/names.h"

enum {
    LINE = 22,
    NARROWEST_SPACE = 40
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

static const char *selected_member(const View *view)
{
    bool has_members =
        link_argument(view->selection, LINK_OBJECT) || link_argument(view->selection, LINK_CLASS);
    const char *slash = has_members ? strrchr(view->selection, '/') : NULL;
    return slash ? slash + 1 : NULL;
}

static const ObjectRecord *selected_object(const View *view)
{
    const HeapRecord *heap = &view->overview->heap;
    return LIST_WITH_ID(heap->objects, view_selected_object(view));
}

Breakpoint *selected_field_breakpoint(const View *view)
{
    const char *field = selected_member(view);
    const ObjectRecord *object = selected_object(view);
    g_autofree char *class = view_selected(view, LINK_CLASS);
    if (!field || !(class || (object && object->has_fields)))
        return NULL;
    return MESSAGE_NEW(Breakpoint, .field = field, .class = class ?: object->class,
                       .object = object ? object->id : 0);
}

static void add_button(Scene *scene, Rect *line, const char *text, const char *link, bool active)
{
    add_pill(scene, scene_format(scene, "button:%s", text), cut_right(line, pill_width(text), 5),
             HUE_HEAP, text, active, link)
        ->style.obstacle = true;
}

static void add_field_buttons(Scene *scene, Rect *line, View *view, const char *last_write)
{
    g_autoptr(Breakpoint) breakpoint = selected_field_breakpoint(view);
    if (breakpoint)
        add_button(scene, line, _("Break on write"), LINK_WATCH,
                   view_has_breakpoint(view, *breakpoint));
    add_button(scene, line, _("Last write"), last_write, false);
}

static const char *add_object_buttons(Scene *scene, Rect *line, View *view,
                                      const ObjectRecord *object)
{
    gint64 id = object->id;
    const char *field = selected_member(view);
    const char *unfold = scene_format(scene, SETTING_UNFOLD "%" G_GINT64_FORMAT, id);
    bool is_real = object->has_fields || object->shape == OBJECT_SHAPE_ARRAY;
    if (field && is_real)
        add_field_buttons(scene, line, view,
                          scene_format(scene, LINK_WRITTEN "%" G_GINT64_FORMAT "/%s", id, field));
    add_button(scene, line, _("Created"), scene_format(scene, LINK_CREATED "%" G_GINT64_FORMAT, id),
               false);
    if (!is_real || view_flag(view, unfold))
        add_button(scene, line, _("Real fields"), scene_format(scene, LINK_TOGGLE "%s", unfold),
                   view_flag(view, unfold));
    /* Translators: an object, its size, its space and how many collections it has survived. */
    return scene_format(scene, _("%s · %s · %s · age %d"), scene_take(scene, object_title(object)),
                        scene_size(scene, object->size), space_title(object->space),
                        (int)object->age);
}

static const char *folded_objects(Scene *scene, const HeapRecord *heap)
{
    gint64 omitted = heap->objects_omitted;
    gint64 library = heap->library_objects;
    if (omitted > 0)
        return scene_format(scene, _("Not drawn: %s more of the program's objects"),
                            scene_count(scene, omitted));
    return library > 0
               ? scene_format(scene, _("Library objects, folded: %s"), scene_count(scene, library))
               : "";
}

static void add_footer(Scene *scene, Rect line, View *view, const HeapRecord *heap)
{
    const ObjectRecord *object = selected_object(view);
    g_autofree char *class = view_selected(view, LINK_CLASS);
    Style style = {.font = FONT_SMALL, .align = ALIGN_RIGHT, .obstacle = true};
    const char *text = NULL;
    if (object) {
        text = add_object_buttons(scene, &line, view, object);
    } else if (class && selected_member(view)) {
        text = scene_format(scene, "%s.%s", class, selected_member(view));
        add_field_buttons(scene, &line, view, scene_format(scene, LINK_WRITTEN "0/%s", text));
    } else {
        if (heap->objects.count > 2)
            add_button(scene, &line, _("Tidy"), LINK_TIDY, false);
        text = folded_objects(scene, heap);
        style.fill = COLOUR_DIM;
    }
    cut_right(&line, 4, 0);
    scene_text(scene, "heap/footer", line, style, text);
}

static const char *usage_text(Scene *scene, const char *used, const char *capacity)
{
    return scene_format(scene, _("%s of %s · shared by all threads"), used, capacity);
}

void add_heap_area(Scene *scene, Rect rect, View *view, const Changes *changes, bool is_low)
{
    const HeapRecord *heap = &view->overview->heap;
    const char *note =
        usage_text(scene, scene_size(scene, heap->used), scene_size(scene, heap->capacity));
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
    cut_right(&beside_title, text_width(FONT_SMALL, usage_text(scene, "00.0 MB", "00.0 MB")), GAP);
    add_spaces(scene, is_low ? beside_title : cut_top(&rest, LINE + 2, GAP), heap);
    cut_top(&rest, is_low ? 4 : 0, 0);
    rest.height += 6;
    Rect footer = cut_bottom(&rest, LINE, 4);
    add_object_graph(
        scene, rest, view,
        (ObjectGraph){.id = OVERVIEW_GRAPH, .objects = heap->objects, .changes = changes});
    if (heap->objects.count == 0)
        scene_text(scene, "heap/empty", rest, STYLE(.fill = COLOUR_DIM, .align = ALIGN_CENTRE),
                   _("None of the program's objects"));
    add_footer(scene, footer, view, heap);
}
