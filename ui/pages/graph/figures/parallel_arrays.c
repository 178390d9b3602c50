/* An object's arrays of one length, side by side inside its card, so that each index is one column.
 * Narrow cells may take two bands. Otherwise they stand upright, and each index is one row. */
#include "ui/pages/graph/figure.h"

#include <math.h>

enum {
    LONGEST_PARALLEL_ARRAY = 20,
    WIDEST_BANDED_CELL = 70,
};

/* One that the user wants as bars or a tree needs a figure of its own. */
static bool may_be_parallel(const Graph *graph, const Member *field)
{
    const Node *array = field->target;
    if (!array || array->kind != NODE_ARRAY || array->figure || array->is_in_place ||
        array->referrers > 1 || array->length < 2 || array->length > LONGEST_PARALLEL_ARRAY ||
        array->member_count < array->length ||
        chosen_drawing(graph, array, DRAWING_CELLS) != DRAWING_CELLS)
        return false;
    FOR_EACH_MEMBER(element, array)
        if (element->target && !node_is_plain(element->target) && !node_is_tuple(element->target))
            return false;
    return true;
}

static int count_of_length(const Graph *graph, const Node *owner, gint64 length)
{
    int count = 0;
    FOR_EACH_MEMBER(field, owner)
        count += may_be_parallel(graph, field) && field->target->length == length;
    return count;
}

void find_parallel_arrays(Graph *graph, Node *owner)
{
    gint64 length = 0;
    FOR_EACH_MEMBER(field, owner)
        if (!length && may_be_parallel(graph, field) &&
            count_of_length(graph, owner, field->target->length) > 1)
            length = field->target->length;
    Figure *figure = length ? figure_new(graph, lay_out_card, owner) : NULL;
    FOR_EACH_MEMBER(field, owner)
        if (figure && may_be_parallel(graph, field) && field->target->length == length) {
            figure_claim(figure, field->target);
            field->showing = SHOWN_BY_FIGURE;
        }
}

static double widest_element(Graph *graph, const Node *array)
{
    double widest = 0;
    FOR_EACH_MEMBER(element, array)
        widest = fmax(widest, cell_content_width(graph, element));
    return cell_width(graph, array, widest);
}

static void add_name(Figure *figure, Member *field, Rect rect, Align align)
{
    figure_add(figure, (Item){ITEM_CAPTION, rect, .member = field, .text = field->name, .index = -1,
                              .align = align});
}

/* The elements from `first` to before `end`; without an array, their indices. `step` leads from one
 * cell to the next. */
static void add_run(Graph *graph, Figure *figure, Node *array, int first, int end, Rect cell,
                    Point step)
{
    Node *source = array ?: figure->nodes->pdata[0];
    double more = end - first - 1;
    if (array && first == 0)
        figure_add(figure,
                   (Item){ITEM_OUTLINE,
                          {cell.x, cell.y, cell.width + more * step.x, cell.height + more * step.y},
                          .node = array});
    for (Member *element = source->members + first; element < source->members + end; element++) {
        figure_add(figure, array
                               ? (Item){ITEM_CELL, cell, .member = element}
                               : (Item){ITEM_CAPTION, cell, .text = member_caption(graph, element),
                                        .index = element->index,
                                        .align = step.x > 0 ? ALIGN_CENTRE : ALIGN_RIGHT});
        cell = (Rect){cell.x + step.x, cell.y + step.y, cell.width, cell.height};
    }
}

/* `names` is the place of the first array's name, and `width` that of a cell. */
static void add_band(Graph *graph, Figure *figure, int first, int end, Rect names, double width)
{
    double left = rect_right(names) + ROW_CAPTION_GAP;
    Point step = {width, 0};
    add_run(graph, figure, NULL, first, end,
            (Rect){left, names.y - CAPTION_HEIGHT, width, CAPTION_HEIGHT}, step);
    FOR_EACH_NODE(array, figure->nodes) {
        add_name(figure, array->owned_by, names, ALIGN_LEFT);
        add_run(graph, figure, array, first, end, (Rect){left, names.y, width, names.height}, step);
        names.y += names.height + 3;
    }
}

static void add_as_columns(Graph *graph, Figure *figure, int length, Point at)
{
    double indices = TAG_HEIGHT + GAP, height = cell_height(graph), top = at.y + CAPTION_HEIGHT;
    add_run(graph, figure, NULL, 0, length, (Rect){at.x, top, indices, height}, (Point){0, height});
    at.x += indices + ROW_CAPTION_GAP;
    FOR_EACH_NODE(array, figure->nodes) {
        double width = fmax(widest_element(graph, array),
                            text_width(FONT_CODE_SMALL, array->owned_by->name) + 4);
        add_name(figure, array->owned_by, (Rect){at.x, at.y, width, CAPTION_HEIGHT}, ALIGN_CENTRE);
        add_run(graph, figure, array, 0, length, (Rect){at.x, top, width, height},
                (Point){0, height});
        at.x += width + 3;
    }
}

void add_parallel_arrays(Graph *graph, Figure *figure, Point at)
{
    double names = 0, width = 0;
    FOR_EACH_NODE(array, figure->nodes) {
        names = fmax(names, text_width(FONT_CODE_SMALL, array->owned_by->name) + 1);
        width = fmax(width, widest_element(graph, array));
    }
    int length = ((Node *)figure->nodes->pdata[0])->member_count;
    double room = figure->most_width + GRAPH_MARGIN - names - ROW_CAPTION_GAP - 2 * at.x;
    figure->is_wrapped = width * length > room;
    int per_band = figure->is_wrapped ? (length + 1) / 2 : length;
    if (width * per_band > room || (figure->is_wrapped && width > WIDEST_BANDED_CELL)) {
        add_as_columns(graph, figure, length, at);
        return;
    }
    for (int first = 0; first < length; first += per_band) {
        add_band(graph, figure, first, MIN(first + per_band, length),
                 (Rect){at.x, at.y + CAPTION_HEIGHT, names, cell_height(graph)}, width);
        at.y = figure->size.y + 4;
    }
}
