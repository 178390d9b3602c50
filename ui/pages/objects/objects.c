/* The Objects page: the stack and the data, with the whole area to themselves. */
#include "ui/pages/graph/controls.h"
#include "ui/pages/magnification.h"
#include "ui/pages/objects/call_tree.h"
#include "ui/pages/objects/variables.h"
#include "ui/pages/page.h"

#include <math.h>

#define GRAPH "objects.graph"

enum {
    LINE = 22,
    NARROWEST_STACK = 206,
    WIDEST_STACK = 330,
    WIDEST_CALL_TREE = 400,
    NARROWEST_WITH_ZOOM = 570,
    NARROWEST_WITH_FIND = 470,
    NARROWEST_WITH_REAL_FIELDS = 415,
    MOST_OBJECTS = 5000,
};

static const char *find_text(Scene *scene, const Graph *graph, const char *sought)
{
    gint64 found = graph_count_found(graph);
    return found ? scene_format(scene,
                                ngettext("“%s”: %s match. Enter goes to the next.",
                                         "“%s”: %s matches. Enter goes to the next.", found),
                                sought, scene_count(scene, found))
                 : scene_format(scene, _("“%s” is not in the picture"), sought);
}

static void add_footer(Scene *scene, Rect line, View *view, Graph *graph, const char *sought)
{
    const char *variable = add_history_buttons(scene, &line, view);
    const char *text = add_selection_buttons(scene, &line, graph) ?: variable;
    Colour colour = text || sought ? COLOUR_TEXT : COLOUR_DIM;
    text = sought ? find_text(scene, graph, sought) : text ?: graph_counts_text(scene, graph);
    scene_text(scene, "objects/footer", line, STYLE(.fill = colour, .font = FONT_SMALL), text);
}

static Graph *add_objects_area(Scene *scene, Rect rect, View *view, const Changes *changes)
{
    const char *title = _("Objects");
    Rect rest = add_area(
        scene, rect,
        (Area){
            "objects", HUE_HEAP, title,
            .help = _(
                "Every object lies in the heap, and a variable only refers to one. The shapes are "
                "found from the references that are there.\n\n"
                "A solid tag is a variable of the running method, a static field or a field; a "
                "hollow one is a caller's. Yellow was just written, and blue just read. A red "
                "arrow does not fit the shape.\n\n"
                "Select an array to see it as bars or as a heap, and adjacency lists to see them "
                "as a graph. Ctrl and the wheel zoom.")});
    rest = (Rect){rect.x + 4, rest.y, rect.width - 4 - AREA_PADDING, rest.height + 6};
    Rect footer = rect_inset(cut_bottom(&rest, LINE, 8), AREA_PADDING - 4, 0);
    footer.width += AREA_PADDING - 4;
    const char *sought = view_get(view, SETTING_OBJECTS_FIND, NULL);
    Graph *graph = add_object_graph(
        scene, rest, view,
        (GraphOptions){.id = GRAPH,
                       .objects = view->overview->heap.graph,
                       .style = graph_chosen_style(view, GRAPH, GRAPH_SHAPES),
                       .is_main_subject = true,
                       .keeps_room = magnification_is_held(view, "objects"),
                       .changes = changes,
                       .find = sought,
                       .find_number = (int)view_get_int(view, SETTING_OBJECTS_MATCH, 0)});
    if (graph_is_empty(graph))
        scene_text(scene, "objects/empty", rest, STYLE(.fill = COLOUR_DIM, .align = ALIGN_CENTRE),
                   _("None of the program's objects"));

    Rect line = {rect.x + AREA_PADDING, rect.y + 7, rect.width - 2 * AREA_PADDING, LINE};
    /* In a narrow area some would lie over the title. Ctrl+F, Ctrl and the wheel, and a selected
     * object's own button do the same. */
    if (rect.width >= NARROWEST_WITH_FIND)
        add_graph_button(scene, &line, _("Find"), LINK_FIND, sought != NULL);
    if (rect.width >= NARROWEST_WITH_ZOOM)
        add_graph_zoom_buttons(scene, &line, graph);
    if (rect.width >= NARROWEST_WITH_REAL_FIELDS) {
        cut_right(&line, 6, 0);
        add_graph_button(scene, &line, _("Real fields"), LINK_TOGGLE SETTING_REAL_FIELDS,
                         view_flag(view, SETTING_REAL_FIELDS));
        cut_right(&line, 6, 0);
    }
    add_style_buttons(scene, &line, graph);
    add_footer(scene, footer, view, graph, sought);
    return graph;
}

static void build(Scene *scene, Rect bounds, View *view)
{
    Pane stack = {"thread",
                  _("Thread"),
                  HUE_THREAD,
                  {NARROWEST_STACK, 120},
                  .wanted = shows_call_tree(view) ? MIN(bounds.width * 0.38, WIDEST_CALL_TREE)
                                                  : MIN(bounds.width * 0.235, WIDEST_STACK),
                  .magnifies_itself = shows_call_tree(view)};
    Pane objects = {"objects",  _("Objects"),    HUE_HEAP,
                    {370, 160}, .importance = 1, .magnifies_itself = true};
    arrange_panes(scene, bounds, view, "objects", PANE_ROW(0, &stack, &objects));

    /* The variables are written in the graph's words, even when that is not on show. */
    g_autoptr(Scene) unseen = objects.is_shown ? NULL : scene_new(bounds.width, bounds.height);
    g_autoptr(Changes) changes = changes_new(view);
    g_autoptr(Graph) graph =
        add_objects_area(unseen ?: scene, unseen ? bounds : objects.rect, view, changes);
    if (stack.is_shown)
        add_variables_area(scene, stack.rect, view, graph, changes);
}

static gint64 object_named(const View *view, const char *name)
{
    const FrameRecord *frame = OR_EMPTY(FrameRecord, view_frame(view));
    FOR_EACH_ITEM(local, frame->locals)
        if (g_str_equal(local->name, name))
            return value_reference(local->value);
    FOR_EACH_ITEM(class, view->overview->classes)
        if (value_named(class->statics, name).kind)
            return value_reference(value_named(class->statics, name));
    return view_selected_object(view);
}

/* "a[123456]" turns to that element, however far along it is. */
static bool go_to_element(View *view, const char *text)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s*([^\\s[]*)\\[(\\d{1,10})\\]?\\s*$", text, 0, 0);
    gint64 id = g_strv_length(parts) > 2 ? object_named(view, parts[1]) : 0;
    const ObjectRecord *object = LIST_WITH_ID(view->overview->heap.objects, id);
    gint64 index = object ? g_ascii_strtoll(parts[2], NULL, 10) : 0;
    if (!object || index >= object->length)
        return false;
    g_autofree char *first = g_strdup_printf(SETTING_FIRST "%" G_GINT64_FORMAT, id);
    g_autofree char *link =
        g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, id, index);
    view_set_int(view, first,
                 index - index % (object->shape == OBJECT_SHAPE_STRING ? PAGE_OF_CHARACTERS
                                                                       : PAGE_OF_ELEMENTS));
    view_select(view, link);
    return true;
}

static bool activate(View *view, const char *link)
{
    const char *sought = link_argument(link, LINK_SEARCH);
    if (sought) {
        view_set(view, SETTING_OBJECTS_FIND,
                 *sought && !go_to_element(view, sought) ? sought : NULL);
        view_set(view, SETTING_OBJECTS_MATCH, NULL);
    } else if (g_str_equal(link, LINK_NEXT_MATCH)) {
        view_set_int(view, SETTING_OBJECTS_MATCH, view_get_int(view, SETTING_OBJECTS_MATCH, 0) + 1);
    } else {
        return call_tree_activate(view, link) || graph_activate(view, link);
    }
    view_changed(view);
    return true;
}

const Page objects_page = {
    .name = "objects",
    .title = N_("Objects"),
    .most_objects = MOST_OBJECTS,
    .query = call_tree_query,
    .is_sketch = call_tree_is_sketch,
    .fill_in = call_tree_fill_in,
    .build = build,
    .activate = activate,
};
