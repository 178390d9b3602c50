/* An object's arrays of one length, side by side inside its card, so that each index is one column.
 * Where that is too wide they stand upright, and each index is one row. */
#include "ui/pages/graph/figure.h"

#include <math.h>

enum {
    LONGEST_PARALLEL_ARRAY = 20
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

/* `step` leads from one cell to the next. Without an array, it adds the indices. */
static void add_run(Graph *graph, Figure *figure, Node *array, Rect cell, Point step)
{
    Node *source = array ?: figure->nodes->pdata[0];
    double more = source->member_count - 1;
    if (array)
        figure_add(figure,
                   (Item){ITEM_OUTLINE,
                          {cell.x, cell.y, cell.width + more * step.x, cell.height + more * step.y},
                          .node = array});
    FOR_EACH_MEMBER(element, source) {
        figure_add(figure, array
                               ? (Item){ITEM_CELL, cell, .member = element}
                               : (Item){ITEM_CAPTION, cell, .text = member_caption(graph, element),
                                        .index = element->index,
                                        .align = step.x > 0 ? ALIGN_CENTRE : ALIGN_RIGHT});
        cell = (Rect){cell.x + step.x, cell.y + step.y, cell.width, cell.height};
    }
}

static void add_as_rows(Graph *graph, Figure *figure, Point at, double names, double width)
{
    double left = at.x + names + ROW_CAPTION_GAP, height = cell_height(graph);
    add_run(graph, figure, NULL, (Rect){left, at.y, width, CAPTION_HEIGHT}, (Point){width, 0});
    at.y += CAPTION_HEIGHT;
    FOR_EACH_NODE(array, figure->nodes) {
        add_name(figure, array->owned_by, (Rect){at.x, at.y, names, height}, ALIGN_LEFT);
        add_run(graph, figure, array, (Rect){left, at.y, width, height}, (Point){width, 0});
        at.y += height + 3;
    }
}

static void add_as_columns(Graph *graph, Figure *figure, Point at)
{
    double indices = TAG_HEIGHT + GAP, height = cell_height(graph), top = at.y + CAPTION_HEIGHT;
    add_run(graph, figure, NULL, (Rect){at.x, top, indices, height}, (Point){0, height});
    at.x += indices + ROW_CAPTION_GAP;
    FOR_EACH_NODE(array, figure->nodes) {
        double width = fmax(widest_element(graph, array),
                            text_width(FONT_CODE_SMALL, array->owned_by->name) + 4);
        add_name(figure, array->owned_by, (Rect){at.x, at.y, width, CAPTION_HEIGHT}, ALIGN_CENTRE);
        add_run(graph, figure, array, (Rect){at.x, top, width, height}, (Point){0, height});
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
    const Node *first = figure->nodes->pdata[0];
    if (names + ROW_CAPTION_GAP + width * first->member_count + 2 * at.x <= figure->most_width) {
        add_as_rows(graph, figure, at, names, width);
    } else {
        figure->is_wrapped = true;
        add_as_columns(graph, figure, at);
    }
}
