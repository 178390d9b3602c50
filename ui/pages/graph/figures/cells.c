/* An array or a collection, as cells that wrap or as bars. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    ROW_GAP = 5,
    EVEN_CELL = 58, /* cells up to this wide are all made alike */
    BARS_HEIGHT = 130,
    SHORT_ARRAY = 16, /* one that should stand in a single row */

    MOST_SPARE_CELLS = 48, /* nulls at the end; the rest are left to the description */
};

static bool holds_numbers(const Node *node)
{
    FOR_EACH_MEMBER(member, node)
        if (!member->is_number)
            return false;
    return node->member_count > 1 && node->kind != NODE_MAP;
}

guint cells_drawings(const Node *node)
{
    bool has_order = node->kind != NODE_MAP && !node->is_unordered && node->member_count > 1;
    return 1U << DRAWING_CELLS | (guint)holds_numbers(node) << DRAWING_BARS |
           (guint)(has_order && node->first == 0) << DRAWING_HEAP |
           (guint)(has_order && holds_parents(node)) << DRAWING_FOREST;
}

static const char *caption_of(Graph *graph, const Member *member)
{
    return member->owner->is_unordered ? NULL : member_caption(graph, member);
}

double cell_content_width(Graph *graph, const Member *member)
{
    const char *caption = caption_of(graph, member);
    return fmax(text_width(FONT_CODE, member_cell_text(graph, member)),
                caption ? text_width(FONT_CODE_SMALL, caption) - 4 : 0);
}

static int count_shown(const Node *node)
{
    int used = node->member_count;
    while (used > 0 && node->members[used - 1].is_null)
        used--;
    return node->member_count - used > MOST_SPARE_CELLS ? used + 4 : node->member_count;
}

/* Rows of 4, 8, 10, 15… cells make an index easy to find. */
static int round_row(int fitting, int count)
{
    if (fitting >= count || fitting < 4)
        return MAX(fitting, 1);
    return fitting < 10 ? fitting / 2 * 2 : fitting / 5 * 5;
}

void add_rows_of_cells(Graph *graph, Figure *figure, double room)
{
    Node *node = figure->head;
    int count = count_shown(node);
    double widest = 0;
    for (int i = 0; i < count; i++)
        widest = fmax(widest, cell_content_width(graph, &node->members[i]));
    double even = cell_width(graph, node, widest);
    bool is_even = even <= EVEN_CELL || even * count <= room;
    if (is_even)
        room = even * round_row((int)(room / even), count);
    figure->is_wrapped = is_even && count <= SHORT_ARRAY && even * count > room + 0.5;
    double caption = node->is_unordered ? 0 : CAPTION_HEIGHT, height = cell_height(graph);
    Point at = {0};
    for (int i = 0; i < count; i++) {
        Member *member = &node->members[i];
        double width = is_even ? even : cell_width(graph, NULL, cell_content_width(graph, member));
        if (at.x > 0 && at.x + width > room + 0.5)
            at = (Point){0, at.y + caption + height + ROW_GAP};
        if (caption > 0)
            figure_add(figure, (Item){ITEM_CAPTION,
                                      {at.x, at.y, width, caption},
                                      node,
                                      member->key,
                                      caption_of(graph, member),
                                      .index = member->index,
                                      .align = ALIGN_CENTRE});
        figure_add(figure,
                   (Item){ITEM_CELL, {at.x, at.y + caption, width, height}, .member = member});
        at.x += width;
    }
    if (count < node->member_count) {
        const char *rest = scene_format(graph->scene, "∅ × %s",
                                        scene_count(graph->scene, node->member_count - count));
        double width = text_width(FONT_CODE_SMALL, rest) + 8;
        at = at.x + width > room ? (Point){0, at.y + height + ROW_GAP} : at;
        figure_add(figure, (Item){ITEM_CAPTION,
                                  {at.x, at.y + caption, width, height},
                                  .text = rest,
                                  .index = -1,
                                  .align = ALIGN_RIGHT});
    }
}

static void add_bars(Graph *graph, Figure *figure, double room)
{
    Node *node = figure->head;
    double low = INFINITY, high = -INFINITY;
    FOR_EACH_MEMBER(member, node)
        if (isfinite(member->number)) {
            low = fmin(low, member->number);
            high = fmax(high, member->number);
        }
    if (low < high)
        /* Translators: follows an array's type, and gives the range of its bars. */
        figure->legend = scene_format(graph->scene, _("; from %g to %g"), low, high);
    else if (low == high)
        /* Translators: the same, where the bars on show all have one value. */
        figure->legend = scene_format(graph->scene, _("; each is %g"), low);
    low = fmin(low, 0);
    high = low < 0 || high > 0 ? fmax(high, 0) : 1;
    double width = fmin(room / node->member_count, 26), unit = BARS_HEIGHT / (high - low);
    double last =
        text_width(FONT_CODE_SMALL, member_caption(graph, &node->members[node->member_count - 1]));
    int stride = 1;
    for (int step = 0; stride * width < last + 8; step++)
        stride *= step % 2 ? 2 : 5;
    FOR_EACH_MEMBER(member, node) {
        double value = isfinite(member->number) ? member->number : 0;
        double x = (double)(member - node->members) * width;
        bool is_named = member->index % stride == 0 && x + last <= width * node->member_count + 8;
        figure_add(figure,
                   (Item){ITEM_BAR,
                          {x, (high - fmax(value, 0)) * unit, width, fmax(fabs(value) * unit, 1)},
                          .member = member});
        figure_add(figure, (Item){ITEM_CAPTION,
                                  {x, BARS_HEIGHT + 2, is_named ? fmax(last, width) : width,
                                   CAPTION_HEIGHT},
                                  node,
                                  .text = is_named ? member_caption(graph, member) : "",
                                  .index = member->index});
    }
}

static bool has_arrows(const Node *node)
{
    FOR_EACH_MEMBER(member, node)
        if (member->showing == SHOWN_AS_ARROW)
            return true;
    return false;
}

/* Numbers that would fill more than the whole room as cells are bars, until the user says no. */
Drawing cells_drawing(Graph *graph, const Node *node)
{
    double area = node->member_count * 34.0 * (CAPTION_HEIGHT + 22 + ROW_GAP);
    bool is_too_many =
        holds_numbers(node) && area > graph->room.x * graph->room.y && node->member_count > 150;
    Drawing drawing = chosen_drawing(graph, node, is_too_many ? DRAWING_BARS : DRAWING_CELLS);
    return cells_drawings(node) >> drawing & 1 ? drawing : DRAWING_CELLS;
}

void lay_out_cells(Graph *graph, Figure *figure)
{
    Node *node = figure->head;
    double room = figure->most_width - (graph->level.writes_in_place ? 0 : 2 * CARD_PADDING);
    Drawing drawing = cells_drawing(graph, node);
    if (has_arrows(node) && drawing == DRAWING_CELLS) {
        lay_out_card(graph, figure); /* upright, so that the arrows leave without crossing */
        return;
    }
    figure->description = node->class;
    if (drawing == DRAWING_BARS)
        add_bars(graph, figure, room);
    else if (drawing == DRAWING_HEAP)
        add_heap(graph, figure);
    else if (drawing == DRAWING_FOREST)
        add_forest(graph, figure);
    else if (node->length == 0 && graph->level.writes_in_place)
        figure_add(figure, (Item){ITEM_CAPTION,
                                  {0, 0, text_width(FONT_CODE_SMALL, _("empty")) + 2 * GAP,
                                   cell_height(graph)},
                                  .text = _("empty"),
                                  .index = -1,
                                  .align = ALIGN_CENTRE});
    else
        add_rows_of_cells(graph, figure, room);
    figure_add_pager(graph, figure, node, node->member_count);
    figure_enclose(graph, figure);
}
