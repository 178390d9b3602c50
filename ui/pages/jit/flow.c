/* The control-flow graph. Blocks stand in one column, in the compiler's order. Edges that go
 * forward pass on the right, and those that close a loop on the left. */
#include "ui/pages/jit/areas.h"
#include "ui/pages/jit/listing.h"

enum {
    BLOCK_WIDTH = 350,
    BLOCK_GAP = 18,
    LINE_HEIGHT = 18,
    MOST_NODES = 7,
    LANE_WIDTH = 11,
    LANES = 8,
};

static const char *block_id(Scene *scene, gint64 id)
{
    return scene_format(scene, "block:%d", (int)id);
}

static void add_node(Scene *scene, Rect row, const View *view, const char *id, const IrNode *node)
{
    if (is_from_lit_line(view, &node->origin))
        scene_box(scene, scene_format(scene, "%s/lit", id), rect_inset(row, 2 - CARD_PADDING, 0),
                  STYLE(.fill = SOFT(HUE_ENGINE)));
    link_to_line(scene, scene_text(scene, id, row, STYLE(.font = FONT_CODE), node->text), view,
                 &node->origin);
}

/* A long block shows its first nodes and its last. */
static Rect add_block(Scene *scene, Rect *column, const View *view, const IrBlock *block)
{
    gsize count = block->nodes.count;
    gint64 id = block->id;
    bool is_in_loop = block->loop_depth > 0;
    Rect rect =
        cut_top(column, CARD_HEADER + (double)MIN(count, MOST_NODES) * LINE_HEIGHT + 6, BLOCK_GAP);
    Rect rest = add_card(scene, rect,
                         (Card){block_id(scene, id), is_in_loop ? HUE_ENGINE : HUE_NEUTRAL,
                                scene_format(scene, "B%d", (int)id),
                                .note = is_in_loop ? _("in a loop") : NULL});
    FOR_EACH_ITEM(node, block->nodes) {
        bool is_cut = count > MOST_NODES && node_index >= MOST_NODES - 2 && node_index < count - 1;
        if (!is_cut)
            add_node(scene, cut_top(&rest, LINE_HEIGHT, 0), view,
                     scene_format(scene, "%s/%zu", block_id(scene, id), node_index), node);
        else if (node_index == MOST_NODES - 2)
            scene_text(scene, NULL, cut_top(&rest, LINE_HEIGHT, 0),
                       STYLE(.fill = COLOUR_DIM, .font = FONT_CODE),
                       scene_more(scene, (gint64)count - MOST_NODES + 1));
    }
    return rect;
}

/* `free_from` has, for each lane, the block from which it is free. Returns how far out to go. */
static double take_lane(gsize free_from[LANES], gsize first, gsize last)
{
    int lane = 0;
    while (lane < LANES - 1 && free_from[lane] > first)
        lane++;
    free_from[lane] = MAX(free_from[lane], last);
    return (lane + 2) * LANE_WIDTH;
}

static void add_edge(Scene *scene, const Rect *rects, gsize from, gsize to, gsize lanes[2][LANES])
{
    Rect source = rects[from], target = rects[to];
    const char *id = scene_format(scene, "edge:%d:%d", (int)from, (int)to);
    bool goes_back = to <= from;
    Style style = {.stroke = goes_back ? INK(HUE_ENGINE) : COLOUR_DIM, .line_width = 1.5};
    if (to == from + 1) {
        double x = rect_centre(source).x;
        scene_arrow(scene, id, (Point[]){{x, rect_bottom(source)}, {x, target.y}}, 2, style);
        return;
    }
    double side = goes_back ? source.x : rect_right(source);
    double lane =
        side + (goes_back ? -1 : 1) * take_lane(lanes[goes_back], MIN(from, to), MAX(from, to));
    double start = rect_bottom(source) - LINE_HEIGHT + 2, end = target.y + CARD_HEADER / 2.0;
    scene_arrow(scene, id, (Point[]){{side, start}, {lane, start}, {lane, end}, {side, end}}, 4,
                style);
}

void add_graph_tab(Scene *scene, Rect rest, View *view, const Explanation *explanation)
{
    const IrGraph *graph = OR_EMPTY(IrGraph, explanation->after);
    gsize count = graph->blocks.count, lanes[2][LANES] = {0};
    g_autofree Rect *rects = g_new0(Rect, count + 1);
    scene_begin_viewport(scene, "jit/flow", rest);
    Rect column = rect_inset(rest, (rest.width - BLOCK_WIDTH) / 2, 2);
    FOR_EACH_ITEM(block, graph->blocks)
        rects[block_index] = add_block(scene, &column, view, block);
    FOR_EACH_ITEM(block, graph->blocks)
        FOR_EACH_ITEM(successor, block->successors)
            if ((gsize)*successor < count)
                add_edge(scene, rects, block_index, *successor, lanes);
    if (graph->omitted)
        scene_text(scene, "jit/more-blocks", cut_top(&column, LINE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_more(scene, graph->omitted));
    view_end_viewport(view, scene, NULL);
}
