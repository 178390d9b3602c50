/* A collection of records as a table: a row for each object, and a column for each field.
 * Columns that do not fit go on in a second band, under the first. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    MOST_COLUMNS = 24,
    WIDEST_COLUMN = 260,
    NARROWEST_COLUMN = 76, /* that is cut to make the table fit */
    MOST_NULL_ROWS = 2,    /* consecutive ones; more become a single row */
};

typedef struct {
    const char *field; /* interned */
    double x, width;
    int band;
    bool has_words;
} Column;

typedef struct {
    Column columns[MOST_COLUMNS];
    int count, bands;
    double key_width, class_width; /* the second is 0 if all rows are of one class */
    double row_height, padding, width;
} Table;

static Column *column_of(Table *table, const char *field)
{
    for (int i = 0; i < table->count; i++)
        if (table->columns[i].field == field)
            return &table->columns[i];
    if (table->count == MOST_COLUMNS)
        return NULL;
    table->columns[table->count] = (Column){field, .width = text_width(FONT_LABEL, field)};
    return &table->columns[table->count++];
}

/* An arrow leaves to the right, so only the last column can have any. */
static void move_arrows_last(Table *table, const Figure *figure)
{
    const char *field = NULL;
    FOR_EACH_NODE(row, figure->nodes)
        FOR_EACH_MEMBER(member, row) {
            const Column *column = column_of(table, member->name);
            if (member->showing != SHOWN_AS_ARROW)
                continue;
            field = field ?: column ? member->name : NULL;
            if (member->name != field)
                member->showing = SHOWN_AS_NAME;
        }
    if (!field)
        return;
    Column *column = column_of(table, field), moved = *column;
    memmove(column, column + 1, (table->columns + table->count - column - 1) * sizeof(Column));
    table->columns[table->count - 1] = moved;
}

/* The widest columns of words give way first. A number that is cut would be another number.
 * False if that is not enough. */
static bool narrow_columns(Table *table, double room)
{
    for (int limit = WIDEST_COLUMN; limit >= NARROWEST_COLUMN - 8; limit -= 8) {
        double width = 0;
        for (const Column *column = table->columns; column < table->columns + table->count;
             column++)
            width += column->width + 2 * table->padding;
        if (width <= room)
            return true;
        for (Column *column = table->columns; column < table->columns + table->count; column++)
            if (column->has_words)
                column->width =
                    fmin(column->width, fmax(limit, text_width(FONT_LABEL, column->field)));
    }
    return false;
}

static void place_columns(Table *table, double room)
{
    double x = table->width = table->class_width;
    table->bands = 1;
    for (Column *column = table->columns; column < table->columns + table->count; column++) {
        column->width += 2 * table->padding;
        if (x + column->width > room && column > table->columns) {
            x = 0;
            table->bands++;
        }
        column->band = table->bands - 1;
        column->x = x;
        x += column->width;
        table->width = fmax(table->width, x);
    }
}

static void measure(Graph *graph, Figure *figure, Table *table)
{
    *table = (Table){.key_width = row_caption_width(graph, figure),
                     .row_height = graph->level.is_tight ? 21 : 25,
                     .padding = graph->level.is_tight ? 6 : 10};
    move_arrows_last(table, figure);
    const Node *first = figure->nodes->pdata[0];
    bool is_mixed = false;
    FOR_EACH_NODE(row, figure->nodes) {
        is_mixed |= !g_str_equal(row->class, first->class);
        table->class_width = fmax(table->class_width, text_width(FONT_LABEL, row->class));
        FOR_EACH_MEMBER(member, row) {
            Column *column = column_of(table, member->name);
            if (!column)
                continue;
            column->width = CLAMP(member->showing == SHOWN_AS_ARROW
                                      ? REFERENCE_WIDTH
                                      : text_width(FONT_CODE, member_column_text(graph, member)),
                                  column->width, WIDEST_COLUMN);
            column->has_words |= !member->is_number;
        }
    }
    table->class_width =
        is_mixed || table->count == 0 ? table->class_width + 2 * table->padding : 0;
    double room = graph->room.x - table->key_width - ROW_CAPTION_GAP;
    Table whole = *table;
    if (graph->level.is_last && !narrow_columns(table, room - table->class_width))
        *table = whole;
    place_columns(table, graph->level.is_last ? room : INFINITY);
}

static Rect cell_in(const Table *table, const Column *column, Rect line)
{
    return (Rect){line.x + column->x + table->padding, line.y, column->width - 2 * table->padding,
                  line.height};
}

static void add_record(Table *table, Figure *figure, Node *row, Rect line, int band)
{
    figure_add(figure, (Item){band ? ITEM_RULE : ITEM_TABLE_ROW, line, .node = row, .index = band});
    if (table->class_width > 0 && band == 0)
        figure_add(figure,
                   (Item){ITEM_COLUMN, cell_in(table, &(Column){.width = table->class_width}, line),
                          .text = row->class});
    FOR_EACH_MEMBER(member, row) {
        const Column *column = column_of(table, member->name);
        if (column && column->band == band)
            figure_add(figure,
                       (Item){ITEM_TABLE_CELL, cell_in(table, column, line), .member = member,
                              .align = column->has_words ? ALIGN_LEFT : ALIGN_RIGHT});
    }
}

static int count_nulls(const Node *head, int from)
{
    int count = 0;
    while (from + count < head->member_count && head->members[from + count].is_null)
        count++;
    return count;
}

/* From the line of the columns' names. Returns the last line. */
static Rect add_band(Graph *graph, Figure *figure, Table *table, Rect line, int band)
{
    Node *head = figure->head;
    if (band > 0)
        figure_add(figure, (Item){ITEM_RULE, line, head, .index = band, .is_heavy = true});
    for (const Column *column = table->columns; column < table->columns + table->count; column++)
        if (column->band == band)
            figure_add(figure,
                       (Item){ITEM_COLUMN, cell_in(table, column, line), .text = column->field,
                              .align = column->has_words ? ALIGN_LEFT : ALIGN_RIGHT});
    for (int i = 0; i < head->member_count; i++) {
        Member *member = &head->members[i];
        bool is_record = member->showing == SHOWN_BY_FIGURE;
        if (band > 0 && !is_record)
            continue;
        line.y += table->row_height;
        figure_add(figure, (Item){ITEM_CAPTION,
                                  {0, line.y, table->key_width, line.height},
                                  band ? NULL : head,
                                  is_record ? member : NULL,
                                  head->is_unordered ? "" : member_caption(graph, member),
                                  .index = band ? -1 : member->index,
                                  .align = ALIGN_RIGHT});
        int nulls = count_nulls(head, i);
        Rect inside = rect_inset(line, table->padding, 0);
        if (is_record) {
            add_record(table, figure, member->target, line, band);
        } else if (nulls > MOST_NULL_ROWS) {
            figure_add(figure, (Item){ITEM_CAPTION, inside, .index = -1,
                                      .text = scene_format(graph->scene, "null × %s",
                                                           scene_count(graph->scene, nulls))});
            i += nulls - 1;
        } else {
            figure_add(figure, (Item){ITEM_TABLE_CELL, inside, .member = member});
        }
    }
    return line;
}

void lay_out_table(Graph *graph, Figure *figure)
{
    Node *head = figure->head;
    Table table;
    measure(graph, figure, &table);
    Rect line = {table.key_width + ROW_CAPTION_GAP, 0, fmax(table.width, 90), table.row_height};
    figure_add(figure, (Item){ITEM_TABLE, line, .node = head});
    for (int band = 0; band < table.bands; band++)
        line.y = rect_bottom(add_band(graph, figure, &table, line, band)) + 2;
    figure->size.y = head->rect.height = g_array_index(figure->items, Item, 0).rect.height = line.y;
    const Node *first = figure->nodes->pdata[0];
    /* Translators: a collection and the class of what it holds, as in "ArrayList (4) of Pupil". */
    figure->description =
        head->kind == NODE_ARRAY
            ? head->class
            : scene_format(graph->scene, C_("a collection of a class", "%s of %s"), head->class,
                           table.class_width > 0 ? first->family_name : first->class);
    figure_add_pager(graph, figure, head, head->member_count);
}
