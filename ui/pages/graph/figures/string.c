/* A string, as lines of text; or as cells, while the running method indexes it. */
#include "ui/pages/graph/figure.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    WIDEST_STRING = 64, /* characters in a line */
    LONGEST_INDEXED_STRING = 200,
};

static void add_characters(Graph *graph, Figure *figure, double room)
{
    Node *node = figure->head;
    node->members = graph_allocate(graph, strlen(node->characters), sizeof(Member));
    node->member_count = 0;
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
                              .wraps = true});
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
