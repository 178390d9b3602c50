#include "ui/pages/values.h"

#include "ui/view/trace_table.h"

#define VIEWPORT "values"

enum {
    LINE = 21,
    COLUMN_GAP = 14,
    WIDEST_COLUMN = 220,
    REMOVE_WIDTH = 16,
    LINE_COLUMN = MOST_TRACE_COLUMNS, /* these follow the subjects' */
    CALL_COLUMN,
    COLUMN_COUNT,
};

typedef struct {
    Scene *scene;
    const TraceTable *table;
    double widths[COLUMN_COUNT];
} Grid;

static const char *heading_of(const Grid *grid, int column)
{
    const GPtrArray *subjects = grid->table->subjects;
    return column == LINE_COLUMN         ? C_("column", "line")
           : column == CALL_COLUMN       ? C_("column", "call")
           : column < (int)subjects->len ? ((const TraceSubject *)subjects->pdata[column])->title
                                         : NULL;
}

static const char *cell_of(const Grid *grid, const TraceRow *row, int column)
{
    if (column == LINE_COLUMN)
        return row->line > 0 ? scene_format(grid->scene, "%d", (int)row->line) : NULL;
    return column == CALL_COLUMN ? row->call : row->cells[column];
}

/* By all the rows, so that scrolling moves no column; but only each column's longest is measured.
 */
static double measure_columns(Grid *grid, double room)
{
    const GArray *rows = grid->table->rows;
    double total = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (!heading_of(grid, column))
            continue;
        const char *longest = column == LINE_COLUMN ? "000" : "";
        for (guint i = 0; column != LINE_COLUMN && i < rows->len; i++) {
            const char *cell = cell_of(grid, &g_array_index(rows, TraceRow, i), column);
            if (cell && strlen(cell) > strlen(longest))
                longest = cell;
        }
        double heading = text_width(FONT_LABEL, heading_of(grid, column)) +
                         (column < LINE_COLUMN ? REMOVE_WIDTH : 0);
        double most =
            column == CALL_COLUMN ? MAX(room - total, heading + COLUMN_GAP) : WIDEST_COLUMN;
        grid->widths[column] = MIN(MAX(heading, text_width(FONT_CODE, longest)) + COLUMN_GAP, most);
        total += grid->widths[column];
    }
    return total;
}

/* Where the columns do not fit, the widest give way first. */
static void fit_columns(Grid *grid, double total, double room)
{
    for (double most = WIDEST_COLUMN; total > room && most > 2 * COLUMN_GAP; most -= 4) {
        for (int column = 0; column < COLUMN_COUNT; column++) {
            total -= MAX(grid->widths[column] - most, 0);
            grid->widths[column] = MIN(grid->widths[column], most);
        }
    }
}

static void add_headings(const Grid *grid, Rect line)
{
    Scene *scene = grid->scene;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const char *heading = heading_of(grid, column);
        if (!heading)
            continue;
        Rect cell = cut_left(&line, grid->widths[column], 0);
        cut_right(&cell, column < LINE_COLUMN ? REMOVE_WIDTH + 4 : 4, 0);
        Shape *title = scene_text(scene, scene_format(scene, "values/heading:%d", column), cell,
                                  STYLE(.fill = INK(HUE_THREAD), .font = FONT_LABEL), heading);
        title->tooltip = scene_format(scene, "%s", heading);
        if (column >= LINE_COLUMN)
            continue;
        Shape *remove =
            scene_text(scene, NULL, (Rect){rect_right(title->rect) + 4, cell.y, REMOVE_WIDTH, LINE},
                       STYLE(.fill = COLOUR_DIM), "×");
        remove->link = scene_format(scene, LINK_DROP_COLUMN "%d", column);
        remove->tooltip = scene_format(scene, _("Remove the column %s"), heading);
    }
}

static const char *row_id(const Grid *grid, int index)
{
    return scene_format(grid->scene, "values/row:%u:%d", grid->table->edition, index);
}

static void add_trace_row(const Grid *grid, Rect line, int index, int current)
{
    Scene *scene = grid->scene;
    const TraceRow *row = &g_array_index(grid->table->rows, TraceRow, index);
    Shape *back =
        scene_box(scene, row_id(grid, index), line,
                  STYLE(.fill = index == current ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4));
    back->link = scene_format(scene, LINK_GO "%" G_GINT64_FORMAT, row->step);
    g_autoptr(GString) tooltip = g_string_new(row->call);
    cut_left(&line, 4, 0);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        Rect cell = cut_left(&line, grid->widths[column], 0);
        const char *text = cell_of(grid, row, column);
        if (!text || !*text)
            continue;
        cut_right(&cell, 4, 0);
        scene_text(
            scene, NULL, cell,
            STYLE(.fill = column < LINE_COLUMN && index <= current ? COLOUR_TEXT : COLOUR_DIM,
                  .font = FONT_CODE),
            text);
        if (column < LINE_COLUMN)
            g_string_append_printf(tooltip, "\n%s: %s", heading_of(grid, column), text);
    }
    back->tooltip = scene_format(scene, "%s", tooltip->str);
}

/* Only the rows in view are made. */
static void add_trace_rows(const Grid *grid, Rect rect, View *view)
{
    Scene *scene = grid->scene;
    int count = (int)grid->table->rows->len, screenful = (int)(rect.height / LINE) + 2;
    int current = trace_table_row_at(grid->table, view_moment(view).step);
    int first = MIN((int)(view_scroll(view, VIEWPORT).y / LINE), count);
    scene_begin_viewport(scene, VIEWPORT, rect);
    scene_box(scene, "values/all", (Rect){rect.x, rect.y, 1, count * LINE}, (Style){0});
    for (int i = 0; i < count; i++)
        if (abs(i - first) <= screenful || abs(i - current) <= screenful)
            add_trace_row(grid, (Rect){rect.x, rect.y + i * LINE, rect.width, LINE}, i, current);
    Viewport *viewport = view_end_viewport(view, scene, row_id(grid, MAX(current, 0)));
    if (count > screenful)
        viewport->built_for = viewport_visible_rect(viewport);
}

static void build(Scene *scene, Rect rest, View *view)
{
    Grid grid = {scene, .table = view_trace_table(view)};
    rest = rect_inset(rest, -4, -6);
    if (grid.table->subjects->len == 0) {
        scene_text(scene, "values/empty", rect_inset(rest, 6, 6),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .wrap = true),
                   _("Select a variable, a field or an element on the Objects page, and choose "
                     "“Every value”."));
        return;
    }
    cut_right(&rest, 2 * SCROLL_THUMB, 0);
    fit_columns(&grid, measure_columns(&grid, rest.width - 4), rest.width - 4);
    Rect headings = cut_top(&rest, LINE, 0);
    cut_left(&headings, 4, 0);
    add_headings(&grid, headings);
    add_trace_rows(&grid, rest, view);
}

static bool activate(View *view, const char *link)
{
    const char *column = link_argument(link, LINK_DROP_COLUMN);
    if (!column)
        return false;
    trace_table_remove(view_trace_table(view), (guint)g_ascii_strtoull(column, NULL, 10));
    view_changed(view);
    return true;
}

const Page values_page = {
    .name = "values",
    .title = N_("Values"),
    .build = build,
    .activate = activate,
};
