/* What the collector has just done, drawn over the map: a ring round the object, an arrow from
 * where it was, and dashed ones for the moves that come next. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/map.h"

enum {
    MOST_PLANNED_ARROWS = 3
};

static bool locate(View *view, gint64 address, Rect *rect)
{
    const Map *map = map_of(view);
    for (int i = 0; i < map->count; i++) {
        if (address >= map->panels[i].from && address < map->panels[i].to) {
            const AreaRecord *area = OR_EMPTY(AreaRecord, LIST_AT(heap_reply(view)->areas, i));
            *rect = panel_block_rect(&map->panels[i], area, address);
            return true;
        }
    }
    return false;
}

/* Below the words on a block. */
static Point foot_of(Rect block)
{
    return (Point){rect_centre(block).x, rect_bottom(block) - MIN(block.height / 2, 16)};
}

static void add_move(Scene *scene, const char *id, View *view, gint64 from, gint64 to, Style style)
{
    Rect source, target;
    if (!locate(view, from, &source) || !locate(view, to, &target))
        return;
    Point start = foot_of(source), end = foot_of(target);
    /* Among low blocks it bows out, to leave those on its way in sight. */
    double bow = source.height > 40 ? 8 : 24, third = (end.x - start.x) / 3;
    Point curve[] = {start, {start.x + third, start.y + bow}, {end.x - third, end.y + bow}, end};
    /* A pale edge sets it off from the blocks that it crosses. */
    if (!style.dashed)
        scene_curve(scene, scene_format(scene, "%s/edge", id), curve,
                    STYLE(.stroke = COLOUR_CARD, .line_width = style.line_width + 3));
    scene_curve(scene, id, curve, style);
}

void add_moves(Scene *scene, View *view)
{
    const CollectorAction *action = heap_reply(view)->action;
    Rect block;
    if (action && locate(view, action->address, &block))
        scene_box(scene, "heap/spot", rect_inset(block, -3, -3),
                  STYLE(.stroke = COLOUR_CHANGE, .line_width = 3, .radius = 5));
    FOR_EACH_ITEM(move, heap_reply(view)->planned)
        if (move_index < MOST_PLANNED_ARROWS)
            add_move(scene, NULL, view, move->from, move->to,
                     STYLE(.stroke = COLOUR_TEXT, .dashed = true, .line_width = 1.3));
    if (action && action->has_origin)
        add_move(scene, "heap/move", view, action->origin, action->address,
                 STYLE(.stroke = COLOUR_CHANGE, .line_width = 3));
}
