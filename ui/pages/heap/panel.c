/* Lays out and draws one range of addresses: as a block for each object or, where they are too
 * many, as bins that each stand for an equal share of the range. */
#include "ui/pages/heap/panel.h"

#include "ui/pages/heap/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    MESH = 14,
    USUAL_OBJECT = 24, /* bytes: it should look about square */
    THINNEST_LINE = 7,
    INSET = 3,
    NARROWEST_ALONE = 36, /* a panel has one line while a usual object would be this wide there */
    FEW_BLOCKS = 48,      /* if no more of its objects would fit, a panel has one line */
};

const BlockLook block_looks[] = {
    {BLOCK_LIVE, "live", N_("reachable"), {.fill = INK(HUE_HEAP)}, .label = COLOUR_CARD},
    {BLOCK_SOFT,
     "soft",
     N_("softly reachable"),
     {.fill = SOFT(HUE_HEAP), .stroke = INK(HUE_HEAP)},
     .label = COLOUR_TEXT},
    {BLOCK_WEAK,
     "weak",
     N_("weakly reachable"),
     {.fill = SOFT(HUE_HEAP), .stroke = INK(HUE_HEAP), .dashed = true},
     .label = COLOUR_TEXT},
    {BLOCK_GARBAGE, "garbage", N_("garbage"), {.fill = COLOUR_FAINT}, .label = COLOUR_TEXT},
    {BLOCK_UNTRACED, "untraced", N_("in use"), {.fill = SOFT(HUE_HEAP)}, .label = COLOUR_TEXT},
    {BLOCK_HOLE,
     "hole",
     N_("hole"),
     {.fill = TINT(HUE_ALERT), .stroke = SOFT(HUE_ALERT)},
     .label = COLOUR_DIM,
     .bin = SOFT(HUE_ALERT)},
    {BLOCK_WHITE,
     "white",
     N_("white: not reached"),
     {.fill = COLOUR_WHITE, .stroke = COLOUR_GREY},
     .label = COLOUR_BLACK},
    {BLOCK_GREY, "grey", N_("grey: to scan"), {.fill = COLOUR_GREY}, .label = COLOUR_WHITE},
    {BLOCK_BLACK,
     "black",
     N_("black: scanned"),
     {.fill = COLOUR_BLACK, .stroke = COLOUR_GREY},
     .label = COLOUR_WHITE},
    {BLOCK_FORWARDED,
     "forwarded",
     N_("forwarded"),
     {.stroke = COLOUR_TEXT, .dashed = true},
     .label = COLOUR_DIM,
     .bin = COLOUR_HIGHLIGHT},
    {0},
};

const BlockLook *block_look(BlockState state)
{
    const BlockLook *look = block_looks;
    while (look->name && look->state != state)
        look++;
    return look;
}

Colour bin_colour(const BlockLook *look)
{
    return look->bin ?: look->style.fill;
}

static const BlockLook *look_of(const MapBlock *block)
{
    return block_look(block->state);
}

/* Small objects stand in many lines, like text. Large ones would be torn into strips that way. */
static double lines_wanted(Rect rect, const AreaRecord *area, double length)
{
    gsize count = area->blocks.count;
    const MapBlock *blocks = area->blocks.items;
    double bytes = 0, squares = 0;
    for (gsize i = 0; i < count; i++) {
        double size = blocks[i].id ? (double)blocks[i].size : 0;
        bytes += size;
        squares += size * size;
    }
    /* The size of the object that the average byte lies in. */
    double typical = squares / MAX(bytes, 1);
    if (count <= FEW_BLOCKS && typical > 4 * USUAL_OBJECT && typical * FEW_BLOCKS >= length)
        return 1;
    /* It goes in coarse steps, so that the lines do not change with each new object. */
    double cell_bytes = USUAL_OBJECT;
    while (count && cell_bytes * 16 <= bytes / (double)count)
        cell_bytes *= 16;
    return sqrt(length / cell_bytes * rect.height / rect.width);
}

/* A multiple of the commonest sizes keeps most objects on one line, but leaves the last line short.
 * So of the lengths near the wanted one, this takes the one that fills that line best. */
static gint64 even_line(gint64 length, gint64 wanted)
{
    gint64 best = (wanted + USUAL_OBJECT - 1) / USUAL_OBJECT * USUAL_OBJECT;
    for (gint64 bytes = best, tries = 0; tries < 4; bytes += USUAL_OBJECT, tries++)
        if ((bytes - length % bytes) % bytes < (best - length % best) % best)
            best = bytes;
    return best;
}

static Panel lay_out(Rect rect, const AreaRecord *area)
{
    Panel panel = {.rect = rect_inset(rect, INSET, INSET),
                   .from = area->from,
                   .to = area->to,
                   .capacity = area->capacity,
                   .shows_ages = !area->cards && !text_is(area->name, "eden")};
    gint64 length = MAX(panel.to - panel.from, 8);
    double lines = panel.rect.width * USUAL_OBJECT >= NARROWEST_ALONE * (double)length
                       ? 1
                       : lines_wanted(panel.rect, area, (double)length);
    lines = fmax(fmin(round(lines), floor(panel.rect.height / THINNEST_LINE)), 1);
    panel.line_bytes = (gint64)ceil((double)length / lines / 8) * 8;
    if (lines >= 8 && !area->has_bins)
        panel.line_bytes = even_line(length, panel.line_bytes);
    panel.lines = (int)((length + panel.line_bytes - 1) / panel.line_bytes);
    return panel;
}

/* The part of a range that lies on its first line. */
static Rect panel_rect(const Panel *panel, gint64 address, gint64 size)
{
    gint64 offset = address - panel->from;
    gint64 line = offset / panel->line_bytes, column = offset % panel->line_bytes;
    double scale = panel->rect.width / (double)panel->line_bytes;
    double height = panel->rect.height / panel->lines;
    return (Rect){panel->rect.x + (double)column * scale, panel->rect.y + (double)line * height,
                  (double)MIN(size, panel->line_bytes - column) * scale, height};
}

Rect panel_block_rect(const Panel *panel, const AreaRecord *area, gint64 address)
{
    FOR_EACH_ITEM(block, area->blocks)
        if (address >= block->address && address < block->address + block->size)
            return panel_rect(panel, address, block->size);
    return panel_rect(panel, address, USUAL_OBJECT);
}

gint64 panel_address(const Panel *panel, Point point)
{
    double line = floor((point.y - panel->rect.y) / panel->rect.height * panel->lines);
    double column = (point.x - panel->rect.x) / panel->rect.width;
    return MIN(panel->from + (gint64)((line + column) * (double)panel->line_bytes), panel->to - 1);
}

/* A range covers at most three rectangles: the rest of a line, whole lines, the start of a line. */
static int split_range(const Panel *panel, gint64 from, gint64 to, Rect parts[3])
{
    int count = 0;
    from = MAX(from, panel->from);
    while (from < to) {
        gint64 column = (from - panel->from) % panel->line_bytes;
        gint64 lines = column ? 0 : (to - from) / panel->line_bytes;
        parts[count] = panel_rect(panel, from, to - from);
        parts[count++].height *= (double)MAX(lines, 1);
        from += lines ? lines * panel->line_bytes : MIN(to - from, panel->line_bytes - column);
    }
    return count;
}

static const char *block_tooltip(Scene *scene, const MapBlock *block, const char *title)
{
    /* Translators: what a block of memory is, its size, and its address. */
    const char *place =
        scene_format(scene, _("%s, %s at 0x%llx"), _(look_of(block)->title),
                     scene_size(scene, block->size), (unsigned long long)block->address);
    return title ? scene_format(scene, "%s\n%s", title, place) : place;
}

static Shape *add_block_part(Scene *scene, const char *id, Rect rect, Style style)
{
    double gap = MIN(1, MIN(rect.width, rect.height) / 9);
    rect = rect_inset(rect, gap, gap);
    rect.width = MAX(rect.width, 1);
    style.radius = 2.5 * gap;
    if (rect.width < 4 && style.fill)
        style.stroke = COLOUR_NONE;
    return scene_box(scene, id, rect, style);
}

static int split_block(const Panel *panel, const MapBlock *block, Rect parts[3])
{
    return split_range(panel, block->address, MIN(block->address + block->size, panel->to), parts);
}

static bool is_object(const MapBlock *block)
{
    return block->id && block->state != BLOCK_FORWARDED;
}

static void add_block(Scene *scene, Panel *panel, const MapBlock *block, const char *class,
                      const char *caption)
{
    const char *title =
        block->id ? scene_format(scene, "%s #%" G_GINT64_FORMAT, class, block->id) : NULL;
    const char *link = block->id ? object_link(scene, block->id) : NULL;
    const char *tooltip = block_tooltip(scene, block, title);
    Rect parts[3], largest = {0};
    for (int i = 0, count = split_block(panel, block, parts); i < count; i++) {
        /* An object keeps its shape's id when it moves, and so slides to its new address. */
        const char *id =
            scene_format(scene, "%s:%" G_GINT64_FORMAT "/%d", is_object(block) ? "block" : "gap",
                         is_object(block) ? block->id : block->address, i);
        Shape *shape = add_block_part(scene, id, parts[i], look_of(block)->style);
        shape->link = link;
        shape->tooltip = tooltip;
        if (parts[i].width * parts[i].height > largest.width * largest.height)
            largest = shape->rect;
    }
    if (is_object(block))
        panel->has_bare_ages |=
            add_block_label(scene, largest, panel, block, class, caption, look_of(block)->label);
}

static void add_selection(Scene *scene, const Panel *panel, const MapBlock *block)
{
    Rect parts[3];
    for (int i = 0, count = split_block(panel, block, parts); i < count; i++)
        scene_box(scene, scene_format(scene, "selection:%" G_GINT64_FORMAT "/%d", panel->from, i),
                  rect_inset(parts[i], -2.5, -2.5),
                  STYLE(.stroke = COLOUR_SELECTION, .line_width = 3, .radius = 5));
}

bool area_has_block(const AreaRecord *area, const BlockLook *look)
{
    FOR_EACH_ITEM(block, area->blocks)
        if (block->state == look->state)
            return true;
    return false;
}

static void add_blocks(Scene *scene, Panel *panel, const AreaRecord *area, GHashTable *captions,
                       gint64 selected)
{
    FOR_EACH_ITEM(block, area->blocks)
        panel->highest_id = MAX(panel->highest_id, block->id);
    FOR_EACH_ITEM(block, area->blocks) {
        const char *const *class = LIST_AT(area->classes, block->class);
        add_block(scene, panel, block, class ? class_title(*class) : "",
                  g_hash_table_lookup(captions, GSIZE_TO_POINTER(block->id)));
    }
    FOR_EACH_ITEM(block, area->blocks)
        if (is_object(block) && block->id == selected)
            add_selection(scene, panel, block);
}

static void add_bins(Scene *scene, const Panel *panel, BlockStateList bins)
{
    size_t count = bins.count;
    int columns = MAX((int)count / panel->lines, 1);
    Shape *grid = scene_cells(scene, NULL, panel->rect, columns, panel->lines);
    Colour colours[BLOCK_STATE_COUNT] = {0};
    for (const BlockLook *look = block_looks; look->name; look++)
        colours[look->state] = bin_colour(look);
    double length = (double)(panel->to - panel->from);
    for (int i = 0; i < columns * panel->lines; i++) {
        size_t bin =
            (size_t)((i + 0.5) / columns * (double)panel->line_bytes / length * (double)count);
        grid->cells[i] = bin < count ? colours[bins.items[bin]] : COLOUR_NONE;
    }
}

/* White bins on a white card would look like free memory, so they get an outline and a mesh,
 * as if they were many white blocks. */
static void outline_white_bins(Scene *scene, const Panel *panel, BlockStateList bins)
{
    const BlockLook *white = block_look(BLOCK_WHITE);
    gint64 length = panel->to - panel->from, count = (gint64)bins.count, first = count, last = -1;
    FOR_EACH_ITEM(bin, bins) {
        if (*bin == BLOCK_WHITE) {
            last = (gint64)bin_index;
            first = MIN(first, last);
        }
    }
    if (last < 0)
        return;
    Rect parts[3];
    int part_count = split_range(panel, panel->from + first * length / count,
                                 panel->from + (last + 1) * length / count, parts);
    for (const Rect *part = parts; part < parts + part_count; part++) {
        for (int x = MESH; x < part->width; x += MESH)
            scene_box(scene, NULL, (Rect){part->x + x, part->y, 1, part->height},
                      STYLE(.fill = COLOUR_FAINT));
        for (int y = MESH; y < part->height; y += MESH)
            scene_box(scene, NULL, (Rect){part->x, part->y + y, part->width, 1},
                      STYLE(.fill = COLOUR_FAINT));
        scene_box(scene, NULL, *part, STYLE(.stroke = white->style.stroke));
    }
}

/* Clicking goes to the part that is in use, or to all of it if that is most of it. */
static const char *zoom_link(Scene *scene, const AreaRecord *area)
{
    gint64 capacity = area->capacity, top = area->top;
    return scene_format(scene, LINK_ZOOM "%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, area->start,
                        MIN(MAX(2 * top, 2048), capacity));
}

Panel add_panel(Scene *scene, Rect rect, const View *view, const AreaRecord *area, Hue hue,
                GHashTable *captions)
{
    Panel panel = lay_out(rect, area);
    bool is_condemned = area->condemned;
    Shape *back =
        scene_box(scene, scene_format(scene, "panel:%" G_GINT64_FORMAT, area->start), rect,
                  STYLE(.fill = COLOUR_CARD, .stroke = is_condemned ? COLOUR_CHANGE : INK(hue),
                        .radius = 6, .line_width = is_condemned ? 2 : 1));
    back->link = view_get_int(view, SETTING_HEAP_LENGTH, 0) > 0 ? NULL : zoom_link(scene, area);

    /* The last line may be short, and then a full space would seem to have room left. */
    Rect beyond[3];
    gint64 top = area->start + area->top;
    if (top > panel.to - panel.line_bytes &&
        split_range(&panel, panel.to, panel.from + panel.lines * panel.line_bytes, beyond))
        scene_box(scene, NULL, beyond[0], STYLE(.fill = TINT(HUE_HEAP)));
    if (area->has_bins) {
        add_bins(scene, &panel, area->bins);
        outline_white_bins(scene, &panel, area->bins);
    }
    add_blocks(scene, &panel, area, captions, view_selected_object(view));
    return panel;
}
