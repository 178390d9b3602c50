#include "ui/pages/methods/inspector.h"

#include "engine/classfile/outline.h"

#include <math.h>

#define OUTLINE "inspector.outline"
#define HEX "inspector.hex"

enum {
    INDENT = 13,
    BYTE_WIDTH = 21,
    OFFSET_WIDTH = 46,
    HEX_MARGINS = 26,
};

/* Kept from one picture to the next. */
typedef struct {
    GBytes *bytes;
    GArray *outline; /* or NULL, and then `problem` says why */
    char *problem;
    bool *is_open; /* by row */
    guint selected;
    /* For the picture being made. */
    GArray *shown; /* the rows that are not folded away */
    int bytes_per_line;
} Inspector;

static void inspector_clear(void *data)
{
    Inspector *inspector = data;
    g_clear_pointer(&inspector->bytes, g_bytes_unref);
    g_clear_pointer(&inspector->outline, g_array_unref);
    g_clear_pointer(&inspector->problem, g_free);
    g_clear_pointer(&inspector->is_open, g_free);
}

static Inspector *inspector_of(View *view)
{
    return view_memory(view, "inspector", sizeof(Inspector), inspector_clear);
}

static const OutlineRow *row_at(const Inspector *inspector, guint index)
{
    return &g_array_index(inspector->outline, OutlineRow, index);
}

static bool is_group(const Inspector *inspector, guint index)
{
    return index + 1 < inspector->outline->len &&
           row_at(inspector, index + 1)->depth > row_at(inspector, index)->depth;
}

static void load(Inspector *inspector, View *view, GBytes *bytes, const char *name)
{
    inspector_clear(inspector);
    inspector->bytes = g_bytes_ref(bytes);
    inspector->selected = 0;
    table_reset(view, OUTLINE);
    table_reset(view, HEX);
    g_autoptr(GError) error = NULL;
    g_autoptr(ClassFile) file = classfile_parse_to_show(g_bytes_get_data(bytes, NULL),
                                                        g_bytes_get_size(bytes), name, &error);
    if (!file) {
        inspector->problem = g_utf8_make_valid(error->message, -1);
        return;
    }
    /* At first each member is one row, and opening a method goes all the way to its code. */
    static const char *const open_at_first[] = {"fields", "methods", "Code", "code", NULL};
    inspector->outline = outline_new(file);
    inspector->is_open = g_new(bool, inspector->outline->len);
    for (guint i = 0; i < inspector->outline->len; i++) {
        const OutlineRow *row = row_at(inspector, i);
        inspector->is_open[i] = g_strv_contains(open_at_first, row->name) ||
                                (row->depth == 2 && g_str_equal(row->name, "attributes"));
    }
}

static void select_row(Inspector *inspector, guint index)
{
    inspector->selected = index;
    for (int depth = row_at(inspector, index)->depth; depth > 0; index--) {
        if (row_at(inspector, index - 1)->depth < depth) {
            inspector->is_open[index - 1] = true;
            depth--;
        }
    }
}

static void add_outline_row(Scene *scene, Rect line, gint64 position, const Table *table)
{
    const Inspector *inspector = table->data;
    guint index = g_array_index(inspector->shown, guint, position);
    const OutlineRow *row = row_at(inspector, index);
    scene_box(scene, NULL, line, (Style){0})->link = scene_format(scene, LINK_ROW "%u", index);
    line = rect_inset(line, 4, 0);
    cut_left(&line, row->depth * INDENT, 0);
    Style style = {.fill = COLOUR_DIM, .font = FONT_CODE};
    scene_text(scene, NULL, cut_left(&line, INDENT, 0), style,
               !is_group(inspector, index) ? ""
               : inspector->is_open[index] ? "▾"
                                           : "▸");
    if (row->constant) {
        Shape *jump = scene_text(scene, NULL, cut_right(&line, 16, 2),
                                 STYLE(.fill = INK(HUE_METHOD), .font = FONT_CODE), "→");
        jump->link = scene_format(scene, LINK_CONSTANT "%u", row->constant);
        jump->tooltip = scene_format(scene, _("Go to entry #%u"), row->constant);
    }
    style.fill = is_group(inspector, index) ? INK(HUE_METHOD) : COLOUR_TEXT;
    cut_left(&line, scene_text(scene, NULL, line, style, row->name)->rect.width, 10);
    g_autofree char *value =
        g_utf8_substring(row->value, 0, MIN(g_utf8_strlen(row->value, -1), 300));
    if (line.width > 20)
        scene_text(scene, NULL, line, STYLE(.fill = COLOUR_DIM, .font = FONT_CODE), value);
}

static void add_outline(Scene *scene, Rect rect, View *view, Inspector *inspector)
{
    g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(guint));
    gint64 current = -1;
    int deepest = 0;
    for (guint i = 0; i < inspector->outline->len; i++) {
        if (row_at(inspector, i)->depth > deepest)
            continue;
        deepest = row_at(inspector, i)->depth + inspector->is_open[i];
        current = i == inspector->selected ? (gint64)shown->len : current;
        g_array_append_val(shown, i);
    }
    inspector->shown = shown;
    add_table(scene, rect, view,
              (Table){OUTLINE, NULL, shown->len,
                      table_first(view, OUTLINE, rect, shown->len, current), current,
                      add_outline_row, inspector, NULL});
    inspector->shown = NULL;
}

static void add_hex_line(Scene *scene, Rect line, gint64 index, const Table *table)
{
    const Inspector *inspector = table->data;
    gsize size = 0, start = (gsize)index * inspector->bytes_per_line;
    const guint8 *bytes = g_bytes_get_data(inspector->bytes, &size);
    const OutlineRow *selected = inspector->outline ? row_at(inspector, inspector->selected) : NULL;
    scene_text(scene, NULL, cut_left(&line, OFFSET_WIDTH - 6, 6),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_RIGHT),
               scene_format(scene, "%04zx", start));
    for (gsize at = start; at < MIN(size, start + inspector->bytes_per_line); at++) {
        Rect cell = cut_left(&line, BYTE_WIDTH, 0);
        bool is_marked =
            selected && at >= selected->offset && at < selected->offset + selected->length;
        scene_box(scene, NULL, cell, STYLE(.fill = is_marked ? COLOUR_HIGHLIGHT : COLOUR_NONE))
            ->link = selected ? scene_format(scene, LINK_BYTE "%zu", at) : NULL;
        scene_text(scene, NULL, cell,
                   STYLE(.fill = is_marked ? COLOUR_TEXT : COLOUR_DIM, .font = FONT_CODE_SMALL,
                         .align = ALIGN_CENTRE),
                   scene_format(scene, "%02x", bytes[at]));
    }
}

void add_inspector(Scene *scene, Rect rect, View *view, GBytes *bytes, const char *name)
{
    Inspector *inspector = inspector_of(view);
    if (!inspector->bytes || !g_bytes_equal(inspector->bytes, bytes))
        load(inspector, view, bytes, name);
    int per_line = inspector->bytes_per_line = rect.width > 860 ? 16 : 8;
    Rect hex = cut_right(&rect, OFFSET_WIDTH + per_line * BYTE_WIDTH + HEX_MARGINS, 6);
    if (inspector->outline)
        add_outline(scene, rect, view, inspector);
    else
        scene_text(scene, "inspector/problem", rect, STYLE(.fill = INK(HUE_ALERT), .wrap = true),
                   scene_format(scene, _("This is no valid class file: %s"), inspector->problem));

    gint64 lines = ((gint64)g_bytes_get_size(bytes) + per_line - 1) / per_line;
    gint64 current =
        inspector->outline ? row_at(inspector, inspector->selected)->offset / per_line : 0;
    add_table(scene, hex, view,
              (Table){HEX, NULL, lines, table_first(view, HEX, hex, lines, current), -1,
                      add_hex_line, inspector, _("The file is empty")});
}

bool inspector_activate(View *view, const char *link)
{
    Inspector *inspector = inspector_of(view);
    const char *row = link_argument(link, LINK_ROW), *byte = link_argument(link, LINK_BYTE);
    const char *constant = link_argument(link, LINK_CONSTANT);
    if (!inspector->outline || !(row || byte || constant))
        return false;
    guint number = g_ascii_strtoull(strchr(link, ':') + 1, NULL, 10);
    guint index = byte  ? outline_row_at(inspector->outline, number)
                  : row ? number
                        : inspector->selected;
    for (guint i = 0; constant && i < inspector->outline->len; i++)
        if (row_at(inspector, i)->defines == number)
            index = i;
    if (index >= inspector->outline->len)
        return false;
    if (row)
        inspector->is_open[index] = !inspector->is_open[index];
    select_row(inspector, index);
    table_follow(view, OUTLINE);
    if (!byte)
        table_follow(view, HEX);
    else
        table_hold(view, HEX);
    view_changed(view);
    return true;
}
