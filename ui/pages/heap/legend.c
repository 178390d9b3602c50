/* The line under the map. It explains only what the map shows at this moment. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/panel.h"

static void add_key(Scene *scene, Rect *line, const char *name, Style style, const char *title)
{
    if (text_width(FONT_SMALL, title) + 17 > line->width)
        return;
    style.radius = 2;
    scene_box(scene, scene_format(scene, "legend:%s", name),
              rect_inset(cut_left(line, 12, 5), 0, 2), style);
    scene_text(scene, NULL, cut_left(line, text_width(FONT_SMALL, title) + 1, 14),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), title);
}

/* Blocks and bins may be on screen together, and may show one state differently. */
static void add_look(Scene *scene, Rect *line, const View *view, const BlockLook *look)
{
    bool in_blocks = false, in_bins = false;
    FOR_EACH_ITEM(area, heap_reply(view)->areas) {
        in_blocks |= area_has_block(area, look);
        FOR_EACH_ITEM(bin, area->bins)
            in_bins |= *bin == look->state;
    }
    Style bin = {.fill = bin_colour(look), .radius = 2};
    if (in_blocks && in_bins && look->bin)
        scene_box(scene, NULL, rect_inset(cut_left(line, 12, 2), 0, 2), bin);
    if (in_blocks || in_bins)
        add_key(scene, line, look->name, in_blocks || !look->bin ? look->style : bin,
                _(look->title));
}

void add_memory_legend(Scene *scene, Rect line, const View *view, bool has_bare_ages)
{
    bool has_ages = false, has_cards = false, has_dirty_cards = false;
    FOR_EACH_ITEM(area, heap_reply(view)->areas) {
        has_ages |=
            text_is(area->name, "eden") || text_is(view->overview->heap.collector, "regions");
        has_cards |= area->cards != NULL;
        has_dirty_cards |= area->dirty > 0;
    }
    for (const BlockLook *look = block_looks; look->name; look++)
        add_look(scene, &line, view, look);
    if (has_dirty_cards)
        add_key(scene, &line, "dirty", STYLE(.fill = COLOUR_CHANGE), _("dirty card"));
    if (has_ages) {
        const char *text = scene_format(scene,
                                        has_bare_ages ? _("digits are ages · promotion at age %d")
                                                      : _("promotion at age %d"),
                                        (int)heap_reply(view)->threshold);
        if (text_width(FONT_SMALL, text) < line.width)
            scene_text(scene, "legend:ages",
                       cut_right(&line, text_width(FONT_SMALL, text) + 1, GAP),
                       STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), text);
    }
    if (has_cards && !has_dirty_cards)
        add_key(scene, &line, "clean", STYLE(.fill = COLOUR_CARD, .stroke = SOFT(HUE_HEAP)),
                _("card table: all clean"));
}
