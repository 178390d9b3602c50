/* One thread: what it is doing, its PC register, and its Java stack and its native one. */
#include "ui/pages/objects/slots.h"
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LINE = 26,
    METER_HEIGHT = 20,
    WIDE_COLUMN = 560,
};

typedef struct {
    Scene *scene;
    View *view;
    const Changes *changes;
    GVariant *thread;
    int id;
    gsize detailed; /* the index of the frame that shows all three of its parts */
} Column;

static const char *part(const Column *column, const char *name)
{
    return scene_format(column->scene, "thread#%d/%s", column->id, name);
}

static const char *link_of(const Column *column, GVariant *frame)
{
    gint64 outermost = record_int(frame, "level", 0) - record_int(frame, "count", 1) + 1;
    return scene_format(column->scene, "frame:%d:%" G_GINT64_FORMAT, column->id, outermost);
}

static bool is_open(GVariant *frame)
{
    return !record_has(frame, "fold") && !record_bool(frame, "native");
}

/* The selected frame, or else the innermost that is open. */
static gsize find_detailed(const Column *column)
{
    gsize found = G_MAXSIZE;
    FOR_EACH_ITEM(frame, column->thread, "frames")
        if (is_open(frame) &&
            (found == G_MAXSIZE || view_is_selected(column->view, link_of(column, frame))))
            found = frame_index;
    return found;
}

static Slots slots_of(const Column *column, GVariant *frame, gsize index)
{
    return (Slots){frame, column->view->answer, column->changes, index != column->detailed};
}

static int data_rows(GVariant *frame)
{
    return 2 + MAX((int)item_count(frame, "handlers"), 1);
}

static double frame_height(const Column *column, GVariant *frame, gsize index)
{
    if (!is_open(frame))
        return card_height(0);
    return slots_card_height(slots_of(column, frame, index)) +
           (index == column->detailed ? data_rows(frame) * ROW_HEIGHT + 4 : 0);
}

static void add_handler(const Column *column, Rect *rest, const char *id, GVariant *frame,
                        GVariant *handler)
{
    Scene *scene = column->scene;
    int pc = (int)record_int(frame, "pc", 0), target = (int)record_int(handler, "handler", 0);
    int start = (int)record_int(handler, "start", 0), end = (int)record_int(handler, "end", 0);
    const char *type = simple_class_name(record_string(handler, "type", _("any exception")));
    bool covers = pc >= start && pc < end;
    add_row(scene, rest,
            (Row){.id = id,
                  .label = scene_format(scene, _("catches %s"), type),
                  .value = scene_format(scene, "%d–%d → %d", start, end, target),
                  .tooltip = scene_format(
                      scene, _("Exception table: %s thrown from %d up to %d goes to %d"), type,
                      start, end, target),
                  .prose = true,
                  .ghost = !covers,
                  .changed = covers && record_has(column->thread, "exception")});
}

static void add_frame_data(const Column *column, Rect rest, const char *id, GVariant *frame)
{
    Scene *scene = column->scene;
    Rect rule = cut_top(&rest, 1, 3);
    scene_box(scene, scene_format(scene, "%s/data", id), rule, STYLE(.fill = COLOUR_FAINT));
    const char *class = record_string(frame, "class", "");
    add_row(scene, &rest,
            (Row){.id = scene_format(scene, "%s/pool", id),
                  .label = _("constant pool"),
                  .value = scene_format(scene, "%s [%d]", simple_class_name(class),
                                        (int)record_int(frame, "constants", 0)),
                  .link = scene_format(scene, "class:%s", class),
                  .prose = true});
    g_autoptr(GVariant) caller = record_get(frame, "return_address");
    add_fact(scene, &rest, scene_format(scene, "%s/return", id), _("returns to"),
             caller ? pc_text(scene, caller) : _("native code"));
    if (item_count(frame, "handlers") == 0)
        add_fact(scene, &rest, scene_format(scene, "%s/handlers", id), _("exception table"),
                 _("empty"));
    FOR_EACH_ITEM(handler, frame, "handlers")
        add_handler(column, &rest, scene_format(scene, "%s/handler:%d", id, (int)handler_index),
                    frame, handler);
}

static void add_fold(const Column *column, Rect rect, GVariant *frame)
{
    Scene *scene = column->scene;
    const char *count = scene_count(scene, record_int(frame, "count", 0));
    bool is_library = record_is(frame, "fold", "library");
    add_card(scene, rect,
             (Card){.id = link_of(column, frame),
                    .hue = is_library ? HUE_NEUTRAL : HUE_THREAD,
                    .title = record_is(frame, "fold", "rest")
                                 ? _("More frames")
                                 : scene_take(scene, method_title(frame)),
                    .note = is_library ? scene_format(scene, _("library × %s"), count)
                                       : scene_format(scene, "× %s", count),
                    .link = scene_format(scene, "unfold:%d:%" G_GINT64_FORMAT, column->id,
                                         record_int(frame, "level", 0)),
                    .tooltip = _("Folded frames. Click to open the innermost."),
                    .ghost = !is_library});
}

static void add_frame(const Column *column, Rect rect, GVariant *frame, gsize index)
{
    Scene *scene = column->scene;
    const char *id = link_of(column, frame);
    Hue hue = record_bool(frame, "compiled") ? HUE_ENGINE : HUE_THREAD;
    Rect inside = add_card(scene, rect,
                           (Card){.id = id,
                                  .link = id,
                                  .hue = is_open(frame) ? hue : HUE_NEUTRAL,
                                  .title = scene_take(scene, method_title(frame)),
                                  .note = frame_place_text(scene, frame),
                                  .current = index == 0,
                                  .changed = has_changed(column->changes, id),
                                  .selected = view_is_selected(column->view, id)});
    if (!is_open(frame))
        return;
    add_slots(scene, &inside, id, slots_of(column, frame, index));
    if (index == column->detailed)
        add_frame_data(column, inside, id, frame);
}

static void add_java_stack(const Column *column, Rect rect, int place)
{
    Scene *scene = column->scene;
    if (item_count(column->thread, "frames") == 0) {
        add_placeholder(scene, part(column, "empty"), rect, _("no frames"));
        return;
    }
    double height = -CARD_GAP;
    FOR_EACH_ITEM(frame, column->thread, "frames")
        height += frame_height(column, frame, frame_index) + CARD_GAP;
    Rect rest = rect;
    cut_top(&rest, floor(MAX(rect.height - height, 0)), 0);
    const char *reveal = NULL;
    scene_begin_viewport(scene, scene_format(scene, "threads.stack%d", place), rect);
    FOR_EACH_ITEM(frame, column->thread, "frames") {
        Rect card = cut_top(&rest, frame_height(column, frame, frame_index), CARD_GAP);
        if (record_has(frame, "fold"))
            add_fold(column, card, frame);
        else
            add_frame(column, card, frame, frame_index);
        if (frame_index == 0 || frame_index == column->detailed)
            reveal = link_of(column, frame);
    }
    view_end_viewport(column->view, scene, reveal);
}

static const char *label_of(const Column *column, const char *key)
{
    g_autoptr(GVariant) value = record_get(column->thread, key);
    return value ? scene_take(column->scene, value_text(value, column->view->answer)) : NULL;
}

static const char *doing_text(const Column *column)
{
    static const struct {
        const char *doing, *alone, *with_object;
    } texts[] = {
        {"running", N_("running"), NULL},
        {"runnable", N_("ready to run"), NULL},
        {"blocked", N_("blocked"), N_("wants %s")},
        {"waiting", N_("waiting"), N_("waits in %s")},
        {"parked", N_("parked"), N_("parked for %s")},
        {"sleeping", N_("sleeping"), NULL},
        {"outside", N_("waits for input or output"), NULL},
        {"idle", N_("waits for the machine"), NULL},
    };
    const char *object = label_of(column, "awaits");
    if (record_has(column->thread, "exception"))
        return scene_format(column->scene, _("throws %s"), label_of(column, "exception"));
    if (record_bool(column->thread, "held"))
        return _("held by you");
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (record_is(column->thread, "doing", texts[i].doing))
            return object && texts[i].with_object
                       ? scene_format(column->scene, _(texts[i].with_object), object)
                       : _(texts[i].alone);
    return "";
}

/* The scheduler's buttons act on the newest moment, so the past has none. */
static void add_status(const Column *column, Rect rest)
{
    Scene *scene = column->scene;
    GVariant *thread = column->thread, *overview = column->view->overview;
    bool is_held = record_bool(thread, "held");
    bool can_run = record_is(thread, "doing", "running") || record_is(thread, "doing", "runnable");
    if (record_bool(overview, "live") && !record_bool(overview, "ended")) {
        if (can_run || is_held)
            add_button(scene, &rest, part(column, "hold"), _("Hold"), is_held,
                       scene_format(scene, is_held ? "release:%d" : "hold:%d", column->id))
                ->tooltip = _("Keep this thread from running, or let it go");
        if (can_run && !is_held)
            add_button(scene, &rest, part(column, "run"), _("Step"), false,
                       scene_format(scene, "run:%d", column->id))
                ->tooltip = _("Let this thread take the next step");
    }
    bool is_alarming = record_bool(thread, "deadlocked") || record_has(thread, "exception");
    bool is_running = record_is(thread, "doing", "running");
    const char *text = doing_text(column);
    scene_text(scene, part(column, "doing"), rest,
               STYLE(.fill = is_alarming ? INK(HUE_ALERT) : COLOUR_TEXT,
                     .font = is_running || is_alarming ? FONT_LABEL : FONT_SMALL),
               text)
        ->tooltip = text;
}

static void add_group(const Column *column, Rect rest, GVariant *group)
{
    Scene *scene = column->scene;
    add_button(scene, &rest, part(column, "next"), "›", false,
               scene_format(scene, "frame:%d:-1", (int)record_int(group, "next", 0)))
        ->tooltip = _("The next thread of this group");
    add_button(scene, &rest, part(column, "previous"), "‹", false,
               scene_format(scene, "frame:%d:-1", (int)record_int(group, "previous", 0)))
        ->tooltip = _("The previous thread of this group");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s / %s", scene_count(scene, record_int(group, "position", 0) + 1),
                    scene_count(scene, record_int(group, "size", 0)));
    FOR_EACH_ENTRY(state, count, group, "states")
        g_string_append_printf(text, " · %s %s", thread_state_title(state),
                               scene_count(scene, g_variant_get_int64(count)));
    const char *summary = scene_take(scene, g_string_free(text, false));
    scene_text(scene, part(column, "group"), rest, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
               summary)
        ->tooltip = summary;
}

static void add_stack_meter(const Column *column, Rect rect)
{
    Scene *scene = column->scene;
    gint64 used = record_int(column->thread, "stack_used", 0);
    gint64 size = record_int(column->thread, "stack_size", 1);
    double fraction = (double)used / (double)size;
    /* Translators: the number of frames, then the bytes used and the size set by -Xss. */
    const char *label = scene_format(scene, _("Java stack: depth %s · %s of %s"),
                                     scene_count(scene, record_int(column->thread, "depth", 0)),
                                     scene_size(scene, used), scene_size(scene, size));
    add_meter(scene, part(column, "meter"), rect, fraction > 0.9 ? HUE_ALERT : HUE_THREAD, fraction,
              label)
        ->tooltip = _("A call that would pass the size set by -Xss throws StackOverflowError");
}

void add_thread_column(Scene *scene, Rect rect, View *view, GVariant *thread, int place,
                       const Changes *changes)
{
    Column column = {scene, view, changes, thread, (int)record_int(thread, "id", 0), 0};
    column.detailed = find_detailed(&column);
    const char *name = record_string(thread, "name", "");
    const char *state = thread_state_title(record_string(thread, "state", ""));
    Rect rest = add_area(
        scene, rect,
        (Area){part(&column, "area"), record_bool(thread, "deadlocked") ? HUE_ALERT : HUE_THREAD,
               *name ? name : _("unnamed"),
               record_bool(thread, "daemon") ? scene_format(scene, _("daemon · %s"), state) : state,
               scene_format(scene, "thread:%s", name),
               _("The specification gives each frame local variables, an operand stack and a "
                 "reference to its class's constant pool. A long or double takes two slots.\n\n"
                 "HotSpot's frames are of other sizes, so the same -Xss holds another number "
                 "of calls there.\n\n"
                 "jvmscope runs one thread at a time and may switch between any two bytecodes. "
                 "--seed picks the order; Step and Hold let you pick it.")});
    g_autoptr(GVariant) group = record_get(thread, "group"), top = record_get(thread, "top");
    if (group)
        add_group(&column, cut_top(&rest, BUTTON_HEIGHT, 4), group);
    /* A wide column has the PC register and the native stack beside the Java stack. */
    bool is_wide = rect.width >= WIDE_COLUMN;
    Rect beside = is_wide ? cut_right(&rest, floor(rest.width * 0.44), 2 * GAP) : rest;
    Rect *others = is_wide ? &beside : &rest;
    add_status(&column, cut_top(others, BUTTON_HEIGHT, 4));
    add_pc_register(scene, part(&column, "pc"), cut_top(others, LINE, 4), top);
    add_stack_meter(&column, cut_top(&rest, METER_HEIGHT, CARD_GAP));
    add_native_stack_of(scene, others, is_wide ? beside.height : rest.height / 2, view, thread);
    add_java_stack(&column, rest, place);
}
