#include "ui/pages/graph/controls.h"

#include "ui/pages/graph/figure.h"
#include "ui/words/names.h"

#include <glib/gi18n.h>

static const double ZOOM_STEP = 1.3;

static const struct {
    const char *name, *title;
} drawings[DRAWING_COUNT] = {
    [DRAWING_CELLS] = {"cells", N_("Cells")},      [DRAWING_BARS] = {"bars", N_("Bars")},
    [DRAWING_HEAP] = {"heap", N_("As a heap")},    [DRAWING_FOREST] = {"forest", N_("As a forest")},
    [DRAWING_GRAPH] = {"graph", N_("As a graph")},
};

Drawing chosen_drawing(const Graph *graph, const Node *node, Drawing otherwise)
{
    g_autofree char *key = g_strdup_printf(SETTING_DRAWING "%" G_GINT64_FORMAT, node->id);
    const char *name = view_get(graph->view, key, NULL);
    for (Drawing drawing = 0; name && drawing < DRAWING_COUNT; drawing++)
        if (g_str_equal(name, drawings[drawing].name))
            return drawing;
    return otherwise;
}

const char *page_link(Scene *scene, gint64 object, gint64 first)
{
    return scene_format(scene, LINK_SET SETTING_FIRST "%" G_GINT64_FORMAT "=%" G_GINT64_FORMAT,
                        object, first);
}

GraphStyle graph_chosen_style(const View *view, const char *id, GraphStyle otherwise)
{
    g_autofree char *key = g_strconcat(id, SETTING_STYLE, NULL);
    const char *name = view_get(view, key, NULL);
    return !name ? otherwise : g_str_equal(name, "shapes") ? GRAPH_SHAPES : GRAPH_REFERENCES;
}

Shape *add_graph_button(Scene *scene, Rect *line, const char *text, const char *link, bool is_on)
{
    Shape *pill = add_pill(scene, scene_format(scene, GRAPH_BUTTON "%s:%.6s", text, link),
                           cut_right(line, pill_width(text), 4), HUE_HEAP, text, is_on, link);
    pill->style.obstacle = true;
    return pill;
}

void add_style_buttons(Scene *scene, Rect *line, const Graph *graph)
{
    const char *id = graph->options.id;
    bool is_shapes = graph->level.writes_in_place;
    add_graph_button(scene, line, _("Every reference"),
                     scene_format(scene, LINK_SET "%s" SETTING_STYLE "=references", id), !is_shapes)
        ->tooltip = _("Draw each string, box and record as the object that it is");
    add_graph_button(scene, line, _("Shapes"),
                     scene_format(scene, LINK_SET "%s" SETTING_STYLE "=shapes", id), is_shapes)
        ->tooltip = _("Write strings, boxes and small records where they are referred to");
}

static void add_fit_button(Scene *scene, Rect *line, const Graph *graph, const char *text)
{
    add_graph_button(scene, line, text, scene_format(scene, LINK_TIDY "%s", graph->options.id),
                     false)
        ->tooltip = _("Lay the objects out afresh, so that they fit");
}

void add_tidy_button(Scene *scene, Rect *line, const Graph *graph)
{
    add_fit_button(scene, line, graph, _("Tidy"));
}

void add_graph_zoom_buttons(Scene *scene, Rect *line, const Graph *graph)
{
    const char *id = graph->options.id;
    add_graph_button(scene, line, "+", scene_format(scene, LINK_ENLARGE "%s", id), false)->tooltip =
        _("Zoom In");
    add_fit_button(scene, line, graph, _("Fit"));
    add_graph_button(scene, line, "−", scene_format(scene, LINK_REDUCE "%s", id), false)->tooltip =
        _("Zoom Out");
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
    return LIST_WITH_ID(view->overview->heap.objects, view_selected_object(view));
}

/* A breakpoint on writes to the selected field or array cell, or NULL if none is selected. */
static Breakpoint *selected_field_breakpoint(const View *view)
{
    const char *field = selected_member(view);
    const ObjectRecord *object = selected_object(view);
    g_autofree char *class = view_selected(view, LINK_CLASS);
    bool is_cell =
        field && object && object->shape == OBJECT_SHAPE_ARRAY && g_ascii_isdigit(*field);
    if (!field || !(class || is_cell || (object && object->has_fields)))
        return NULL;
    return MESSAGE_NEW(Breakpoint, .field = field, .class = class ?: object->class,
                       .object = object ? object->id : 0);
}

static void add_field_buttons(Scene *scene, Rect *line, View *view, const char *last_write)
{
    g_autoptr(Breakpoint) breakpoint = selected_field_breakpoint(view);
    if (breakpoint)
        add_graph_button(scene, line, _("Break on write"), LINK_WATCH,
                         view_has_breakpoint(view, *breakpoint));
    add_graph_button(scene, line, _("Last write"), last_write, false);
}

static void add_drawing_buttons(Scene *scene, Rect *line, Graph *graph, gint64 object)
{
    const Node *node = graph_node(graph, object);
    const Figure *figure = node ? node->figure : NULL;
    if (!figure)
        return;
    bool is_parallel = figure->lay_out == lay_out_card && node != figure->head;
    const Node *subject = is_parallel ? node : figure->head;
    bool is_cells = is_parallel || figure->lay_out == lay_out_cells;
    guint possible = is_cells                          ? cells_drawings(subject)
                     : stands_for_graph(graph, figure) ? 1U << DRAWING_CELLS | 1U << DRAWING_GRAPH
                                                       : 0;
    if (possible <= 1U << DRAWING_CELLS)
        return;
    Drawing current =
        is_cells ? cells_drawing(graph, subject) : chosen_drawing(graph, subject, DRAWING_CELLS);
    for (int drawing = DRAWING_COUNT - 1; drawing >= 0; drawing--)
        if (possible >> drawing & 1)
            add_graph_button(scene, line, _(drawings[drawing].title),
                             scene_format(scene, LINK_SET SETTING_DRAWING "%" G_GINT64_FORMAT "=%s",
                                          subject->id, drawings[drawing].name),
                             drawing == (int)current);
    cut_right(line, 6, 0);
}

static const char *add_object_buttons(Scene *scene, Rect *line, Graph *graph,
                                      const ObjectRecord *object)
{
    View *view = graph->view;
    const char *field = selected_member(view);
    const char *unfold = scene_format(scene, SETTING_UNFOLD "%" G_GINT64_FORMAT, object->id);
    bool is_real = (object->has_fields && !object->library) || object->shape == OBJECT_SHAPE_ARRAY;
    add_drawing_buttons(scene, line, graph, object->id);
    if (field && (object->has_fields || object->shape == OBJECT_SHAPE_ARRAY))
        add_field_buttons(
            scene, line, view,
            scene_format(scene, LINK_WRITTEN "%" G_GINT64_FORMAT "/%s", object->id, field));
    add_graph_button(scene, line, _("Created"),
                     scene_format(scene, LINK_CREATED "%" G_GINT64_FORMAT, object->id), false);
    if (!is_real || view_flag(view, unfold))
        add_graph_button(scene, line, _("Real fields"),
                         scene_format(scene, LINK_TOGGLE "%s", unfold), view_flag(view, unfold));
    /* Translators: an object, its size, its space and how many collections it has survived. */
    return scene_format(scene, _("%s · %s · %s · age %d"), scene_take(scene, object_title(object)),
                        scene_size(scene, object->size), space_title(object->space),
                        (int)object->age);
}

const char *add_selection_buttons(Scene *scene, Rect *line, Graph *graph)
{
    View *view = graph->view;
    g_autofree char *class = view_selected(view, LINK_CLASS);
    if (selected_object(view))
        return add_object_buttons(scene, line, graph, selected_object(view));
    if (!class || !selected_member(view))
        return NULL;
    const char *field = scene_format(scene, "%s.%s", class, selected_member(view));
    add_field_buttons(scene, line, view, scene_format(scene, LINK_WRITTEN "0/%s", field));
    return field;
}

static void append_count(GString *text, const char *format, gint64 count)
{
    g_autofree char *number = format_count(count);
    if (count > 0) {
        g_string_append(text, text->len ? " · " : "");
        g_string_append_printf(text, format, number);
    }
}

const char *graph_counts_text(Scene *scene, const Graph *graph)
{
    const GraphRecord *objects = &graph->options.objects;
    GString *text = g_string_new(NULL);
    append_count(text, _("Not drawn: %s more of the program's objects"),
                 objects->objects_omitted - objects->garbage_omitted);
    append_count(text, _("Garbage, folded: %s"), objects->garbage_omitted + graph->folded_garbage);
    append_count(text, _("Library objects, folded: %s"), objects->library_objects);
    return scene_take(scene, g_string_free(text, FALSE));
}

/* About the middle of the viewport. */
static void zoom(View *view, const char *id, double factor)
{
    Point room = history_of(view, id)->room;
    Viewport viewport = {.id = id};
    view_restore_viewport(view, &viewport);
    viewport.zoom *= factor;
    viewport.offset = (Point){(viewport.offset.x + room.x / 2) * factor - room.x / 2,
                              (viewport.offset.y + room.y / 2) * factor - room.y / 2};
    view_remember_viewport(view, &viewport);
}

bool graph_activate(View *view, const char *link)
{
    g_autoptr(Breakpoint) breakpoint =
        g_str_equal(link, LINK_WATCH) ? selected_field_breakpoint(view) : NULL;
    if (breakpoint) {
        view_toggle_breakpoint(view, *breakpoint);
        return true;
    }
    if (link_argument(link, LINK_TIDY))
        graph_forget(view, link_argument(link, LINK_TIDY));
    else if (link_argument(link, LINK_ENLARGE))
        zoom(view, link_argument(link, LINK_ENLARGE), ZOOM_STEP);
    else if (link_argument(link, LINK_REDUCE))
        zoom(view, link_argument(link, LINK_REDUCE), 1 / ZOOM_STEP);
    else
        return false;
    view_changed(view);
    return true;
}
