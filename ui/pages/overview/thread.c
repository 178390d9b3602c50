/* One thread's areas in the Overview: PC register, Java stack and native method stack.
 *
 * The stack stands on the area's floor and grows upwards, and a frame has a row for each of its
 * slots from the start, so that nothing moves when a call is made or a variable comes into scope.
 */
#include "ui/pages/objects/graph.h"
#include "ui/pages/overview/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    FRAME_GAP = 6,
    OPERAND_ROW = 32,
    CAPTION = 20,
    LINE = 28,
    MOST_OTHER_THREADS = 3,
    MOST_SPARE_SLOTS = 12,
};

typedef struct {
    Scene *scene;
    View *view;
    const Changes *changes;
    GVariant *thread;
    bool crowded; /* callers then leave out their empty parts */
} Stack;

static bool is_folded(GVariant *frame)
{
    return !record_has(frame, "locals") || record_bool(frame, "native");
}

static bool is_wide(GVariant *local)
{
    return record_is(local, "type", "long") || record_is(local, "type", "double");
}

static bool is_brief(const Stack *stack, gsize index)
{
    return stack->crowded && index > 0;
}

static int slots_in_use(GVariant *frame)
{
    return (int)(item_count(frame, "locals") + item_count(frame, "temporaries"));
}

/* How many slots to draw, or 0 to draw only the locals that are in use. */
static int slot_count(const Stack *stack, GVariant *frame, gsize index)
{
    gint64 slots = record_int(frame, "max_locals", 0);
    bool too_empty = slots - slots_in_use(frame) > MOST_SPARE_SLOTS;
    return is_brief(stack, index) || too_empty ? 0 : (int)slots;
}

static bool shows_operands(const Stack *stack, GVariant *frame, gsize index)
{
    return !is_brief(stack, index) || item_count(frame, "operands") > 0;
}

static double frame_height(const Stack *stack, GVariant *frame, gsize index)
{
    if (is_folded(frame))
        return card_height(0);
    int rows = MAX(slot_count(stack, frame, index), slots_in_use(frame));
    return card_height(rows) + (shows_operands(stack, frame, index) ? OPERAND_ROW : 0);
}

/* How many frames from `index` on are drawn as one: a run of folded library frames, or one. */
static gsize run_length(const Stack *stack, gsize index)
{
    gsize end = index;
    FOR_EACH_ITEM(frame, stack->thread, "frames")
        if (frame_index == end && is_folded(frame) && record_bool(frame, "library"))
            end++;
    return MAX(end - index, 1);
}

static double stack_height(const Stack *stack)
{
    double height = record_int(stack->thread, "frames_omitted", 0) ? LINE : -FRAME_GAP;
    for (gsize i = 0; i < item_count(stack->thread, "frames"); i += run_length(stack, i)) {
        g_autoptr(GVariant) frame = item_at(stack->thread, "frames", i);
        height += frame_height(stack, frame, i) + FRAME_GAP;
    }
    return height;
}

static void add_local(const Stack *stack, Rect *rest, const char *frame_id, GVariant *local)
{
    Scene *scene = stack->scene;
    g_autoptr(GVariant) value = record_get(local, "value");
    int slot = (int)record_int(local, "slot", 0);
    const char *name = record_string(local, "name", ""), *type = record_string(local, "type", "");
    Row row = {.id = scene_format(scene, "%s/local:%d", frame_id, slot),
               .label = scene_format(scene, "%d %s", slot, name),
               .arrow = INK(HUE_THREAD)};
    row = row_with_value(scene, row, value, stack->view->overview);
    row.changed = has_changed(stack->changes, row.id);
    row.link = row.target;
    row.tooltip = scene_format(scene, "%s %s = %s", type, name, row.value);

    Rect between = {rest->x, rest->y, rest->width, ROW_HEIGHT};
    cut_left(&between, text_width(FONT_CODE, row.label), 7);
    cut_right(&between, row.target ? 14 : text_width(FONT_CODE, row.value), 7);
    add_row(scene, rest, row);
    if (between.width > 24)
        scene_text(scene, scene_format(scene, "%s/type", row.id), between,
                   STYLE(.fill = INK(HUE_THREAD), .font = FONT_SMALL, .fade = 0.15),
                   simple_class_name(type));
}

static void add_spare_slot(Scene *scene, Rect *rest, const char *frame_id, int slot,
                           bool second_half)
{
    Rect row = cut_top(rest, ROW_HEIGHT, 0);
    const char *id = scene_format(scene, "%s/spare:%d", frame_id, slot);
    Style style = {.fill = COLOUR_DIM, .font = FONT_CODE, .fade = 0.35};
    const char *number = scene_format(scene, "%d", slot);
    scene_text(scene, id, cut_left(&row, text_width(FONT_CODE, number), 8), style, number);
    style.font = FONT_SMALL;
    scene_text(scene, NULL, row, style, second_half ? _("second half") : _("unused"));
}

static void add_locals(const Stack *stack, Rect *rest, const char *id, GVariant *frame, int slots)
{
    int next = 0, second_half = -1;
    g_autoptr(GPtrArray) locals = frame_slots(frame);
    for (guint i = 0; i < locals->len; i++) {
        GVariant *local = locals->pdata[i];
        int slot = (int)record_int(local, "slot", 0);
        for (; next < MIN(slot, slots); next++)
            add_spare_slot(stack->scene, rest, id, next, next == second_half);
        add_local(stack, rest, id, local);
        next = slot + 1;
        second_half = is_wide(local) ? next : -1;
    }
    for (; next < slots; next++)
        add_spare_slot(stack->scene, rest, id, next, next == second_half);
}

static const char *operand_text(Scene *scene, GVariant *operand, const char *text, double width)
{
    if (!value_reference(operand) || text_width(FONT_CODE, text) <= width - 4)
        return text;
    return scene_format(scene, "#%" G_GINT64_FORMAT, value_reference(operand));
}

/* The bottom of the operand stack is on the left. Only the top one's reference gets an arrow. */
static void add_operands(const Stack *stack, Rect rect, const char *frame_id, GVariant *frame)
{
    Scene *scene = stack->scene;
    const char *caption = _("operands");
    scene_text(scene, scene_format(scene, "%s/operands", frame_id),
               cut_left(&rect, text_width(FONT_SMALL, caption), 8),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), caption);
    gsize used = item_count(frame, "operands");
    gsize cells = MAX(used, (gsize)CLAMP(record_int(frame, "max_stack", 3), 1, 4));
    double width = floor(MIN((rect.width + 3) / (double)cells - 3, 110));
    for (gsize i = 0; i < cells; i++) {
        Rect cell = cut_left(&rect, width, 3);
        g_autoptr(GVariant) operand = item_at(frame, "operands", i);
        g_autoptr(GVariant) type = item_at(frame, "operand_types", i);
        const char *id = scene_format(scene, "%s/operand:%d", frame_id, (int)i);
        if (!operand) {
            scene_box(scene, id, cell, STYLE(.stroke = COLOUR_FAINT, .radius = 4, .dashed = true));
            continue;
        }
        Row row = {.id = id, .changed = has_changed(stack->changes, id)};
        row = row_with_value(scene, row, operand, stack->view->overview);
        row.tooltip =
            scene_format(scene, "%s %s", type ? g_variant_get_string(type, NULL) : "", row.value);
        row.link = g_steal_pointer(&row.target);
        row.value = operand_text(scene, operand, row.value, width);
        add_value_cell(scene, cell, HUE_THREAD, row);
        if (row.link && i + 1 == used) {
            Point edge = {rect_right(cell), rect_centre(cell).y};
            add_reference(scene, scene_format(scene, "%s/dot", id), edge, row.link, NULL,
                          INK(HUE_THREAD), row.changed);
        }
    }
}

static const char *frame_note(Scene *scene, GVariant *frame, gsize run)
{
    int line = (int)record_int(frame, "line", -1);
    if (run > 1)
        return scene_format(scene, _("%d library frames"), (int)run);
    if (record_bool(frame, "native"))
        return _("native");
    if (is_folded(frame))
        return _("library");
    const char *place = line > 0 ? scene_format(scene, _("line %d"), line)
                                 : scene_format(scene, "@ %d", (int)record_int(frame, "pc", 0));
    return record_bool(frame, "compiled") ? scene_format(scene, _("compiled · %s"), place) : place;
}

/* A run of library frames is named after the call that the program made. */
static void add_frame(const Stack *stack, Rect *rest, gsize index, gsize run)
{
    Scene *scene = stack->scene;
    g_autoptr(GVariant) frame = item_at(stack->thread, "frames", index + run - 1);
    const char *id = scene_take(scene, frame_link(stack->thread, index + run - 1));
    Hue hue = is_folded(frame) ? HUE_NEUTRAL : HUE_THREAD;
    Card card = {.id = id,
                 .link = id,
                 .title = scene_take(scene, method_title(frame)),
                 .hue = record_bool(frame, "compiled") ? HUE_ENGINE : hue,
                 .note = frame_note(scene, frame, run),
                 .current = index == 0,
                 .changed = has_changed(stack->changes, id),
                 .selected = view_is_selected(stack->view, id)};
    Rect inside =
        add_card(scene, cut_top(rest, frame_height(stack, frame, index), FRAME_GAP), card);
    if (is_folded(frame))
        return;
    add_locals(stack, &inside, id, frame, slot_count(stack, frame, index));
    if (shows_operands(stack, frame, index))
        add_operands(stack, rect_inset(cut_bottom(&inside, OPERAND_ROW + 2, 0), 0, 5), id, frame);
}

static void add_java_stack(Stack *stack, Rect rect)
{
    Scene *scene = stack->scene;
    if (item_count(stack->thread, "frames") == 0) {
        add_placeholder(scene, "stack/empty", rect, _("no frames"));
        return;
    }
    scene_box(scene, "stack/room", rect, STYLE(.fill = SOFT(HUE_THREAD), .radius = 7, .fade = 0.8));
    stack->crowded = stack_height(stack) > rect.height;
    Rect rest = rect;
    cut_top(&rest, floor(MAX(rect.height - stack_height(stack), 0)), 0);
    scene_begin_viewport(scene, "overview.stack", rect);
    for (gsize i = 0; i < item_count(stack->thread, "frames"); i += run_length(stack, i))
        add_frame(stack, &rest, i, run_length(stack, i));
    gint64 omitted = record_int(stack->thread, "frames_omitted", 0);
    if (omitted)
        add_placeholder(scene, "stack/omitted", cut_top(&rest, LINE, 0),
                        scene_format(scene, _("… and %s more"), scene_count(scene, omitted)));
    view_end_viewport(stack->view, scene,
                      scene_take(scene, frame_link(stack->thread, run_length(stack, 0) - 1)));
}

static const char *pc_text(Scene *scene, GVariant *thread)
{
    g_autoptr(GVariant) top = item_at(thread, "frames", 0);
    if (!top)
        return "—";
    if (record_bool(top, "native"))
        return _("undefined");
    return scene_format(scene, "%s.%s @ %d", simple_class_name(record_string(top, "class", "")),
                        record_string(top, "method", ""), (int)record_int(top, "pc", 0));
}

static void add_pc_register(Scene *scene, Rect rect, GVariant *thread)
{
    const char *title = _("PC register");
    add_card(scene, rect,
             (Card){.id = "pc",
                    .hue = HUE_THREAD,
                    .title = title,
                    .tooltip = _("The address of the bytecode that this thread runs next")});
    Rect rest = rect_inset(rect, CARD_PADDING, 0);
    cut_left(&rest, text_width(FONT_LABEL, title), GAP);
    scene_text(scene, "pc/value", rest, STYLE(.font = FONT_CODE, .align = ALIGN_RIGHT),
               pc_text(scene, thread));
}

static void add_caption(Scene *scene, const char *id, Rect rect, const char *text)
{
    scene_text(scene, id, rect, STYLE(.fill = COLOUR_DIM, .font = FONT_LABEL), text);
}

static void add_native_stack(Scene *scene, Rect rect, GVariant *thread)
{
    const char *caption = _("Native method stack");
    add_caption(scene, "native-stack", cut_left(&rect, text_width(FONT_LABEL, caption), GAP),
                caption);
    FOR_EACH_ITEM(frame, thread, "frames")
        if (record_bool(frame, "native")) {
            add_card(scene, rect,
                     (Card){.id = "native-stack/top",
                            .hue = HUE_NEUTRAL,
                            .title = record_string(frame, "signature", "")});
            return;
        }
    add_placeholder(scene, "native-stack/empty", rect, _("empty"));
}

static void add_other_threads(Scene *scene, Rect *rest, const View *view, GVariant *shown)
{
    int drawn = 0;
    gint64 more = record_int(view->overview, "threads_omitted", 0);
    FOR_EACH_ITEM(thread, view->overview, "threads") {
        if (record_bool(thread, "system") ||
            record_int(thread, "id", 0) == record_int(shown, "id", -1))
            continue;
        if (drawn++ >= MOST_OTHER_THREADS) {
            more++;
            continue;
        }
        const char *link = scene_format(scene, "thread:%s", record_string(thread, "name", ""));
        const char *note =
            scene_format(scene, "%s · %s", thread_state_title(record_string(thread, "state", "")),
                         pc_text(scene, thread));
        Rect line = cut_bottom(rest, LINE, 4);
        const char *id = scene_format(scene, "thread#%d", (int)record_int(thread, "id", 0));
        scene_box(scene, id, line, STYLE(.fill = TINT(HUE_THREAD), .radius = 9))->link = link;
        line = rect_inset(line, AREA_PADDING, 0);
        Shape *name =
            scene_text(scene, NULL, line, STYLE(.fill = INK(HUE_THREAD), .font = FONT_LABEL),
                       record_string(thread, "name", ""));
        cut_left(&line, name->rect.width, GAP);
        scene_text(scene, NULL, line,
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT), note);
    }
    if (more > 0)
        scene_text(scene, "threads/more", cut_bottom(rest, CAPTION, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE),
                   scene_format(scene, _("More threads: %s"), scene_count(scene, more)))
            ->link = link_to_page(scene, "threads");
}

void add_thread_area(Scene *scene, Rect rect, View *view, const Changes *changes)
{
    g_autoptr(GVariant) thread = view_thread(view);
    add_other_threads(scene, &rect, view, thread);
    Rect rest = add_area(
        scene, rect,
        (Area){"thread", HUE_THREAD,
               thread ? scene_format(scene, _("Thread %s"), record_string(thread, "name", ""))
                      : _("No thread"),
               thread_state_title(record_string(thread, "state", "")),
               link_to_page(scene, "threads"),
               _("The specification gives each thread a PC register and a stack with a frame for "
                 "each call. A frame holds local variables and an operand stack.\n\n"
                 "HotSpot keeps Java and native frames on one stack, in a thread of the operating "
                 "system.\n\n"
                 "jvmscope lets its threads take turns, so that every run can be replayed.")});
    add_pc_register(scene, cut_top(&rest, LINE, 4), thread);
    add_native_stack(scene, cut_bottom(&rest, LINE - 2, GAP), thread);
    add_caption(scene, "stack", cut_top(&rest, CAPTION, 2), _("Java stack"));
    add_java_stack(&(Stack){scene, view, changes, thread, false}, rest);
}
