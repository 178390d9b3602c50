/* Zooming the map in on a range of addresses, by the wheel and by buttons. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/map.h"

enum {
    SHORTEST_RANGE = 192
};

void memory_zoom_to(View *view, gint64 from, gint64 length)
{
    view_set_int(view, SETTING_HEAP_FROM, from);
    view_set_int(view, SETTING_HEAP_LENGTH, length);
    view_changed(view);
}

typedef struct {
    gint64 from, length;
} Range;

/* The range that keeps `address` where it is on screen. It stays within its space. */
static Range scaled(const Panel *panel, gint64 start, gint64 address, double factor)
{
    gint64 old = panel->to - panel->from;
    if (factor > 1 && old >= panel->capacity)
        return (Range){0};
    gint64 length = CLAMP((gint64)((double)old * factor), SHORTEST_RANGE, panel->capacity);
    gint64 from =
        address - (gint64)((double)(address - panel->from) * (double)length / (double)old);
    return (Range){CLAMP(from, start, start + panel->capacity - length), length};
}

static gint64 space_start(const View *view, int index)
{
    const AreaRecord *area = LIST_AT(heap_reply(view)->areas, index);
    return area ? area->start : 0;
}

bool memory_zoom_at(View *view, Point point, double factor)
{
    Map *map = map_of(view);
    for (int i = 0; i < map->count; i++) {
        const Panel *panel = &map->panels[i];
        if (rect_contains(panel->rect, point)) {
            Range range = scaled(panel, space_start(view, i), panel_address(panel, point), factor);
            memory_zoom_to(view, range.from, range.length);
            return true;
        }
    }
    return false;
}

static void add_zoom_button(Scene *scene, Rect *line, const char *text, Range range,
                            const char *tooltip)
{
    add_pill(scene, scene_format(scene, "zoom/%s", text), cut_right(line, pill_width(text), 4),
             HUE_HEAP, text, false,
             scene_format(scene, LINK_ZOOM "%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, range.from,
                          range.length))
        ->tooltip = tooltip;
}

void add_zoom_buttons(Scene *scene, Rect line, View *view)
{
    if (!is_zoomed(view) || !map_of(view)->count) {
        const char *hint = _("click a space, or scroll over it, to zoom in");
        if (text_width(FONT_SMALL, hint) <= line.width && !view_flag(view, SETTING_RECORDED))
            scene_text(scene, "zoom/hint", line,
                       STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT), hint);
        return;
    }
    const Panel *panel = map_of(view)->panels;
    gint64 start = space_start(view, 0), length = panel->to - panel->from;
    gint64 last = start + panel->capacity - length;
    add_zoom_button(scene, &line, _("Whole heap"), (Range){0}, NULL);
    add_zoom_button(scene, &line, "→", (Range){MIN(panel->from + length / 2, last), length},
                    _("Higher addresses"));
    add_zoom_button(scene, &line, "←", (Range){MAX(panel->from - length / 2, start), length},
                    _("Lower addresses"));
    add_zoom_button(scene, &line, "−", scaled(panel, start, panel->from, 4), _("Zoom out"));
    add_zoom_button(scene, &line, "+", scaled(panel, start, panel->from, 0.25), _("Zoom in"));
}
