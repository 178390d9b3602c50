#include "ui/pages/heap/panel.h"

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
    {'w',
     "weak",
     N_("weakly reachable"),
     {.fill = SOFT(HUE_HEAP), .stroke = INK(HUE_HEAP)},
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

static const char *block_title(Scene *scene, GVariant *block)
{
    return scene_format(scene, "%s #%" G_GINT64_FORMAT,
                        simple_class_name(record_string(block, "class", "")),
                        record_int(block, "id", 0));
}

/* As much as fits: its name, its number, or its age. */
static void add_block_label(Scene *scene, Rect rect, GVariant *block, Colour colour)
{
    if (rect.height < 11 || rect.width < 8 || !record_has(block, "id"))
        return;
    int age = (int)record_int(block, "age", 0);
    const char *title = block_title(scene, block);
    const char *choices[] = {age ? scene_format(scene, _("%s, age %d"), title, age) : title,
                             age || rect.width < NARROWEST_NUMBERED ? NULL : strrchr(title, '#'),
                             age ? scene_format(scene, "%d", age) : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (choices[i] && text_width(FONT_CODE_SMALL, choices[i]) + 1 <= rect.width) {
            scene_text(scene, NULL, rect,
                       STYLE(.fill = colour, .font = FONT_CODE_SMALL, .align = ALIGN_CENTRE),
                       choices[i]);
            return;
        }
    }
}

static const char *block_tooltip(Scene *scene, GVariant *block, const BlockLook *look)
{
    /* Translators: what a block of memory is, its size, and its address. */
    const char *place = scene_format(scene, _("%s, %s at 0x%llx"), _(look->title),
                                     scene_size(scene, record_int(block, "size", 0)),
                                     (unsigned long long)record_int(block, "address", 0));
    return record_has(block, "id") ? scene_format(scene, "%s\n%s", block_title(scene, block), place)
                                   : place;
}

static void add_block(Scene *scene, const Panel *panel, const View *view, GVariant *block)
{
    gint64 address = record_int(block, "address", 0), id = record_int(block, "id", 0);
    const BlockLook *look = block_look(record_string(block, "state", ""));
    bool is_object = id && !record_is(block, "state", "husk");
    const char *link = id ? object_link(scene, id) : NULL;
    const char *tooltip = block_tooltip(scene, block, look);
    Rect parts[3];
    int count =
        split_range(panel, address, MIN(address + record_int(block, "size", 0), panel->to), parts);
    int largest = 0;
    for (int i = 0; i < count; i++) {
        double gap = MIN(1, MIN(parts[i].width, parts[i].height) / 9);
        parts[i] = rect_inset(parts[i], gap, gap);
        parts[i].width = MAX(parts[i].width, 1);
        Style style = look->style;
        style.radius = 2.5 * gap;
        if (parts[i].width < 4 && style.fill)
            style.stroke = COLOUR_NONE;
        if (is_object && id == view_selected_object(view))
            style = STYLE(.fill = style.fill, .stroke = COLOUR_SELECTION, .line_width = 3);
        /* An object keeps its shape's id when it moves, and so slides to its new address. */
        Shape *shape =
            scene_box(scene,
                      scene_format(scene, "%s:%" G_GINT64_FORMAT "/%d", is_object ? "block" : "gap",
                                   is_object ? id : address, i),
                      parts[i], style);
        shape->link = link;
        shape->tooltip = tooltip;
        if (parts[i].width * parts[i].height > parts[largest].width * parts[largest].height)
            largest = i;
    }
    if (count && !record_is(block, "state", "husk"))
        add_block_label(scene, parts[largest], block, look->label);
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
    FOR_EACH_ITEM(block, area, "blocks")
        add_block(scene, &panel, view, block);
    return panel;
}
