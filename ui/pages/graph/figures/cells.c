/* An array, a collection or a string, as cells that wrap; or as bars, or as a binary heap. */
#include "ui/layout/tree.h"
#include "ui/pages/graph/figure.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    ROW_GAP = 5,
    EVEN_CELL = 58, /* cells up to this wide are all made alike */
    BARS_HEIGHT = 130,
    LARGEST_HEAP = 255,
    WIDEST_STRING = 64, /* characters in a line */
    LONGEST_INDEXED_STRING = 200,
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
           (guint)(has_order && node->first == 0) << DRAWING_HEAP;
}

static const char *caption_of(Graph *graph, const Member *member)
{
    return member->owner->is_unordered ? NULL : member_caption(graph, member);
}

static double content_width(Graph *graph, const Member *member)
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

/* Rows of 5, 10, 20… cells make an index easy to find. */
static int round_row(int fitting, int count)
{
    return fitting >= count || fitting < 5 ? MAX(fitting, 1) : fitting / 5 * 5;
}

static void add_rows_of_cells(Graph *graph, Figure *figure, double room)
{
    Node *node = figure->head;
    int count = count_shown(node);
    double widest = 0;
    for (int i = 0; i < count; i++)
        widest = fmax(widest, content_width(graph, &node->members[i]));
    double even = cell_width(graph, node, widest);
    bool is_even = even <= EVEN_CELL || even * count <= room;
    if (is_even)
        room = even * round_row((int)(room / even), count);
    double caption = node->is_unordered ? 0 : CAPTION_HEIGHT, height = cell_height(graph);
    Point at = {0};
    for (int i = 0; i < count; i++) {
        Member *member = &node->members[i];
        double width = is_even ? even : cell_width(graph, NULL, content_width(graph, member));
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
    double low = 0, high = 0;
    FOR_EACH_MEMBER(member, node)
        if (isfinite(member->number)) {
            low = fmin(low, member->number);
            high = fmax(high, member->number);
        }
    double width = fmin(room / node->member_count, 26),
           unit = BARS_HEIGHT / (high > low ? high - low : 1);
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

/* Element i has the children 2i + 1 and 2i + 2; or 2i and 2i + 1 if the first is left empty. */
static void add_heap(Graph *graph, Figure *figure)
{
    Node *node = figure->head;
    int end = node->member_count;
    while (end > 1 && node->members[end - 1].is_null)
        end--;
    int first = end > 1 && node->members[0].is_null, count = MIN(end - first, LARGEST_HEAP);
    Member *members = &node->members[first];
    g_autofree TreeNode *tree = g_new(TreeNode, count);
    for (int i = 0; i < count; i++)
        tree[i] = (TreeNode){.parent = i ? (i - 1) / 2 : -1,
                             .side = -1,
                             .width = cell_width(graph, NULL, content_width(graph, &members[i]))};
    tree_layout(tree, count, graph->level.is_tight ? 4 : 10);
    double height = cell_height(graph), pitch = CAPTION_HEIGHT + height + 12;
    for (int i = 0; i < count; i++) {
        Rect rect = {round(tree[i].x - tree[i].width / 2), tree[i].depth * pitch, tree[i].width,
                     CAPTION_HEIGHT};
        if (i > 0)
            figure_add_edge(
                graph, figure, (Item){.edge = EDGE_PLAIN},
                (Point[]){{tree[tree[i].parent].x, rect.y - 12}, {tree[i].x, rect.y + 2}}, 2);
        figure_add(figure,
                   (Item){ITEM_CAPTION, rect, node, .text = member_caption(graph, &members[i]),
                          .index = members[i].index, .align = ALIGN_CENTRE});
        figure_add(figure, (Item){ITEM_CELL,
                                  {rect.x, rect_bottom(rect), rect.width, height},
                                  .member = &members[i],
                                  .is_flagged = true});
    }
    figure->can_shrink = true;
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
    if (drawing == DRAWING_BARS)
        add_bars(graph, figure, room);
    else if (drawing == DRAWING_HEAP)
        add_heap(graph, figure);
    else
        add_rows_of_cells(graph, figure, room);
    figure->description = node->class;
    figure_add_pager(graph, figure, node, node->member_count);
    figure_enclose(graph, figure);
}

static void add_characters(Graph *graph, Figure *figure, double room)
{
    Node *node = figure->head;
    node->members = graph_allocate(graph, strlen(node->characters), sizeof(Member));
    gint64 index = node->first;
    for (const char *next = node->characters; *next; next = g_utf8_next_char(next)) {
        g_autofree char *character = g_utf8_substring(next, 0, 1), *quoted = quoted_text(character);
        quoted[0] = quoted[strlen(quoted) - 1] = '\'';
        node->members[node->member_count++] =
            (Member){node, .index = index, .literal = scene_format(graph->scene, "%s", quoted)};
        index += g_utf8_get_char(next) > 0xffff ? 2 : 1;
    }
    add_rows_of_cells(graph, figure, room);
}

static void add_lines(Graph *graph, Figure *figure, double room)
{
    Node *node = figure->head;
    double width =
        fmin(room - 2 * ROW_CAPTION_GAP, WIDEST_STRING * text_width(FONT_CODE, "mmmmmmmm") / 8);
    g_autofree char *text = quoted_text(node->characters);
    gsize length = strlen(text);
    const char *whole =
        scene_format(graph->scene, "%s%.*s%s", node->first > 0 ? "…" : "\"", (int)length - 2,
                     text + 1, node->first + node->character_count < node->length ? "…" : "\"");
    width = fmin(width, text_width(FONT_CODE, whole) + 1);
    figure_add(figure, (Item){ITEM_TEXT,
                              {0, 2, width, text_height(FONT_CODE, whole, width)},
                              node,
                              .text = whole,
                              .is_flagged = true});
}

void lay_out_string(Graph *graph, Figure *figure)
{
    Node *node = figure->head;
    double room = figure->most_width - (graph->level.writes_in_place ? 0 : 2 * CARD_PADDING);
    if (node->is_indexed && node->length <= LONGEST_INDEXED_STRING)
        add_characters(graph, figure, room);
    else
        add_lines(graph, figure, room);
    figure->description = node->class;
    figure_add_pager(graph, figure, node, node->character_count);
    figure_enclose(graph, figure);
}
