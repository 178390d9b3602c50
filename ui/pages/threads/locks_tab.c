/* The Locks tab: one object's header, all the locks that are held, and a reference to the object.
 */
#include "ui/pages/header/header.h"
#include "ui/pages/threads/areas.h"
#include "ui/pages/threads/tab.h"
#include "ui/words/names.h"

enum {
    SIDE_WIDTH = 290,
    MOST_VARIABLES = 12,
};

typedef struct {
    const char *name;
    gint64 object;
} Variable;

static void add_variable(GArray *variables, const char *name, Value value)
{
    for (guint i = 0; i < variables->len; i++)
        if (g_array_index(variables, Variable, i).object == value_reference(value))
            return;
    if (value_reference(value) && variables->len < MOST_VARIABLES && !text_is(name, "args"))
        g_array_append_vals(variables, &(Variable){name, value_reference(value)}, 1);
}

/* The objects that the user can pick without leaving the page. */
static GArray *variables_in_view(const View *view)
{
    GArray *variables = g_array_new(false, false, sizeof(Variable));
    FOR_EACH_ITEM(class, OR_EMPTY(Overview, view->overview)->classes)
        FOR_EACH_ITEM(field, class->statics)
            add_variable(variables, field->name, field->value);
    FOR_EACH_ITEM(local, OR_EMPTY(FrameRecord, view_frame(view))->locals)
        add_variable(variables, local->name, local->value);
    return variables;
}

static Request *query(const View *view)
{
    g_autoptr(GArray) variables = variables_in_view(view);
    ThreadsParams params = threads_parameters(view);
    params.with_header = true;
    params.object = view_selected_object(view);
    params.otherwise = variables->len ? g_array_index(variables, Variable, 0).object : 0;
    return QUERY_THREADS(&params);
}

static void add_choices(Scene *scene, Rect rest, const View *view)
{
    gint64 shown = value_reference(OR_EMPTY(HeaderRecord, threads_reply(view)->header)->object);
    g_autoptr(GArray) variables = variables_in_view(view);
    for (guint i = 0; i < variables->len; i++) {
        const Variable *variable = &g_array_index(variables, Variable, i);
        if (pill_width(variable->name) > rest.width)
            return;
        add_pill(scene, scene_format(scene, "header/choice:%u", i),
                 cut_left(&rest, pill_width(variable->name), 4), HUE_NEUTRAL, variable->name,
                 variable->object == shown, object_link(scene, variable->object))
            ->tooltip = _("Show the header of the object in this variable");
    }
}

static void add_header_area(Scene *scene, Rect rect, View *view)
{
    const HeaderRecord *header = threads_reply(view)->header;
    const char *title = header ? scene_format(scene, _("The mark word of %s"),
                                              scene_take(scene, value_title(header->object)))
                               : _("Mark word");
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "header",
               .hue = HUE_HEAP,
               .title = title,
               .help =
                   _("The specification says nothing of headers.\n\n"
                     "HotSpot 17 lays the mark word out like this. Biased locking has been off "
                     "since 15 and gone since 18. Since 23 a lightweight lock leaves the header "
                     "in place, and has no record in the frame.\n\n"
                     "jvmscope keeps a serial number in the unused bits, and in the hash's "
                     "until that is asked for. Programs read 0 there.")});
    Rect beside = {rest.x, rect.y + 7, rest.width, BUTTON_HEIGHT};
    cut_left(&beside, MAX(text_width(FONT_HEADING, title) + 4 * GAP, rest.width / 2), 0);
    add_choices(scene, beside, view);
    if (!header) {
        add_placeholder(scene, "header/none", rest,
                        view_selected_object(view)
                            ? _("The selected object does not exist at this moment.")
                            : _("Select an object, on any page, to see its header."));
        return;
    }
    scene_begin_viewport(scene, "threads.header", rect_inset(rest, -2, -2));
    add_header_picture(scene, &rest, header);
    view_end_viewport(view, scene, NULL);
}

static void add_reference_area(Scene *scene, Rect rect, const View *view)
{
    const HeaderRecord *header = threads_reply(view)->header;
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "reference",
               .hue = HUE_HEAP,
               .title = _("A reference to it"),
               .help = _("The specification leaves the size of a reference open.\n\n"
                         "HotSpot and jvmscope start every object at a multiple of 8. So a field "
                         "can leave out the last three bits, and 32 bits reach 32 GB. A larger "
                         "heap, or -XX:-UseCompressedOops, takes 8 bytes for each reference.")});
    if (header)
        add_reference_picture(scene, &rest, &header->reference);
}

static void build(Scene *scene, Rect bounds, View *view)
{
    double wide = WIDE_HEADER_WIDTH + 2 * AREA_PADDING;
    double height = AREA_HEADER + WIDE_HEADER_HEIGHT + AREA_PADDING;
    double lower = AREA_HEADER + card_height(4) + AREA_PADDING;
    Pane header = {"header",         _("Mark word"),
                   HUE_HEAP,         {bounds.width >= wide ? wide : SIDE_WIDTH, height},
                   .wanted = height, .importance = 2};
    Pane locks = {"locks", _("Locks"), HUE_THREAD, {SIDE_WIDTH, 130}, .importance = 1};
    Pane reference = {
        "reference", _("A reference to it"), HUE_HEAP, {SIDE_WIDTH, lower}, .wanted = SIDE_WIDTH};
    arrange_panes(scene, bounds, view, "threads",
                  PANE_COLUMN(0, &header, PANE_ROW(0, &locks, &reference)));
    if (header.is_shown)
        add_header_area(scene, header.rect, view);
    if (locks.is_shown)
        add_locks_area(scene, locks.rect, view);
    if (reference.is_shown)
        add_reference_area(scene, reference.rect, view);
}

const ThreadsTab locks_tab = {
    .name = "locks",
    .title = N_("Locks"),
    .query = query,
    .build = build,
};
