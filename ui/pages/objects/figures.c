#include "ui/pages/objects/figures.h"

#include "ui/words/names.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    CELL_HEIGHT = 24,
    INDEX_HEIGHT = 15,
    NARROWEST_CELL = 26,
    NAMED_CELL = 46,
    WIDEST_CELL = 110,
    MOST_ROWS = 12,
    MOST_ARROWS = 8,   /* from one array; later elements are named instead */
    SHORT_ARRAY = 6,   /* or list, of references: it stands upright, with its targets beside it */
    TOUCHED_CELLS = 3, /* the room for "…" and an element far along */
    LONG_ARRAY = 100,  /* of a longer one, the first few elements say as much as many */
};

static GArray *values_of(const ObjectRecord *object)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(Value));
    FOR_EACH_ITEM(field, object->fields)
        g_array_append_val(values, field->value);
    if (object->has_fields)
        return values;
    FOR_EACH_ITEM(element, object->elements) {
        if (element->kind != VALUE_REFERENCE && element->kind != VALUE_NULL)
            break;
        g_array_append_vals(values, element, 1);
    }
    FOR_EACH_ITEM(entry, object->entries) {
        g_array_append_val(values, entry->key);
        g_array_append_val(values, entry->value);
    }
    return values;
}

static void figure_free(gpointer data)
{
    Figure *figure = data;
    g_array_unref(figure->values);
    g_free(figure);
}

GHashTable *figures_new(ObjectRecordList objects)
{
    GHashTable *figures = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, figure_free);
    FOR_EACH_ITEM(object, objects) {
        Figure *figure = g_new(Figure, 1);
        *figure = (Figure){.id = object->id,
                           .record = object,
                           .class = object->class,
                           .values = values_of(object)};
        g_hash_table_replace(figures, &figure->id, figure);
    }
    return figures;
}

Figure *figure_with_id(const Sheet *sheet, gint64 id)
{
    return id ? g_hash_table_lookup(sheet->figures, &id) : NULL;
}

/* A folded list or map shows its strings and numbers in place. Unfolded, they get arrows. */
Figure *figure_target(const Sheet *sheet, const Figure *owner, Value value)
{
    Figure *target = figure_with_id(sheet, value_reference(value));
    if (!target || owner->record->has_fields || owner->record->shape == OBJECT_SHAPE_ARRAY)
        return target;
    bool is_plain =
        target->record->shape == OBJECT_SHAPE_STRING || target->record->shape == OBJECT_SHAPE_BOX;
    return is_plain ? NULL : target;
}

/* What a card says */

static const char *short_text(const Sheet *sheet, Value value)
{
    const Figure *figure = figure_with_id(sheet, value_reference(value));
    bool is_box = figure && figure->record->boxed.kind;
    return scene_take(sheet->scene, value_text(is_box ? figure->record->boxed : value));
}

static const char *contents_text(const Sheet *sheet, const ObjectRecord *object)
{
    Value boxed = object->boxed;
    if (boxed.kind)
        return short_text(sheet, boxed);
    const char *text = object->text;
    if (!text)
        return NULL;
    if (object->shape != OBJECT_SHAPE_STRING)
        return scene_format(sheet->scene, "%.*s", (int)strcspn(text, "\n"), text);
    return scene_take(sheet->scene, quoted_text(text));
}

/* An element that was just read or written is always shown, if need be in place of the last few. */
static bool has_touched_cell(const Sheet *sheet, const Figure *figure)
{
    const Changes *changes = sheet->graph.changes;
    return changes && changes->element.kind && figure->cell_count > 0 &&
           changes->index >= figure->cell_count &&
           (figure->cell_count - 1) % figure->cells_per_line >= TOUCHED_CELLS &&
           g_str_equal(changes->object, object_link(sheet->scene, figure->id));
}

static const char *omission_note(const Sheet *sheet, const Figure *figure)
{
    const ObjectRecord *object = figure->record;
    gint64 hidden =
        object->length - figure->cell_count - (gint64)MIN(object->entries.count, MOST_ROWS);
    if (hidden <= 0 || object->has_fields || object->text || figure->is_upright)
        return NULL;
    hidden += has_touched_cell(sheet, figure) ? TOUCHED_CELLS - 1 : 0;
    return scene_format(sheet->scene, _("… and %s more"), scene_count(sheet->scene, hidden));
}

static bool is_garbage(const ObjectRecord *object)
{
    return object->has_reachable && !object->reachable;
}

static const char *note_of(const Sheet *sheet, const Figure *figure)
{
    return is_garbage(figure->record) ? _("garbage") : omission_note(sheet, figure);
}

/* Measuring */

static double room_in(const Sheet *sheet, int span)
{
    return span * (sheet->card_width + GUTTER) - GUTTER - 2 * CARD_PADDING;
}

static int span_for(const Sheet *sheet, double width)
{
    int span = 1;
    while (span < sheet->columns && room_in(sheet, span) < width)
        span++;
    return span;
}

/* Arrows leave cells downwards, so cells with arrows have one line, and nothing below them. */
static void measure_cells(const Sheet *sheet, Figure *figure)
{
    bool has_one_line = figure->record->length > LONG_ARRAY;
    figure->cell_width = NARROWEST_CELL;
    FOR_EACH_ITEM(element, figure->record->elements) {
        bool is_arrow = figure_target(sheet, figure, *element) != NULL;
        double width = !is_arrow ? text_width(FONT_CODE, short_text(sheet, *element)) + 9
                       : element_index < MOST_ARROWS ? 0
                                                     : NAMED_CELL;
        figure->cell_width = CLAMP(width, figure->cell_width, WIDEST_CELL);
        figure->cell_count++;
        has_one_line |= is_arrow;
    }
    Placed *place = figure->place;
    place->span = MAX(place->span, span_for(sheet, figure->cell_count * figure->cell_width));
    figure->cells_per_line = MAX((int)(room_in(sheet, place->span) / figure->cell_width), 1);
    if (has_one_line)
        figure->cell_count = MIN(figure->cell_count, figure->cells_per_line);
    int lines = (figure->cell_count + figure->cells_per_line - 1) / figure->cells_per_line;
    place->height = card_height(0) + lines * (CELL_HEIGHT + INDEX_HEIGHT) + 7;
}

static double row_width(const Sheet *sheet, const Figure *figure, const char *label, Value value)
{
    return text_width(FONT_CODE, label) + 8 +
           (figure_target(sheet, figure, value) ? 14
                                                : text_width(FONT_CODE, short_text(sheet, value)));
}

static void measure_rows(const Sheet *sheet, Figure *figure)
{
    const ObjectRecord *object = figure->record;
    const char *contents = contents_text(sheet, object);
    double width = contents ? text_width(FONT_CODE, contents) : 0;
    int rows = figure->is_upright ? (int)figure->values->len : contents != NULL;
    FOR_EACH_ITEM(field, object->fields) {
        width = MAX(width, row_width(sheet, figure, field->name, field->value));
        rows++;
    }
    FOR_EACH_ITEM(entry, object->entries) {
        if (entry_index == MOST_ROWS || object->has_fields)
            break;
        width = MAX(width, row_width(sheet, figure, short_text(sheet, entry->key), entry->value));
        rows++;
    }
    figure->place->span = MAX(figure->place->span, MIN(span_for(sheet, width), 2));
    figure->place->height = card_height(rows);
}

static bool stands_upright(const Sheet *sheet, const Figure *figure)
{
    if (figure->record->has_fields || figure->record->elements.count == 0 ||
        figure->record->length > SHORT_ARRAY)
        return false;
    for (guint i = 0; i < figure->values->len; i++)
        if (figure->record->shape == OBJECT_SHAPE_ARRAY ||
            figure_target(sheet, figure, g_array_index(figure->values, Value, i)))
            return true;
    return false;
}

void figure_measure(const Sheet *sheet, Figure *figure)
{
    g_autofree char *title = object_title(figure->record);
    double header = text_width(FONT_LABEL, title);
    figure->place->span = MIN(span_for(sheet, header), 2);
    figure->is_upright = stands_upright(sheet, figure);
    if (!figure->record->has_fields && figure->record->elements.count > 0 && !figure->is_upright)
        measure_cells(sheet, figure);
    else
        measure_rows(sheet, figure);
    if (omission_note(sheet, figure))
        figure->place->span =
            MAX(figure->place->span,
                span_for(sheet, header + 8 + text_width(FONT_SMALL, note_of(sheet, figure))));
}

/* Drawing */

static Row member_row(const Sheet *sheet, const Figure *figure, const char *name, Value value)
{
    Scene *scene = sheet->scene;
    const char *id = scene_format(scene, "%s/%s", object_link(scene, figure->id), name);
    Row row = {.id = id,
               .link = id,
               .label = name,
               .value = short_text(sheet, value),
               .ghost = is_garbage(figure->record),
               .changed = has_changed(sheet->graph.changes, id),
               .selected = g_strcmp0(sheet->view->selection, id) == 0};
    const Figure *target = figure_target(sheet, figure, value);
    if (target && target->place) {
        row.target = object_link(scene, target->id);
        row.leftwards = target->place->column + target->place->span <= figure->place->column;
    }
    return row;
}

static void add_cell(const Sheet *sheet, const Figure *figure, Rect rect, gint64 index,
                     Value element)
{
    Scene *scene = sheet->scene;
    const char *name = scene_format(scene, "%" G_GINT64_FORMAT, index);
    scene_text(scene, NULL, cut_top(&rect, INDEX_HEIGHT, 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_CENTRE), name);
    Row row = member_row(sheet, figure, name, element);
    if (row.target && index >= MOST_ARROWS && !row.changed && !row.selected) {
        row.target = NULL;
        row.tooltip = row.value;
        row.value = strrchr(row.value, '#') ?: row.value;
    }
    add_value_cell(scene, rect_inset(rect, 1, 0), row.ghost ? HUE_NEUTRAL : HUE_HEAP, row);
}

static void add_cells(const Sheet *sheet, const Figure *figure, Rect rest)
{
    const Changes *changes = sheet->graph.changes;
    int count = figure->cell_count, per_line = figure->cells_per_line;
    double width = floor(MIN(rest.width / MIN(per_line, count), figure->cell_width + 16));
    bool shows_touched = has_touched_cell(sheet, figure);
    Rect line = {0};
    FOR_EACH_ITEM(element, figure->record->elements) {
        if ((int)element_index == (shows_touched ? count - TOUCHED_CELLS : count))
            break;
        if (element_index % per_line == 0)
            line = cut_top(&rest, CELL_HEIGHT + INDEX_HEIGHT, 0);
        add_cell(sheet, figure, cut_left(&line, width, 0), (gint64)element_index, *element);
    }
    if (!shows_touched)
        return;
    scene_text(sheet->scene, NULL, cut_left(&line, width, 0),
               STYLE(.fill = COLOUR_DIM, .align = ALIGN_CENTRE), "…");
    add_cell(sheet, figure, cut_left(&line, 2 * width, 0), changes->index, changes->element);
}

static void add_rows(const Sheet *sheet, const Figure *figure, Rect rest)
{
    Scene *scene = sheet->scene;
    const ObjectRecord *object = figure->record;
    const char *contents = contents_text(sheet, object);
    if (contents)
        scene_text(scene, NULL, cut_top(&rest, ROW_HEIGHT, 0),
                   STYLE(.font = FONT_CODE, .fill = is_garbage(object) ? COLOUR_DIM : COLOUR_TEXT),
                   contents);
    FOR_EACH_ITEM(field, object->fields)
        add_row(scene, &rest, member_row(sheet, figure, field->name, field->value));
    for (guint i = 0; figure->is_upright && i < figure->values->len; i++) {
        Row row = member_row(sheet, figure, scene_count(scene, i),
                             g_array_index(figure->values, Value, i));
        row.label = scene_format(scene, "[%u]", i);
        add_row(scene, &rest, row);
    }
    FOR_EACH_ITEM(entry, object->entries) {
        if (entry_index == MOST_ROWS || object->has_fields)
            break;
        Row row = member_row(sheet, figure, short_text(sheet, entry->key), entry->value);
        row.link = NULL;
        add_row(scene, &rest, row);
    }
}

void figure_add(const Sheet *sheet, const Figure *figure, Rect rect, bool in_view)
{
    Scene *scene = sheet->scene;
    const ObjectRecord *object = figure->record;
    const char *id = object_link(scene, figure->id);
    bool is_dead = is_garbage(object);
    Card card = {.id = id,
                 .link = id,
                 .hue = HUE_HEAP,
                 .title = scene_take(scene, object_title(object)),
                 .ghost = is_dead,
                 .note = note_of(sheet, figure),
                 .tooltip = is_dead ? _("Unreachable, but not yet collected") : NULL,
                 .changed = has_changed(sheet->graph.changes, id),
                 .selected = view_is_selected(sheet->view, id)};
    if (sheet->graph.decorate)
        sheet->graph.decorate(scene, object, &card, sheet->graph.data);
    Rect inside = add_card(scene, rect, card);
    if (figure->cell_count == 0)
        add_rows(sheet, figure, inside);
    else if (in_view)
        add_cells(sheet, figure, inside);
}
