/* Memory by address: a panel for each space, or one for the range that the user has zoomed in on.
 */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/map.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    TITLE_HEIGHT = 18,
    CARDS_HEIGHT = 7,
    LEGEND_HEIGHT = 16,
    NARROWEST_PANEL = 74,
};

static Hue role_hue(char initial)
{
    static const Hue hues[128] = {['e'] = HUE_HEAP,
                                  ['s'] = HUE_ENGINE,
                                  ['o'] = HUE_METHOD,
                                  ['h'] = HUE_THREAD,
                                  ['l'] = HUE_THREAD};
    return hues[g_ascii_tolower(initial) & 127];
}

const char *region_title(Scene *scene, const char *role, gint64 index)
{
    return scene_format(scene, "%s %" G_GINT64_FORMAT, space_title(role), index);
}

static void add_cards(Scene *scene, Rect rect, const AreaRecord *area)
{
    const char *cards = area->cards ?: "";
    size_t count = strlen(cards);
    double width = rect.width / (double)MAX(count, 1);
    const char *tooltip = scene_format(
        scene,
        _("Dirty cards: %s. Each card covers 512 bytes, and storing a reference there makes it "
          "dirty."),
        scene_count(scene, area->dirty));
    for (size_t i = 0; i < count; i++) {
        Shape *card =
            scene_box(scene, NULL, rect_inset(cut_left(&rect, width, 0), MIN(width / 8, 1), 0),
                      cards[i] == 'd' ? STYLE(.fill = COLOUR_CHANGE, .radius = 1.5)
                                      : STYLE(.fill = COLOUR_CARD, .stroke = SOFT(HUE_HEAP),
                                              .line_width = 0.6, .radius = 1.5));
        card->tooltip = tooltip;
        card->link = LINK_CARDS;
    }
}

/* A nearly empty space is drawn only in part. This is the size of the rest. */
static gint64 folded_bytes(const AreaRecord *area)
{
    return area->start + area->capacity - area->to;
}

static const char *space_note(Scene *scene, const View *view, const AreaRecord *area, double room)
{
    gint64 from = area->from, to = area->to;
    const char *usage = scene_format(scene, _("%s of %s"), scene_size(scene, area->used),
                                     scene_size(scene, area->capacity));
    const char *longest = usage, *shortest = scene_size(scene, area->used);
    if (is_zoomed(view))
        longest = scene_format(scene, _("%s · showing %s from 0x%llx"), usage,
                               scene_size(scene, to - from), (unsigned long long)from);
    else if (area->remembered)
        return scene_format(scene, _("RSet %s"), scene_count(scene, area->remembered));
    else if (area->has_remembered)
        return folded_bytes(area) > 0 && area->used > 0
                   ? scene_format(scene, "+ %s", scene_size(scene, folded_bytes(area)))
                   : NULL;
    else if (area->holes)
        longest = scene_format(scene, _("%s · %s in holes"), usage, scene_size(scene, area->holes));
    if (text_is(area->name, "s0") || text_is(area->name, "s1")) {
        shortest = space_title(area->receives ? "to" : "from");
        longest = room > 2 * NARROWEST_PANEL ? scene_format(scene, "%s · %s", shortest, longest)
                                             : shortest;
        usage = shortest;
    }
    return text_width(FONT_SMALL, longest) <= room ? longest
           : text_width(FONT_SMALL, usage) <= room ? usage
                                                   : shortest;
}

static void add_folded_rest(Scene *scene, Rect *rect, const AreaRecord *area)
{
    gint64 rest = folded_bytes(area);
    if (rest <= 0)
        return;
    const char *size = scene_size(scene, rest),
               *text = scene_format(scene, _("and %s more, all free"), size);
    if (text_width(FONT_SMALL, text) + 14 > rect->width)
        text = scene_format(scene, "+ %s", size);
    add_placeholder(scene, NULL, cut_bottom(rect, MIN(18, rect->height / 3), 2), text);
}

static void add_space(Scene *scene, Rect rect, View *view, const AreaRecord *area,
                      GHashTable *captions)
{
    const char *name = area->name;
    Hue hue = area->has_remembered ? role_hue(name[0]) : HUE_HEAP;
    Rect line = cut_top(&rect, MIN(TITLE_HEIGHT, rect.height / 2.4), 0);
    const char *text = space_title(name);
    if (area->has_remembered && text_is(name, "old"))
        text = region_title(scene, name, area->start / area->capacity);
    Shape *title = scene_text(scene, scene_format(scene, "space:%" G_GINT64_FORMAT, area->start),
                              line, STYLE(.fill = INK(hue), .font = FONT_LABEL), text);
    title->tooltip = scene_format(scene, _("%s: %s of %s"), space_title(name),
                                  scene_size(scene, area->used), scene_size(scene, area->capacity));
    cut_left(&line, title->rect.width, 6);
    const char *note = space_note(scene, view, area, line.width);
    if (note && text_width(FONT_SMALL, note) <= line.width)
        scene_text(scene, NULL, line, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), note);

    Rect cards = cut_bottom(&rect, rect.height > 60 ? CARDS_HEIGHT : 3, 2);
    /* A region is too low for this line, and says it in its note. */
    if (!is_zoomed(view) && !area->has_remembered)
        add_folded_rest(scene, &rect, area);
    Map *map = map_of(view);
    if (map->count < MOST_PANELS)
        map->panels[map->count++] = add_panel(scene, rect, view, area, hue, captions);
    add_cards(scene, cards, area);
}

static void add_row_of_spaces(Scene *scene, Rect rect, View *view, GHashTable *captions)
{
    double total = 0, spare = rect.width + 8;
    FOR_EACH_ITEM(area, heap_reply(view)->areas) {
        total += (double)area->capacity;
        spare -= NARROWEST_PANEL + 8;
    }
    FOR_EACH_ITEM(area, heap_reply(view)->areas) {
        double share = (double)area->capacity / MAX(total, 1);
        add_space(scene, cut_left(&rect, floor(NARROWEST_PANEL + spare * share), 8), view, area,
                  captions);
    }
}

/* The place of one of `count` cells, each about `aspect` times as wide as it is high. */
static Rect grid_cell(Rect rect, size_t count, size_t index, double aspect, double gap)
{
    size_t rows = MAX((size_t)round(sqrt((double)count * aspect * rect.height / rect.width)), 1);
    size_t columns = (count + rows - 1) / rows, row = index / columns;
    double width = (rect.width + gap) / (double)columns,
           height = (rect.height + gap) / (double)rows;
    return (Rect){rect.x + (double)(index % columns) * width, rect.y + (double)row * height,
                  width - gap, height - gap};
}

static void add_region_tiles(Scene *scene, Rect rect, const View *view)
{
    static const char *const of_regions[] = {"eden", "survivor", "old", "humongous", "free", NULL};
    static const char *const of_pages[] = {"small", "large", "free", NULL};
    const char *const *roles =
        text_is(view->overview->heap.collector, "zgc") ? of_pages : of_regions;
    const char *regions = heap_reply(view)->regions ?: "";
    size_t count = strlen(regions) / 2;
    for (size_t i = 0; i < count; i++) {
        char role = regions[2 * i];
        Rect tile = grid_cell(rect, count, i, 1, 2);
        Shape *shape = scene_box(
            scene, scene_format(scene, "region:%zu", i), tile,
            STYLE(.fill = COLOUR_CARD, .radius = 2,
                  .stroke = g_ascii_isupper(role) ? COLOUR_CHANGE : SOFT(role_hue(role))));
        shape->link = scene_format(scene, LINK_ZOOM "%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT,
                                   (gint64)i * heap_reply(view)->region_stride,
                                   heap_reply(view)->region_size);
        for (size_t each = 0; roles[each]; each++)
            if (roles[each][0] == g_ascii_tolower(role))
                shape->tooltip = space_title(roles[each]);
        if (g_ascii_tolower(role) == 'f')
            continue;
        Rect level = rect_inset(tile, 1, 1);
        scene_box(scene, NULL, cut_bottom(&level, level.height * (regions[2 * i + 1] - '0') / 9, 0),
                  STYLE(.fill = SOFT(role_hue(role)), .radius = 2));
        if (tile.height >= 12)
            scene_text(scene, NULL, tile, STYLE(.font = FONT_CODE_SMALL, .align = ALIGN_CENTRE),
                       scene_format(scene, "%c", g_ascii_toupper(role)));
    }
}

void add_memory_area(Scene *scene, Rect rect, View *view)
{
    const HeapRecord *heap = &view->overview->heap;
    const char *title = scene_format(scene, _("Memory · %s"), collector_title(heap->collector));
    Rect rest = add_area(
        scene, rect,
        (Area){
            "heap/memory", HUE_HEAP, title, NULL, NULL,
            _("The specification leaves the layout of the heap, and its collection, open.\n\n"
              "HotSpot's Serial collector has Eden, two survivor spaces and an old space; G1 has "
              "regions. It usually stores a reference in 4 bytes.\n\n"
              "jvmscope follows their rules, and shows an address as "
              "an offset in the heap. It works out what is garbage for this picture; the "
              "collector knows only once it has traced.")});
    rest.height += 6;
    Rect legend = cut_bottom(&rest, LEGEND_HEIGHT, 4);
    rest.y -= 4;
    rest.height += 4;

    g_autoptr(GHashTable) captions = block_captions(scene, view);
    size_t count = heap_reply(view)->areas.count;
    if (heap_reply(view)->regions)
        add_region_tiles(scene, rect_inset(rest, 0, 3), view);
    else if (!heap_reply(view)->has_region_size)
        add_row_of_spaces(scene, rest, view, captions);
    else
        FOR_EACH_ITEM(area, heap_reply(view)->areas)
            add_space(scene, count > 1 ? grid_cell(rest, count, area_index, 1.3, 5) : rest, view,
                      area, captions);
    add_moves(scene, view);
    bool has_bare_ages = false;
    for (int i = 0; i < map_of(view)->count; i++)
        has_bare_ages |= map_of(view)->panels[i].has_bare_ages;
    add_memory_legend(scene, legend, view, has_bare_ages);

    Rect header = {rect.x, rect.y + 7, rect.width - AREA_PADDING, PILL_HEIGHT};
    add_zoom_buttons(scene, cut_right(&header, rect.width / 2, 0), view);
}
