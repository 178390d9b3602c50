#include "ui/pages/graph/values.h"

#include "ui/words/names.h"

Row row_with_value(Scene *scene, Row row, Value value)
{
    const char *target = value.kind ? object_link(scene, value_reference(value)) : NULL;
    row.value = scene_take(scene, value_title(value));
    const Shape *card = scene_find(scene, target);
    if (card)
        row.link = row.link ? row.link : target;
    row.refers_to = card ? target : NULL;
    if (card && !card->is_tagged &&
        shape_visible_rect(card).height >= MIN(card->rect.height, CARD_HEADER / 2.0))
        row.target = target;
    return row;
}

void add_value_cell(Scene *scene, Rect rect, Hue hue, Row row)
{
    Shape *cell = scene_box(scene, row.id, rect,
                            STYLE(.fill = row.changed ? COLOUR_HIGHLIGHT : TINT(hue), .radius = 4,
                                  .stroke = row.selected ? COLOUR_SELECTION : SOFT(hue),
                                  .line_width = row.selected ? 2 : 1));
    cell->link = row.link;
    cell->refers_to = row.refers_to;
    cell->tooltip = row.tooltip;
    const char *value_id = scene_format(scene, "%s/value", row.id);
    if (row.target)
        add_reference(scene, value_id, rect_centre(rect), row.target, row.value,
                      row.ghost ? COLOUR_DIM : row.arrow, row.changed)
            ->leaves = HEADING_DOWN;
    else
        scene_text(scene, value_id, rect_inset(rect, 2, 0),
                   STYLE(.font = FONT_CODE, .align = ALIGN_CENTRE), row.value);
}
