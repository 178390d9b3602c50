/* The card table, large enough to read. Under each card stand the old objects on it that a
 * collector must find, and under those the objects that they refer to. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    BYTES_PER_CARD = 512,
    NOTE_HEIGHT = 20,
    NARROWEST_CARD = 58,
    LINK_WIDTH = 82,
    WIDEST_LINK = 170,
    COLUMN_GAP = 4,
    ELLIPSIS_WIDTH = 18,
    BOX_HEIGHT = 42,
    SHORTEST_ARROW = 14,
};

/* The three rows, and how the cards share their width. */
typedef struct {
    Rect cards, holders, targets;
    gsize most_links; /* of each card */
    double link_width, empty_width;
} Layout;

static gsize links_shown(const Layout *layout, const CardRecord *card)
{
    return MIN(card->links.count, layout->most_links);
}

static bool follows_gap(const CardTableRecord *table, gsize index)
{
    const CardRecord *cards = table->cards.items;
    return index > 0 && cards[index].index != cards[index - 1].index + 1;
}

static double card_width(const Layout *layout, const CardRecord *card)
{
    gsize links = links_shown(layout, card);
    return links ? (double)links * layout->link_width : layout->empty_width;
}

static double spare_width(const Layout *layout, const CardTableRecord *table)
{
    double spare = layout->cards.width + COLUMN_GAP;
    for (gsize i = 0; i < table->cards.count; i++)
        spare -= card_width(layout, &table->cards.items[i]) + COLUMN_GAP +
                 follows_gap(table, i) * ELLIPSIS_WIDTH;
    return spare;
}

/* Where the room is short, each card shows fewer references. Then the cards at either end go, and
 * first those that do not matter. */
static void share_width(Layout *layout, CardTableRecord *table)
{
    layout->most_links = 4;
    layout->link_width = LINK_WIDTH;
    layout->empty_width = NARROWEST_CARD;
    while (spare_width(layout, table) < 0 && layout->most_links > 1)
        layout->most_links--;
    while (spare_width(layout, table) < 0 && table->cards.count > 1) {
        if (!table->cards.items[0].matters && table->cards.items[table->cards.count - 1].matters)
            table->cards.items++;
        table->cards.count--;
    }
    /* Cards stand for equal parts of memory, so they are as equal as the room allows. */
    while (spare_width(layout, table) > 8 && layout->empty_width < LINK_WIDTH)
        layout->empty_width++;
    while (spare_width(layout, table) > 8 && layout->link_width < WIDEST_LINK &&
           layout->empty_width == layout->link_width)
        layout->empty_width = ++layout->link_width;
}

static Shape *add_box(Scene *scene, const char *id, Rect rect, Style style, const char *title,
                      const char *note)
{
    Shape *box = scene_box(scene, id, rect, style);
    Rect rest = rect_inset(rect, 3, 3);
    if (rect.height >= BOX_HEIGHT - 6 && text_width(FONT_SMALL, note) <= rest.width)
        scene_text(scene, NULL, cut_bottom(&rest, rest.height / 2, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE), note);
    scene_text(scene, NULL, rest, STYLE(.font = FONT_LABEL, .align = ALIGN_CENTRE), title);
    return box;
}

static const char *object_name(Scene *scene, Value object, Font font, double room)
{
    const char *name = scene_take(scene, value_title(object));
    return text_width(font, name) <= room
               ? name
               : scene_format(scene, "#%" G_GINT64_FORMAT, value_reference(object));
}

static void add_object(Scene *scene, const char *id, Rect rect, Hue hue, Value object,
                       const char *note)
{
    const char *title = object_name(scene, object, FONT_LABEL, rect.width - 6);
    Shape *box = add_box(scene, id, rect,
                         STYLE(.fill = COLOUR_CARD, .stroke = INK(hue), .radius = 7), title, note);
    box->link = object_link(scene, value_reference(object));
    box->tooltip = scene_format(scene, "%s\n%s", scene_take(scene, value_title(object)), note);
}

static void add_down_arrow(Scene *scene, Rect above, Rect below, Style style)
{
    double x = rect_centre(below).x;
    scene_arrow(scene, NULL, (Point[]){{x, rect_bottom(above)}, {x, below.y}}, 2, style);
}

static Rect in_row(Rect row, Rect column)
{
    return (Rect){column.x, row.y, column.width, row.height};
}

static void add_link(Scene *scene, const Layout *layout, Rect column, const char *id,
                     const CardRecord *card, const CardLink *link)
{
    const char *from = space_title("old"), *to = space_title(link->space);
    if (link->has_holder_region) {
        from = region_title(scene, "old", link->holder_region);
        to = text_is(link->space, "old") ? region_title(scene, "old", link->target_region) : to;
    }
    const char *place = scene_format(scene, "%s · %s", from, link->member ?: "");
    Rect holder = in_row(layout->holders, column), target = in_row(layout->targets, column);
    add_object(scene, scene_format(scene, "%s/holder", id), holder, HUE_METHOD, link->holder,
               text_width(FONT_SMALL, place) <= holder.width - 6 ? place : from);
    add_down_arrow(
        scene, layout->cards, holder,
        STYLE(.stroke = card->dirty ? COLOUR_CHANGE : COLOUR_DIM, .line_width = 2, .dashed = true));
    add_object(scene, scene_format(scene, "%s/target", id), target,
               link->is_white ? HUE_ALERT : HUE_HEAP, link->target,
               link->is_white ? _("still white") : to);
    add_down_arrow(scene, holder, target, STYLE(.stroke = COLOUR_TEXT, .line_width = 2));
}

/* For a card without such references: what lies on it. */
static void add_occupants(Scene *scene, Rect rest, const CardRecord *card)
{
    gint64 room = MIN((gint64)(rest.height / NOTE_HEIGHT), (gint64)card->objects.count);
    gint64 shown = card->object_count > room ? room - 1 : room;
    Style style = {.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE};
    for (gint64 i = 0; i < shown; i++)
        scene_text(scene, NULL, cut_top(&rest, NOTE_HEIGHT, 0), style,
                   object_name(scene, card->objects.items[i], FONT_SMALL, rest.width))
            ->link = object_link(scene, value_reference(card->objects.items[i]));
    if (shown >= 0 && shown < card->object_count)
        scene_text(scene, NULL, cut_top(&rest, NOTE_HEIGHT, 0), style,
                   scene_format(scene, "+%d", (int)(card->object_count - shown)));
}

static const char *card_state(const CardRecord *card)
{
    return card->is_read ? C_("card", "read")
           : card->dirty ? C_("card", "dirty")
           : card->saved ? C_("card", "saved")
                         : C_("card", "clean");
}

static void add_card_column(Scene *scene, const Layout *layout, Rect rect, const CardRecord *card)
{
    const char *id = scene_format(scene, "card:%" G_GINT64_FORMAT, card->index);
    gsize links = links_shown(layout, card);
    const char *note = card->link_count > (gint64)links
                           ? scene_format(scene, "%s · +%d", card_state(card),
                                          (int)(card->link_count - (gint64)links))
                           : card_state(card);
    bool is_lit = card->dirty || card->is_read;
    Shape *box = add_box(scene, id, rect,
                         STYLE(.fill = is_lit ? COLOUR_HIGHLIGHT : COLOUR_CARD, .radius = 3,
                               .stroke = is_lit || card->saved ? COLOUR_CHANGE : COLOUR_DIM,
                               .line_width = card->is_read ? 3 : 1 + is_lit,
                               .dashed = !is_lit && card->saved),
                         scene_count(scene, card->index), note);
    box->link = scene_format(scene, LINK_ZOOM "%" G_GINT64_FORMAT ":%d",
                             card->index * BYTES_PER_CARD, BYTES_PER_CARD);
    box->tooltip =
        scene_format(scene, _("The card for the 512 bytes from 0x%llx. Objects on it: %d.%s"),
                     (unsigned long long)card->index * BYTES_PER_CARD, (int)card->object_count,
                     card->saved ? _(" CMS has saved it in the mod-union table, for remark.") : "");
    double top = rect_bottom(rect) + COLUMN_GAP;
    if (!links)
        add_occupants(scene, (Rect){rect.x, top, rect.width, rect_bottom(layout->targets) - top},
                      card);
    for (gsize i = 0; i < links; i++)
        add_link(scene, layout,
                 rect_inset(cut_left(&rect, layout->link_width, 0), links > 1 ? 2 : 0, 0),
                 scene_format(scene, "%s/%zu", id, i), card, &card->links.items[i]);
}

static void add_turn_button(Scene *scene, Rect *line, const char *text, gint64 first,
                            const char *tooltip)
{
    add_pill(scene, scene_format(scene, "cards/%s", text), cut_right(line, pill_width(text), 4),
             HUE_HEAP, text, false,
             scene_format(scene, LINK_SET SETTING_HEAP_FIRST_CARD "=%" G_GINT64_FORMAT, first))
        ->tooltip = tooltip;
}

static const char *summary_text(Scene *scene, const CardTableRecord *table)
{
    if (table->has_remembered_by)
        return scene_format(scene, _("Remembered set of region %d: %s of %s cards"),
                            (int)table->remembered_by, scene_count(scene, table->mattering),
                            scene_count(scene, table->count));
    return scene_format(scene, _("Dirty cards: %s of %s, for %s of %s"),
                        scene_count(scene, table->dirty), scene_count(scene, table->count),
                        scene_size(scene, table->dirty * BYTES_PER_CARD),
                        scene_size(scene, table->count * BYTES_PER_CARD));
}

static void add_summary(Scene *scene, Rect line, const CardTableRecord *table)
{
    gint64 mattering = 0;
    FOR_EACH_ITEM(card, table->cards)
        mattering += card->matters;
    if (table->skipped + mattering < table->mattering)
        add_turn_button(scene, &line, "→", table->skipped + mattering, _("Later cards"));
    if (table->skipped > 0)
        add_turn_button(scene, &line, "←", MAX(table->skipped - MAX(mattering, 1), 0),
                        _("Earlier cards"));
    if (table->has_remembered_by)
        add_pill(scene, "cards/dirty", cut_right(&line, pill_width(_("Dirty cards")), 4), HUE_HEAP,
                 _("Dirty cards"), false, LINK_CARDS);
    scene_text(scene, "cards/summary", line, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
               summary_text(scene, table));
}

static void add_cards_tab(Scene *scene, Rect rect, View *view)
{
    CardTableRecord shown = *OR_EMPTY(CardTableRecord, heap_reply(view)->card_table),
                    *table = &shown;
    if (!table->cards.count && !table->has_remembered_by) {
        add_placeholder(scene, "cards/none", rect,
                        table->count ? _("The cards mean nothing while objects slide")
                                     : _("No object is old yet, so no card is in use"));
        return;
    }
    Rect summary = cut_top(&rect, NOTE_HEIGHT, 4);
    double height = MIN(BOX_HEIGHT, floor((rect.height - 2 * SHORTEST_ARROW) / 3));
    double arrow = MIN(floor((rect.height - 3 * height) / 2), BOX_HEIGHT);
    Layout layout = {0};
    layout.cards = cut_top(&rect, height, arrow);
    layout.holders = cut_top(&rect, height, arrow);
    layout.targets = cut_top(&rect, height, 0);
    share_width(&layout, table);
    add_summary(scene, summary, table);

    Rect row = layout.cards;
    for (gsize i = 0; i < table->cards.count; i++) {
        const CardRecord *card = &table->cards.items[i];
        if (follows_gap(table, i))
            scene_text(scene, NULL, cut_left(&row, ELLIPSIS_WIDTH - COLUMN_GAP, COLUMN_GAP),
                       STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE), "…");
        add_card_column(scene, &layout, cut_left(&row, card_width(&layout, card), COLUMN_GAP),
                        card);
    }
}

bool cards_activate(View *view, const char *link)
{
    const char *region = link_argument(link, LINK_CARDS);
    if (!region)
        return false;
    view_set(view, SETTING_HEAP_TAB, "cards");
    view_set(view, SETTING_HEAP_REMEMBERED, *region ? region : NULL);
    view_set(view, SETTING_HEAP_FIRST_CARD, NULL);
    view_changed(view);
    return true;
}

const HeapTab cards_tab = {
    .name = "cards",
    .title = N_("Card table"),
    .collectors = COLLECTORS("generational", "parallel", "cms", "regions"),
    .add = add_cards_tab,
    .least = {540, 250},
};
