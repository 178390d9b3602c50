#include "ui/pages/methods/table.h"

#include "engine/protocol/rows.h"

#include <math.h>

enum {
    MARGIN = 4,
    BAR_WIDTH = 14,
    CELL_GAP = 10,
    SHORTEST_THUMB = 20,
    ROWS_PER_NOTCH = 3,
    USUAL_ROWS = 16, /* until the table has been drawn */
};

static gint64 get(const View *view, const char *key, const char *name, gint64 fallback)
{
    g_autofree char *setting = g_strconcat(key, ".", name, NULL);
    return view_get_int(view, setting, fallback);
}

static void set(View *view, const char *key, const char *name, gint64 value)
{
    g_autofree char *setting = g_strconcat(key, ".", name, NULL);
    view_set_int(view, setting, value);
}

/* A number that changes when the machine moves or the user selects something else. */
static gint64 occasion(const View *view)
{
    guint64 moment = (guint64)view_moment(view).step * 4099 + (guint64)view_moment(view).substep;
    return (gint64)((moment * 31 + g_str_hash(view->selection ? view->selection : "")) >> 1);
}

static bool follows(const View *view, const char *key)
{
    return get(view, key, "scrolled", -1) != occasion(view);
}

RowWindow table_window(const View *view, const char *key)
{
    return (RowWindow){.first = get(view, key, "first", 0),
                       .visible = get(view, key, "visible", USUAL_ROWS),
                       .follow = follows(view, key)};
}

static gint64 rows_that_fit(Rect rect)
{
    return CLAMP((gint64)((rect.height - 2 * MARGIN) / ROW_HEIGHT), 1, MOST_ROWS_SENT);
}

gint64 table_first(View *view, const char *key, Rect rect, gint64 total, gint64 current)
{
    set(view, key, "visible", rows_that_fit(rect));
    RowWindow window = table_window(view, key);
    return rows_first(&window, total, current);
}

void table_follow(View *view, const char *key)
{
    set(view, key, "scrolled", -1);
}

void table_reset(View *view, const char *key)
{
    set(view, key, "first", 0);
    table_follow(view, key);
}

void table_hold(View *view, const char *key)
{
    set(view, key, "scrolled", occasion(view));
}

static void scroll_to(View *view, const char *key, gint64 first)
{
    gint64 last = MAX(get(view, key, "total", 0) - get(view, key, "visible", 0), 0);
    set(view, key, "first", CLAMP(first, 0, last));
    table_hold(view, key);
    view_changed(view);
}

void add_cells(Scene *scene, Rect line, const Column *columns, Cells cells)
{
    Shape *back = scene_box(
        scene, NULL, rect_inset(line, 0, 0.5),
        STYLE(.fill = cells.changed ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4,
              .stroke = cells.selected ? COLOUR_SELECTION : COLOUR_NONE, .line_width = 1.5));
    back->link = cells.link ? scene_format(scene, "%s", cells.link) : NULL;
    back->tooltip = cells.tooltip ? scene_format(scene, "%s", cells.tooltip) : NULL;
    line = rect_inset(line, 6, 0);
    double flexible = line.width + CELL_GAP;
    for (const Column *column = columns; column->width > 0; column++)
        flexible -= CELL_GAP + (column->width > 1 ? column->width : 0);
    for (const Column *column = columns; column->width > 0; column++) {
        Rect cell = cut_left(
            &line, column->width > 1 ? column->width : floor(column->width * flexible), CELL_GAP);
        Colour colour = cells.faint || column->dim ? COLOUR_DIM : COLOUR_TEXT;
        if (cells.text[column - columns])
            scene_text(scene, NULL, cell,
                       STYLE(.fill = column[1].width == 0 && cells.colour ? cells.colour : colour,
                             .font = column->font, .align = column->align),
                       cells.text[column - columns]);
    }
}

static void add_heading(Scene *scene, Rect line, const Column *columns)
{
    Column plain[MAX_COLUMNS + 1] = {0};
    Cells titles = {.faint = true};
    for (int i = 0; columns[i].width > 0; i++) {
        plain[i] = (Column){NULL, columns[i].width, FONT_LABEL, columns[i].align, true};
        titles.text[i] = columns[i].title ? _(columns[i].title) : NULL;
    }
    add_cells(scene, line, plain, titles);
    scene_box(scene, NULL, (Rect){line.x, rect_bottom(line) - 1, line.width, 1},
              STYLE(.fill = COLOUR_FAINT));
}

/* Its two ends are links, so that the keyboard can scroll too. */
static void add_scroll_bar(Scene *scene, Rect bar, const Table *table, gint64 visible)
{
    Style arrow = {.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_CENTRE};
    for (int down = 0; down < 2; down++) {
        Rect end = (down ? cut_bottom : cut_top)(&bar, BAR_WIDTH, 2);
        const char *id = scene_format(scene, LINK_SCROLL "%s:%s", down ? "down" : "up", table->key);
        scene_box(scene, id, end, (Style){0})->link = id;
        scene_text(scene, NULL, end, arrow, down ? "▼" : "▲");
    }
    scene_box(scene, scene_format(scene, "track:%s", table->key), bar, (Style){0});
    double length = MAX(bar.height * (double)visible / (double)table->total, SHORTEST_THUMB);
    double share = MIN((double)table->first / (double)(table->total - visible), 1);
    scene_box(scene, NULL,
              (Rect){bar.x + 4, bar.y + (bar.height - length) * share, bar.width - 8, length},
              STYLE(.fill = COLOUR_DIM, .radius = 3, .fade = 0.45));
}

void add_table(Scene *scene, Rect rect, View *view, Table table)
{
    if (table.total == 0) {
        add_placeholder(scene, scene_format(scene, "%s/empty", table.key), rect, table.when_empty);
        return;
    }
    scene_box(scene, scene_format(scene, "table:%s", table.key), rect,
              STYLE(.fill = COLOUR_CARD, .radius = 7));
    bool has_heading = table.columns && table.columns[0].title;
    gint64 visible = rows_that_fit(rect) - has_heading;
    set(view, table.key, "visible", visible);
    set(view, table.key, "total", table.total);
    if (follows(view, table.key))
        set(view, table.key, "first", table.first);

    Rect rest = rect_inset(rect, MARGIN, MARGIN);
    Rect bar = cut_right(&rest, BAR_WIDTH - MARGIN, 0);
    if (has_heading)
        add_heading(scene, cut_top(&rest, ROW_HEIGHT, 0), table.columns);
    for (gint64 i = table.first; i < MIN(table.total, table.first + visible); i++) {
        Rect line = cut_top(&rest, ROW_HEIGHT, 0);
        /* Named by position, so that scrolling changes the words and nothing slides. */
        scene_box(scene, scene_format(scene, "%s#%d", table.key, (int)(i - table.first)),
                  rect_inset(line, 0, 0.5),
                  STYLE(.fill = i == table.current ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4));
        table.add_row(scene, line, i, &table);
    }
    bar.width = BAR_WIDTH;
    scene->hidden.y = MAX(scene->hidden.y, (double)(table.total - visible) * ROW_HEIGHT);
    if (table.total > visible)
        add_scroll_bar(scene, bar, &table, visible);
}

bool table_activate(View *view, const char *link)
{
    const char *up = link_argument(link, LINK_SCROLL "up:"),
               *down = link_argument(link, LINK_SCROLL "down:");
    const char *key = up ? up : down;
    if (key)
        scroll_to(view, key,
                  get(view, key, "first", 0) +
                      (up ? -1 : 1) * MAX(get(view, key, "visible", 0) - 1, 1));
    return key;
}

static const Shape *shape_at(const Scene *scene, Point point, const char *prefix)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        const char *key = link_argument(shape->id, prefix);
        if (key && !strchr(key, '+') && rect_contains(shape->rect, point))
            return shape;
    }
    return NULL;
}

bool table_wheel(View *view, const Scene *scene, Point point, double amount)
{
    const Shape *table = shape_at(scene, point, "table:");
    if (!table)
        return false;
    g_autofree char *key = g_strdup(link_argument(table->id, "table:"));
    double rows = copysign(ceil(fabs(amount) * ROWS_PER_NOTCH), amount);
    scroll_to(view, key, get(view, key, "first", 0) + (gint64)rows);
    return true;
}

bool table_drag(View *view, const Scene *scene, Point start, Point point)
{
    const Shape *track = shape_at(scene, start, "track:");
    if (!track)
        return false;
    g_autofree char *key = g_strdup(link_argument(track->id, "track:"));
    double share = (point.y - track->rect.y) / track->rect.height;
    scroll_to(view, key,
              (gint64)(share * (double)get(view, key, "total", 0)) -
                  get(view, key, "visible", 0) / 2);
    return true;
}
