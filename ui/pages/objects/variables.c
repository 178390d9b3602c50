#include "ui/pages/objects/variables.h"

#include "ui/pages/graph/controls.h"
#include "ui/pages/objects/call_tree.h"
#include "ui/pages/panes.h"
#include "ui/view/trace_table.h"
#include "ui/words/names.h"

#include <glib/gi18n.h>

#define VIEWPORT "objects.stack"

enum {
    CARD_GAP = 6,
    TAB_HEIGHT = 22,
};

typedef struct {
    Scene *scene;
    View *view;
    const Graph *graph;
    const Changes *changes;
    double width;
    Rect rest;
} Column;

/* Where an object's class ends and its number or contents begin, or NULL for any other value. */
static const char *end_of_class(Value value, const char *text)
{
    return value_reference(value) && g_unichar_isalpha(g_utf8_get_char(text)) ? strpbrk(text, " ([")
                                                                              : NULL;
}

static double room_beside(const Column *column, const char *name)
{
    return column->width - 2 * CARD_PADDING - text_width(FONT_CODE, name) - 8;
}

/* An object whose class does not fit beside the variable's name, even in the narrower font, goes
 * below it. */
static int rows_of(const Column *column, const char *name, Value value)
{
    const char *text = graph_value_text(column->graph, value);
    return end_of_class(value, text) && text_width(FONT_SMALL, text) > room_beside(column, name)
               ? 2
               : 1;
}

/* If even a whole row is too short, the class gives way before the number: "Chess… #140". */
static const char *fitted_text(Scene *scene, Value value, const char *text, double room)
{
    const char *tail = end_of_class(value, text), *fitted = text;
    if (*tail != ' ')
        return text;
    for (const char *end = tail; end > text && text_width(FONT_SMALL, fitted) > room;) {
        end = g_utf8_prev_char(end);
        fitted = scene_format(scene, "%.*s…%s", (int)(end - text), text, tail);
    }
    return fitted;
}

/* A click on a reference follows it. Anywhere else, it selects the variable. */
static void add_variable(const Column *column, Rect *inside, const char *id, const char *name,
                         Value value, const char *link)
{
    Scene *scene = column->scene;
    const char *target = value_reference(value) ? object_link(scene, value_reference(value)) : NULL;
    const char *text = graph_value_text(column->graph, value);
    bool is_below = rows_of(column, name, value) > 1;
    double room = is_below ? inside->width : room_beside(column, name);
    bool is_long = end_of_class(value, text) && text_width(FONT_CODE, text) > room;
    add_row(scene, inside,
            (Row){.id = id,
                  .label = name,
                  .value = is_long ? fitted_text(scene, value, text, room) : text,
                  .link = link,
                  .refers_to = target,
                  .tooltip = scene_format(scene, "%s = %s", name, text),
                  .changed = has_changed(column->changes, id),
                  .selected = g_strcmp0(column->view->selection, link) == 0,
                  .value_below = is_below,
                  .narrow_value = is_long});
    Shape *shown = scene_find(scene, scene_format(scene, "%s/value", id));
    shown->link = shown->refers_to = target;
}

static int rows_of_frame(const Column *column, const FrameRecord *frame)
{
    int rows = 0;
    FOR_EACH_ITEM(local, frame->locals)
        rows += rows_of(column, local->name, local->value);
    return rows;
}

static int count_parameters(const FrameRecord *frame)
{
    const char *list = strchr(frame->signature, '(');
    int count = list && list[1] != ')';
    for (; list && *list; list++)
        count += *list == ',';
    return count;
}

/* An array or a collection is better known by its name than by its class. */
static const char *argument_text(const Column *column, const LocalRecord *local)
{
    return graph_is_container(column->graph, value_reference(local->value))
               ? local->name
               : graph_value_text(column->graph, local->value);
}

/* "insert(Node 70, 55)". Its parameters may have been assigned since the call. */
static const char *call_text(const Column *column, const FrameRecord *frame)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s(", scene_take(column->scene, method_name_title(&frame->running)));
    int left = count_parameters(frame);
    FOR_EACH_ITEM(local, frame->locals)
        if (!g_str_equal(local->name, "this") && left-- > 0)
            g_string_append_printf(text, "%s%s", argument_text(column, local), left ? ", " : "");
    return scene_take(column->scene, g_string_free(g_string_append_c(text, ')'), FALSE));
}

static void add_frame(Column *column, const ThreadRecord *thread, gsize index, bool is_open)
{
    Scene *scene = column->scene;
    const FrameRecord *frame = &thread->frames.items[index];
    const char *id = scene_take(scene, frame_link(thread, index));
    Card card = {.id = id,
                 .link = id,
                 .hue = HUE_THREAD,
                 .title = is_open ? scene_take(scene, method_name_title(&frame->running))
                                  : call_text(column, frame),
                 .note =
                     frame->line > 0 ? scene_format(scene, _("line %d"), (int)frame->line) : NULL,
                 .tooltip = scene_take(scene, method_title(&frame->running)),
                 .current = frame == view_frame(column->view),
                 .changed = has_changed(column->changes, id)};
    int rows = is_open ? rows_of_frame(column, frame) : 0;
    Rect inside = add_card(scene, cut_top(&column->rest, card_height(rows), CARD_GAP), card);
    for (gsize i = 0; is_open && i < frame->locals.count; i++) {
        const LocalRecord *local = &frame->locals.items[i];
        const char *row = scene_format(scene, "%s/" LINK_LOCAL "%d", id, (int)local->slot);
        add_variable(column, &inside, row, local->name, local->value, row);
    }
}

static void add_fold(Column *column, const char *text)
{
    add_placeholder(column->scene, NULL, cut_top(&column->rest, card_height(0) - 3, CARD_GAP),
                    text);
}

static double height_of_all(const Column *column, const ThreadRecord *thread)
{
    double height = 0;
    FOR_EACH_ITEM(frame, thread->frames)
        height += frame->has_locals ? card_height(rows_of_frame(column, frame)) + CARD_GAP : 0;
    return height;
}

/* Where they do not all fit, the callers between the two ends are one line each. */
static void add_frames(Column *column, const ThreadRecord *thread, double room)
{
    bool is_crowded = height_of_all(column, thread) > room;
    int library = 0;
    FOR_EACH_ITEM(frame, thread->frames) {
        bool is_last = frame_index + 1 == thread->frames.count;
        library += !frame->has_locals;
        if (library > 0 && (frame->has_locals || is_last)) {
            add_fold(column,
                     scene_format(column->scene,
                                  ngettext("%d library frame", "%d library frames", library),
                                  library));
            library = 0;
        }
        if (frame->has_locals)
            add_frame(column, thread, frame_index,
                      !is_crowded || frame == view_frame(column->view) ||
                          (is_last && !thread->frames_omitted));
    }
    if (thread->frames_omitted)
        add_fold(column, scene_more(column->scene, thread->frames_omitted));
}

/* An enum's constants, and what the compiler adds, say nothing about the run. */
static bool is_own_static(const ClassRecord *class, const NamedValue *field)
{
    return field->name[0] != '$' && !text_is(class->super, "java.lang.Enum");
}

static int rows_of_statics(const Column *column, const ClassRecord *class)
{
    int count = 0;
    FOR_EACH_ITEM(field, class->statics)
        count += is_own_static(class, field) ? rows_of(column, field->name, field->value) : 0;
    return count;
}

static void add_statics(Column *column, const ClassRecord *class)
{
    Scene *scene = column->scene;
    const char *id = scene_format(scene, LINK_CLASS "%s", class->name);
    Rect inside = add_card(
        scene, cut_top(&column->rest, card_height(rows_of_statics(column, class)), CARD_GAP),
        (Card){.id = id,
               .link = id,
               .hue = HUE_METHOD,
               .title = class_title(class->name),
               .note = _("static")});
    FOR_EACH_ITEM(field, class->statics) {
        const char *row = scene_format(scene, "%s/%s", id, field->name);
        if (is_own_static(class, field))
            add_variable(column, &inside, row, field->name, field->value, row);
    }
}

/* A label or a value in place leaves things out, so the selected object's fields are listed. */
static void add_selected(Column *column, Rect *rest)
{
    Scene *scene = column->scene;
    const ObjectRecord *object =
        LIST_WITH_ID(column->view->overview->heap.objects, view_selected_object(column->view));
    if (!object || object->fields.count == 0 || graph_shows_fields(column->graph, object->id))
        return;
    int rows = 0, shown = 0;
    FOR_EACH_ITEM(field, object->fields) {
        int more = rows_of(column, field->name, field->value);
        if ((rows + more) * ROW_HEIGHT > rest->height * 0.6)
            break;
        rows += more;
        shown++;
    }
    Rect inside = add_card(scene, cut_bottom(rest, card_height(rows), GAP),
                           (Card){.id = "selected",
                                  .hue = HUE_HEAP,
                                  .title = scene_take(scene, object_title(object))});
    for (int i = 0; i < shown; i++) {
        const NamedValue *field = &object->fields.items[i];
        add_variable(column, &inside, scene_format(scene, "selected/%s", field->name), field->name,
                     field->value,
                     scene_format(scene, "%s/%s", object_link(scene, object->id), field->name));
    }
}

static void add_tab(Scene *scene, Rect *line, const char *id, const char *title, bool is_on,
                    const char *link)
{
    add_pill(scene, id, cut_left(line, pill_width(title) - 4, 4), HUE_THREAD, title, is_on, link);
}

static void add_tabs(Scene *scene, Rect line, const View *view)
{
    bool is_tree = shows_call_tree(view);
    add_tab(scene, &line, "thread/stack", C_("tab", "Stack"), !is_tree,
            LINK_SET SETTING_OBJECTS_CALLS);
    add_tab(scene, &line, "thread/calls", _("Call tree"), is_tree,
            LINK_SET SETTING_OBJECTS_CALLS "=1");
    bool fills = filling_pane(view, "objects") != NULL;
    if (is_tree && line.width >= TAB_HEIGHT)
        add_pill(
            scene, "thread/fill", cut_right(&line, MIN(line.width, 30), 0), HUE_THREAD, "↔", fills,
            fills ? LINK_SET "objects" SETTING_FILL : LINK_SET "objects" SETTING_FILL "=thread")
            ->tooltip = _("Let the call tree fill the page");
}

const char *add_history_buttons(Scene *scene, Rect *line, const View *view)
{
    g_autoptr(TraceSubject) subject = view_selected_subject(view);
    if (!subject)
        return NULL;
    add_graph_button(scene, line, _("Every value"), LINK_EVERY_VALUE, false)->tooltip =
        _("List its values over the run, as a column of the trace table");
    if (subject->kind == SUBJECT_LOCAL || subject->kind == SUBJECT_ITEM)
        add_graph_button(scene, line, _("Last write"), LINK_LAST_WRITE, false);
    return scene_format(scene, "%s", subject->title);
}

void add_variables_area(Scene *scene, Rect rect, View *view, const Graph *graph,
                        const Changes *changes)
{
    const ThreadRecord *thread = view_thread(view);
    Rect rest =
        add_area(scene, rect,
                 (Area){"thread", HUE_THREAD,
                        thread ? scene_format(scene, _("Thread %s"), thread->name) : _("No thread"),
                        .link = LINK_PAGE "threads"});
    rest = rect_inset(rest, -3, 0);
    add_tabs(scene, cut_top(&rest, TAB_HEIGHT, CARD_GAP + 2), view);
    if (shows_call_tree(view)) {
        add_call_tree(scene, rest, view);
        return;
    }
    Column column = {scene, view, graph, .changes = changes, .width = rest.width};
    add_selected(&column, &rest);
    column.rest = rest;
    double statics = 0;
    FOR_EACH_ITEM(class, view->overview->classes)
        if (rows_of_statics(&column, class) > 0)
            statics += card_height(rows_of_statics(&column, class)) + CARD_GAP;

    scene_begin_viewport(scene, VIEWPORT, rest);
    if (thread)
        add_frames(&column, thread, rest.height - MIN(statics, rest.height / 4));
    /* The static fields stay at the bottom, so that calls do not push them about. */
    cut_top(&column.rest, MAX(column.rest.height - statics + CARD_GAP, 0), 0);
    FOR_EACH_ITEM(class, view->overview->classes)
        if (rows_of_statics(&column, class) > 0)
            add_statics(&column, class);
    const FrameRecord *frame = view_frame(view);
    view_end_viewport(view, scene,
                      frame ? scene_take(scene, frame_link(thread, frame - thread->frames.items))
                            : NULL);
}
