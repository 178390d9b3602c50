#include "ui/pages/frames/slots.h"

#include "ui/pages/graph/values.h"
#include "ui/words/names.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    OPERAND_ROW = 32,
    NARROWEST_CELL = 40,
    WIDEST_EMPTY_CELL = 110,
    CELL_PADDING = 14,
    CELL_GAP = 3,
    MOST_SPARE_SLOTS = 12,
};

static bool is_wide(const char *type)
{
    return g_str_equal(type, "long") || g_str_equal(type, "double");
}

static int slots_in_use(const FrameRecord *frame)
{
    return (int)(frame->locals.count + frame->temporaries.count);
}

/* How many slots to draw, or 0 to draw only the locals that are in use. */
static int slot_count(const Slots *slots)
{
    gint64 count = slots->frame->max_locals;
    bool too_empty = count - slots_in_use(slots->frame) > MOST_SPARE_SLOTS;
    return slots->brief || slots->only_used || too_empty ? 0 : (int)count;
}

/* Of the objects that escape analysis has replaced by their fields. */
static int field_count(const FrameRecord *frame)
{
    int count = 0;
    g_autoptr(GPtrArray) locals = frame_slots(frame);
    for (guint i = 0; i < locals->len; i++)
        count += (int)((const LocalRecord *)locals->pdata[i])->fields.count;
    return count;
}

static bool shows_operands(const Slots *slots)
{
    return !slots->brief || slots->frame->operands.count > 0;
}

double slots_card_height(Slots slots)
{
    int rows = MAX(slot_count(&slots), slots_in_use(slots.frame)) + field_count(slots.frame);
    return shows_operands(&slots) ? card_height(rows + 1) - ROW_HEIGHT + OPERAND_ROW
                                  : card_height(rows);
}

static void add_replaced_fields(Scene *scene, const Slots *slots, Rect *rest, const char *local_id,
                                const LocalRecord *local)
{
    Value object = local->value;
    FOR_EACH_ITEM(field, local->fields) {
        Row row = {.id = scene_format(scene, "%s/%s", local_id, field->name),
                   .label = scene_format(scene, "    .%s", field->name),
                   .tooltip = _("Escape analysis has removed this object. Its fields are kept in "
                                "the frame, and take no room in the heap."),
                   .arrow = INK(HUE_THREAD)};
        row = row_with_value(scene, row, field->value);
        row.changed = has_changed(
            slots->changes,
            scene_format(scene, "%s/%s", object_link(scene, value_reference(object)), field->name));
        row.target = slots->quiet ? NULL : row.target;
        add_row(scene, rest, row);
    }
}

static void add_local(Scene *scene, const Slots *slots, Rect *rest, const char *frame_id,
                      const LocalRecord *local, bool is_leftover)
{
    Value value = local->value;
    int slot = (int)local->slot;
    const char *name = is_leftover ? "" : local->name;
    const char *type = local->type;
    Row row = {.id = scene_format(scene, "%s/local:%d", frame_id, slot),
               .label = scene_format(scene, "%d%s%s", slot, *name ? " " : "", name),
               .arrow = INK(HUE_THREAD),
               .ghost = is_leftover};
    row = row_with_value(scene, row, value);
    row.changed = has_changed(slots->changes, row.id);
    row.link = row.target;
    row.target = slots->quiet ? NULL : row.target;
    row.tooltip = scene_format(scene, "%s %s = %s", type, name, row.value);
    if (local->has_fields)
        row.value = _("not in the heap");

    Rect between = {rest->x, rest->y, rest->width, ROW_HEIGHT};
    cut_left(&between, text_width(FONT_CODE, row.label), 7);
    cut_right(&between, row.target ? 14 : text_width(FONT_CODE, row.value), 7);
    add_row(scene, rest, row);
    /* A stump of the class that the value names anyway says nothing. */
    bool is_stump = g_str_has_prefix(row.value ?: "", class_title(type)) && !row.target &&
                    text_width(FONT_SMALL, class_title(type)) > between.width;
    if (between.width > 24 && !is_stump)
        scene_text(scene, scene_format(scene, "%s/type", row.id), between,
                   STYLE(.fill = INK(HUE_THREAD), .font = FONT_SMALL, .fade = 0.15),
                   is_leftover ? _("unnamed") : class_title(type));
    add_replaced_fields(scene, slots, rest, row.id, local);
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

static bool is_temporary(const FrameRecord *frame, int slot)
{
    FOR_EACH_ITEM(local, frame->temporaries)
        if (local->slot == slot)
            return true;
    return false;
}

/* A slot keeps its value when its variable goes out of scope, until another variable reuses it. */
static void add_locals(Scene *scene, const Slots *slots, Rect *rest, const char *id)
{
    int count = slot_count(slots), next = 0, second_half = -1;
    g_autoptr(GPtrArray) locals = frame_slots(slots->frame);
    for (guint i = 0; i < locals->len; i++) {
        const LocalRecord *local = locals->pdata[i];
        int slot = (int)local->slot;
        for (; next < MIN(slot, count); next++)
            add_spare_slot(scene, rest, id, next, next == second_half);
        add_local(scene, slots, rest, id, local, is_temporary(slots->frame, slot));
        next = slot + 1;
        second_half = is_wide(local->type) ? next : -1;
    }
    for (; next < count; next++)
        add_spare_slot(scene, rest, id, next, next == second_half);
}

static double cell_width(const char *text)
{
    return MAX(text_width(FONT_CODE, text) + CELL_PADDING, NARROWEST_CELL);
}

static double total_width(const Row *cells, gsize count)
{
    double total = 0;
    for (gsize i = 0; i < count; i++)
        total += cell_width(cells[i].value) + CELL_GAP;
    return total - CELL_GAP;
}

/* From the bottom up, "Node #7" becomes "#7" until all fit. */
static void shorten_cells(Row *cells, gsize count, double room)
{
    for (gsize i = 0; i < count && total_width(cells, count) > room; i++) {
        const char *number = cells[i].value[0] == '"' ? NULL : strstr(cells[i].value, " #");
        cells[i].value = number ? number + 1 : cells[i].value;
    }
}

/* Short cells get what they need, and the long ones share the rest. */
static double widest_cell(const Row *cells, gsize count, double room)
{
    double widest = room;
    for (gsize round = 0; round < count; round++) {
        double spare = room + CELL_GAP - (double)count * CELL_GAP;
        int long_ones = 0;
        for (gsize i = 0; i < count; i++) {
            bool is_long = round == 0 || cell_width(cells[i].value) > widest;
            long_ones += is_long;
            spare -= is_long ? 0 : cell_width(cells[i].value);
        }
        widest = long_ones ? spare / long_ones : widest;
    }
    return floor(widest);
}

static Row operand_cell(Scene *scene, const Slots *slots, const char *frame_id, gsize index)
{
    Value operand = value_at(slots->frame->operands, index);
    const char *const *type = LIST_AT(slots->frame->operand_types, index);
    Row row = {.id = scene_format(scene, "%s/operand:%d", frame_id, (int)index)};
    row.changed = has_changed(slots->changes, row.id);
    row = row_with_value(scene, row, operand);
    row.tooltip = scene_format(scene, "%s %s", type ? *type : "", row.value);
    row.link = g_steal_pointer(&row.target);
    return row;
}

/* System.out waits on the stack for so long that its arrow would only be in the way. */
static bool gets_arrow(const Slots *slots, const Row *cell)
{
    return cell->link && !slots->quiet &&
           (cell->changed || !link_argument(cell->link, LINK_OBJECT "-"));
}

/* The bottom of the operand stack is on the left. Only the top one's reference gets an arrow. */
static void add_operands(Scene *scene, const Slots *slots, Rect rect, const char *frame_id)
{
    gsize used = slots->frame->operands.count;
    g_autofree Row *cells = g_new(Row, used);
    for (gsize i = 0; i < used; i++)
        cells[i] = operand_cell(scene, slots, frame_id, i);
    const char *caption = _("operands");
    double caption_width = text_width(FONT_SMALL, caption);
    shorten_cells(cells, used, rect.width);
    if (total_width(cells, used) <= rect.width - caption_width - 8)
        scene_text(scene, scene_format(scene, "%s/operands", frame_id),
                   cut_left(&rect, caption_width, 8), STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   caption);

    gsize depth = (gsize)slots->frame->max_stack;
    FOR_EACH_ITEM(type, slots->frame->operand_types)
        depth -= depth > 0 && is_wide(*type);
    /* The stack's places share the row, if every value fits its share. */
    double share =
        floor((rect.width + CELL_GAP) / MAX((double)slots->frame->max_stack, 1)) - CELL_GAP;
    share = CLAMP(share, NARROWEST_CELL, WIDEST_EMPTY_CELL);
    double needed = -CELL_GAP;
    for (gsize i = 0; i < used; i++)
        needed += MAX(cell_width(cells[i].value), share) + CELL_GAP;
    share = needed > rect.width ? NARROWEST_CELL : share;

    double widest = widest_cell(cells, used, rect.width);
    for (gsize i = 0; i < used; i++) {
        Rect cell = cut_left(&rect, MIN(MAX(cell_width(cells[i].value), share), widest), CELL_GAP);
        add_value_cell(scene, cell, HUE_THREAD, cells[i]);
        if (i + 1 == used && gets_arrow(slots, &cells[i]))
            add_reference(scene, scene_format(scene, "%s/dot", cells[i].id),
                          (Point){rect_right(cell), rect_centre(cell).y}, cells[i].link, NULL,
                          INK(HUE_THREAD), cells[i].changed);
    }
    for (gsize i = used; i < depth && rect.width >= share; i++)
        scene_box(scene, scene_format(scene, "%s/operand:%d", frame_id, (int)i),
                  cut_left(&rect, share, CELL_GAP),
                  STYLE(.stroke = COLOUR_FAINT, .radius = 4, .dashed = true));
}

void add_slots(Scene *scene, Rect *inside, const char *frame_id, Slots slots)
{
    add_locals(scene, &slots, inside, frame_id);
    if (shows_operands(&slots))
        add_operands(scene, &slots, rect_inset(cut_top(inside, OPERAND_ROW, 0), 0, 4), frame_id);
}

const char *pc_text(Scene *scene, const FrameRecord *top)
{
    if (!top)
        return "—";
    if (top->native)
        return _("undefined");
    /* A hidden class's name ends in a slash and a long number. */
    const char *class = class_title(top->class);
    return scene_format(scene, "%.*s.%s @ %d", (int)strcspn(class, "/"), class, top->method,
                        (int)top->pc);
}

void add_pc_register(Scene *scene, const char *id, Rect rect, const FrameRecord *top)
{
    const char *title = _("PC register");
    add_card(scene, rect,
             (Card){.id = id,
                    .hue = HUE_THREAD,
                    .title = title,
                    .tooltip = _("The address of the bytecode that this thread runs next")});
    Rect rest = rect_inset(rect, CARD_PADDING, 0);
    cut_left(&rest, text_width(FONT_LABEL, title), GAP);
    /* The number matters most, so the class gives way first and the method next. */
    const char *text = pc_text(scene, top);
    for (const char *mark = ". "; *mark && text_width(FONT_CODE, text) > rest.width; mark++)
        text = strchr(text, *mark) ? strchr(text, *mark) + 1 : text;
    scene_text(scene, scene_format(scene, "%s/value", id), rest,
               STYLE(.font = FONT_CODE, .align = ALIGN_RIGHT), text);
}

const char *frame_place_text(Scene *scene, const FrameRecord *frame)
{
    if (frame->native)
        return _("native");
    int line = (int)frame->line;
    const char *place = line > 0 ? scene_format(scene, _("line %d"), line)
                                 : scene_format(scene, "@ %d", (int)frame->pc);
    return frame->compiled ? scene_format(scene, _("compiled · %s"), place) : place;
}
