/* One object: why it is alive, how it is laid out, who points at it. */
#include "ui/pages/header/header.h"
#include "ui/pages/heap/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    TWO_COLUMNS = 540 /* from this width, the cards stand beside the chain */
};

typedef struct {
    Scene *scene;
    const View *view;
    Rect rest;
    GArray *rows; /* of the card being made */
} Column;

static void put(Column *column, Row row)
{
    row.tooltip = scene_format(column->scene, "%s  %s", row.label, row.value ? row.value : "");
    g_array_append_val(column->rows, row);
}

static void end_card(Column *column, const char *id, const char *title, const char *note)
{
    Rect rest =
        add_card(column->scene, cut_top(&column->rest, card_height((int)column->rows->len), 8),
                 (Card){.id = id, .hue = HUE_NEUTRAL, .title = title, .note = note});
    for (guint i = 0; i < column->rows->len; i++) {
        Row row = g_array_index(column->rows, Row, i);
        row.id = scene_format(column->scene, "%s/%u", id, i);
        add_row(column->scene, &rest, row);
    }
    g_array_set_size(column->rows, 0);
}

static void put_referrer(Column *column, const PathStep *step)
{
    Scene *scene = column->scene;
    if (step->root)
        put(column, (Row){.label = root_kind_title(step->root),
                          .value = root_name_text(scene, &step->origin) ?: "",
                          .prose = true});
    else
        put(column, (Row){.label = scene_take(scene, value_title(step->holder)),
                          .value = step->member ?: "",
                          .link = object_link(scene, value_reference(step->holder))});
}

static void add_retained(Column *column, const ObjectDetails *object)
{
    Scene *scene = column->scene;
    if (!object->has_retained)
        return;
    gint64 others = object->retained_objects - (object->id > 0);
    if (others > 0)
        put(column, (Row){.label = _("objects it keeps"),
                          .value = scene_count(scene, others),
                          .prose = true});
    end_card(column, "details/retained", _("Retained size"), scene_size(scene, object->retained));
}

static void put_at(Column *column, gint64 offset, const char *name, const char *value,
                   const char *link)
{
    put(column, (Row){.label = scene_format(column->scene, "%2d %s", (int)offset, name),
                      .value = value,
                      .link = link});
}

static void add_layout(Column *column, const ObjectDetails *object)
{
    Scene *scene = column->scene;
    gint64 size = object->size, padding = object->padding;
    put_at(column, 0, _("mark word"),
           object->header.lock == LOCK_STATE_UNLOCKED
               ? scene_format(scene, _("age %d"), (int)object->age)
               : lock_state_title(object->header.lock),
           NULL);
    put_at(column, 8, _("class"), class_title(object->class), NULL);
    if (object->shape == OBJECT_SHAPE_ARRAY) {
        put_at(column, 12, "length", scene_count(scene, object->length), NULL);
        put_at(column, 16, _("elements"), scene_size(scene, size - padding - 16), NULL);
    }
    FOR_EACH_ITEM(field, object->layout) {
        Value value = field->value;
        put_at(column, field->offset, field->name, scene_take(scene, value_title(value)),
               value_reference(value) ? object_link(scene, value_reference(value)) : NULL);
    }
    if (padding)
        put(column, (Row){.label = scene_format(scene, "   %s", _("padding")),
                          .value = scene_size(scene, padding)});
    end_card(column, "details/layout", _("Layout"), scene_size(scene, size));
}

static void add_referrers(Column *column, const ObjectDetails *object)
{
    FOR_EACH_ITEM(referrer, object->referrers)
        put_referrer(column, referrer);
    end_card(column, "details/referrers", _("Who points at it"),
             scene_count(column->scene, object->referrer_count));
}

static void add_life(Column *column, const ObjectDetails *object)
{
    Scene *scene = column->scene;
    gint64 id = object->id, address = object->address;
    if (object->has_destination)
        put(column,
            (Row){.label = _("will move to"),
                  .value = scene_format(scene, "0x%llx", (unsigned long long)object->destination),
                  .prose = true});
    if (id > 0)
        put(column,
            (Row){.label = _("show it in memory"),
                  .value = "▸",
                  .link = scene_format(scene, LINK_ZOOM "%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT,
                                       address, MAX(2 * object->size, 1536)),
                  .prose = true});
    put(column, (Row){.label = _("go to where it was created"),
                      .value = "▸",
                      .link = scene_format(scene, LINK_CREATED "%" G_GINT64_FORMAT, id),
                      .prose = true});
    const char *member =
        link_argument(column->view->selection, scene_format(scene, "%s/", object_link(scene, id)));
    if (member && (object->has_fields || object->shape == OBJECT_SHAPE_ARRAY))
        put(column,
            (Row){.label = scene_format(scene, _("go to the last write of %s"), member),
                  .value = "▸",
                  .link = scene_format(scene, LINK_WRITTEN "%" G_GINT64_FORMAT "/%s", id, member),
                  .prose = true});
    end_card(column, "details/life", _("Life"), NULL);
}

void add_details_area(Scene *scene, Rect rect, View *view)
{
    const ObjectDetails *object = heap_reply(view)->selected;
    if (!object) {
        Rect rest = add_area(scene, rect, (Area){.id = "details", .title = _("Details")});
        scene_text(scene, "details/none", rest,
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .wrap = true),
                   view_selected_object(view)
                       ? sketch_note(view)
                             ?: _("The selected object does not exist at this moment.")
                       : _("Select an object to see why it is alive, how much memory it keeps "
                           "alive, and how it is laid out."));
        return;
    }
    const char *place = scene_format(scene, "%s · 0x%llx", space_title(object->space),
                                     (unsigned long long)object->address);
    Rect rest = add_area(scene, rect,
                         (Area){.id = "details",
                                .title = scene_take(scene, object_title(&object->object)),
                                .note = place});
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    rest.width += 8;
    rest.height += 6;
    Column column = {scene, view, {rest.x + 1, rest.y + 1, rest.width - 12, rest.height - 1}, rows};
    scene_begin_viewport(scene, "heap.details", rest);
    bool is_wide = rest.width >= TWO_COLUMNS;
    Rect left = is_wide ? cut_left(&column.rest, floor(rest.width * 0.55), GAP) : column.rest;
    Column first = {scene, view, left, rows};
    add_chain(scene, &first.rest, object);
    add_retained(&first, object);
    if (!is_wide)
        column.rest = first.rest;
    add_layout(&column, object);
    add_referrers(&column, object);
    add_life(&column, object);
    Rect *below = is_wide ? &first.rest : &column.rest;
    add_header_picture(scene, below, &object->header);
    cut_top(below, 8, 0);
    add_reference_picture(scene, &column.rest, &object->header.reference);
    view_end_viewport(view, scene, NULL);
}
