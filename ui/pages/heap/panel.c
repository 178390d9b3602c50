#include "ui/pages/heap/panel.h"

#include "engine/client/map-block.h"
#include "ui/pages/heap/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    USUAL_OBJECT = 24, /* bytes: it should look about square */
    THINNEST_LINE = 7,
    INSET = 3,
    NARROWEST_NUMBERED = 34,
};

const BlockLook block_looks[] = {
    {'l', "live", N_("reachable"), {.fill = INK(HUE_HEAP)}, COLOUR_CARD},
    {'s',
     "soft",
     N_("softly reachable"),
     {.fill = SOFT(HUE_HEAP), .stroke = INK(HUE_HEAP)},
     COLOUR_TEXT},
    {'w',
     "weak",
     N_("weakly reachable"),
     {.fill = SOFT(HUE_HEAP), .stroke = INK(HUE_HEAP), .dashed = true},
     COLOUR_TEXT},
    {'x', "garbage", N_("garbage"), {.fill = COLOUR_FAINT}, COLOUR_DIM},
    {'h', "hole", N_("hole"), {.fill = TINT(HUE_ALERT), .stroke = SOFT(HUE_ALERT)}, COLOUR_DIM},
    {'W',
     "white",
     N_("white: not reached"),
     {.fill = COLOUR_WHITE, .stroke = COLOUR_GREY},
     COLOUR_BLACK},
    {'G', "grey", N_("grey: to scan"), {.fill = COLOUR_GREY}, COLOUR_WHITE},
    {'B',
     "black",
     N_("black: scanned"),
     {.fill = COLOUR_BLACK, .stroke = COLOUR_GREY},
     COLOUR_WHITE},
    {'f', "husk", N_("forwarded"), {.stroke = COLOUR_TEXT, .dashed = true}, COLOUR_DIM},
    {0},
};

const BlockLook *block_look(const char *state)
{
    const BlockLook *look = block_looks;
    while (look->name && !g_str_equal(look->name, state))
        look++;
    return look;
}

static const BlockLook *look_of(const MapBlock *block)
{
    const BlockLook *look = block_looks;
    while (look->name && look->letter != block->state)
        look++;
    return look;
}

static Panel lay_out(Rect rect, GVariant *area)
{
    Panel panel = {rect_inset(rect, INSET, INSET),
                   record_int(area, "from", 0),
                   record_int(area, "to", 0),
                   record_int(area, "capacity", 0),
                   0,
                   0};
    gint64 length = MAX(panel.to - panel.from, 8);
    double lines = sqrt((double)length / USUAL_OBJECT * panel.rect.height / panel.rect.width);
    lines = CLAMP(round(lines), 1, MAX(floor(panel.rect.height / THINNEST_LINE), 1));
    /* A multiple of the commonest sizes keeps most objects on one line, but leaves the last line
     * short, which shows too much in a panel of a few lines. */
    gint64 unit = lines >= 8 ? 2 * USUAL_OBJECT : 8;
    panel.line_bytes = (gint64)ceil((double)length / lines / (double)unit) * unit;
    panel.lines = (int)((length + panel.line_bytes - 1) / panel.line_bytes);
    return panel;
}

Rect panel_rect(const Panel *panel, gint64 address, gint64 size)
{
    gint64 offset = address - panel->from;
    gint64 line = offset / panel->line_bytes, column = offset % panel->line_bytes;
    double scale = panel->rect.width / (double)panel->line_bytes;
    double height = panel->rect.height / panel->lines;
    return (Rect){panel->rect.x + (double)column * scale, panel->rect.y + (double)line * height,
                  (double)MIN(size, panel->line_bytes - column) * scale, height};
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

/* As much as fits: its name, its number, or its age. */
static void add_block_label(Scene *scene, Rect rect, const MapBlock *block, const char *title)
{
    if (rect.height < 11 || rect.width < 8 || (!block->age && rect.width < NARROWEST_NUMBERED))
        return;
    int age = (int)block->age;
    const char *choices[] = {age ? scene_format(scene, _("%s, age %d"), title, age) : title,
                             age ? scene_format(scene, _("%s, age %d"), strrchr(title, '#'), age)
                                 : title,
                             age ? scene_format(scene, "%d", age) : strrchr(title, '#')};
    for (size_t i = rect.width < 2 * NARROWEST_NUMBERED ? 2 : 0; i < G_N_ELEMENTS(choices); i++) {
        if (text_width(FONT_CODE_SMALL, choices[i]) + 1 <= rect.width) {
            scene_text(scene, NULL, rect,
                       STYLE(.fill = look_of(block)->label, .font = FONT_CODE_SMALL,
                             .align = ALIGN_CENTRE),
                       choices[i]);
            return;
        }
    }
}

static const char *block_tooltip(Scene *scene, const MapBlock *block, const char *title)
{
    /* Translators: what a block of memory is, its size, and its address. */
    const char *place =
        scene_format(scene, _("%s, %s at 0x%llx"), _(look_of(block)->title),
                     scene_size(scene, block->size), (unsigned long long)block->address);
    return title ? scene_format(scene, "%s\n%s", title, place) : place;
}

static Shape *add_block_part(Scene *scene, const char *id, Rect rect, Style style, bool selected)
{
    double gap = MIN(1, MIN(rect.width, rect.height) / 9);
    rect = rect_inset(rect, gap, gap);
    rect.width = MAX(rect.width, 1);
    style.radius = 2.5 * gap;
    if (rect.width < 4 && style.fill)
        style.stroke = COLOUR_NONE;
    if (selected)
        style = STYLE(.fill = style.fill, .stroke = COLOUR_SELECTION, .line_width = 3);
    return scene_box(scene, id, rect, style);
}

static void add_block(Scene *scene, const Panel *panel, const MapBlock *block, const char *class,
                      gint64 selected)
{
    bool is_object = block->id && block->state != 'f';
    const char *title =
        block->id ? scene_format(scene, "%s #%" G_GINT64_FORMAT, class, block->id) : NULL;
    const char *link = block->id ? object_link(scene, block->id) : NULL;
    const char *tooltip = block_tooltip(scene, block, title);
    Rect parts[3], largest = {0};
    int count =
        split_range(panel, block->address, MIN(block->address + block->size, panel->to), parts);
    for (int i = 0; i < count; i++) {
        /* An object keeps its shape's id when it moves, and so slides to its new address. */
        const char *id =
            scene_format(scene, "%s:%" G_GINT64_FORMAT "/%d", is_object ? "block" : "gap",
                         is_object ? block->id : block->address, i);
        Shape *shape = add_block_part(scene, id, parts[i], look_of(block)->style,
                                      is_object && block->id == selected);
        shape->link = link;
        shape->tooltip = tooltip;
        if (parts[i].width * parts[i].height > largest.width * largest.height)
            largest = shape->rect;
    }
    if (is_object)
        add_block_label(scene, largest, block, title);
}

/* They belong to `area`. */
static const MapBlock *blocks_of(GVariant *area, gsize *count)
{
    g_autoptr(GVariant) table = record_get(area, "blocks");
    *count = 0;
    return table ? g_variant_get_fixed_array(table, count, sizeof(MapBlock)) : NULL;
}

bool area_shows(GVariant *area, const BlockLook *look)
{
    gsize count;
    const MapBlock *blocks = blocks_of(area, &count);
    for (gsize i = 0; i < count; i++)
        if (blocks[i].state == look->letter)
            return true;
    return strchr(record_string(area, "bins", ""), look->letter);
}

static void add_blocks(Scene *scene, const Panel *panel, GVariant *area, gint64 selected)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_ITEM(class, area, "classes")
        g_ptr_array_add(
            names, (gpointer)scene_format(scene, "%s",
                                          simple_class_name(record_string(class, "name", ""))));
    gsize count;
    const MapBlock *blocks = blocks_of(area, &count);
    for (gsize i = 0; i < count; i++)
        add_block(scene, panel, &blocks[i], blocks[i].id ? names->pdata[blocks[i].class] : NULL,
                  selected);
}

static void add_bins(Scene *scene, const Panel *panel, const char *bins)
{
    size_t count = strlen(bins);
    int columns = MAX((int)count / panel->lines, 1);
    Shape *grid = scene_cells(scene, NULL, panel->rect, columns, panel->lines);
    Colour colours[128] = {0};
    for (const BlockLook *look = block_looks; look->name; look++)
        colours[(int)look->letter] = look->style.fill;
    colours['f'] = COLOUR_HIGHLIGHT;
    colours['h'] = SOFT(HUE_ALERT);
    colours['W'] = COLOUR_FAINT; /* pure white would look like free memory */
    double length = (double)(panel->to - panel->from);
    for (int i = 0; i < columns * panel->lines; i++) {
        size_t bin =
            (size_t)((i + 0.5) / columns * (double)panel->line_bytes / length * (double)count);
        grid->cells[i] = bin < count ? colours[bins[bin] & 127] : COLOUR_NONE;
    }
}

/* Clicking goes to the part that is in use, or to all of it if that is most of it. */
static const char *zoom_link(Scene *scene, GVariant *area)
{
    gint64 capacity = record_int(area, "capacity", 0), top = record_int(area, "top", 0);

    return scene_format(scene, "zoom:%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT,
                        record_int(area, "start", 0), MIN(MAX(2 * top, 2048), capacity));
}

Panel add_panel(Scene *scene, Rect rect, const View *view, GVariant *area, Hue hue)
{
    Panel panel = lay_out(rect, area);
    bool is_condemned = record_bool(area, "condemned");
    Shape *back = scene_box(
        scene, scene_format(scene, "panel:%" G_GINT64_FORMAT, record_int(area, "start", 0)), rect,
        STYLE(.fill = COLOUR_CARD, .stroke = is_condemned ? COLOUR_CHANGE : INK(hue), .radius = 6,
              .line_width = is_condemned ? 2 : 1));
    back->link = view_get_int(view, "heap.length", 0) > 0 ? NULL : zoom_link(scene, area);

    Rect beyond[3];
    if (split_range(&panel, panel.to, panel.from + panel.lines * panel.line_bytes, beyond))
        scene_box(scene, NULL, beyond[0], STYLE(.fill = TINT(HUE_HEAP)));
    if (record_has(area, "bins"))
        add_bins(scene, &panel, record_string(area, "bins", ""));
    add_blocks(scene, &panel, area, view_selected_object(view));
    return panel;
}
