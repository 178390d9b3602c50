/* The numbered arrows of a request: up the tree on the left, and back down on the right. */
#include "ui/pages/loaders/tree.h"

/* A request going from one loader to another, or its outcome coming back. */
typedef struct {
    const LoaderNode *asker, *asked;
    int number;
    bool is_return, is_latest;
    const char *words;
    Colour colour;
    const HopRecord *hop;
} HopArrow;

typedef struct {
    Point points[5];
    int count;
    Rect label; /* with no width yet */
    bool label_on_left;
} ArrowPath;

/* To a parent. `side` is -1 for the left, where requests go up, and 1 for the right. */
static ArrowPath direct_path(Rect low, Rect high, double side)
{
    double x = rect_centre(low).x + side * CLAMP(MIN(low.width, high.width) / 2 - 130, 14, 80),
           top = rect_bottom(high);
    if (x > high.x + GAP && x < rect_right(high) - GAP)
        return (ArrowPath){
            {{x, low.y}, {x, top}}, 2, {x + 7 * side, top + 7, 0, low.y - top - 7}, side < 0};
    double end = CLAMP(rect_centre(low).x, high.x + 40, rect_right(high) - 40) + side * 14;
    double turn = top + ((side < 0) == (x > end) ? 17 : 12);
    return (ArrowPath){{{x, low.y}, {x, turn}, {end, turn}, {end, top}},
                       4,
                       {x + 7 * side, low.y - 18, 0, 18},
                       side < 0};
}

/* Past the loaders in between, and closely if they have neighbours. */
static ArrowPath detour_path(const LoaderNode *asker, const LoaderNode *asked, double side)
{
    Rect low = asker->rect, high = asked->rect;
    double edge = side > 0 ? rect_right(low) : low.x, start = edge - side * 24, y = low.y - 12;
    double out = edge + side * (asked->leaves > asker->leaves ? GAP / 2.0 : DETOUR - 6);
    ArrowPath path = {{{start, low.y}, {start, y}, {out, y}, {out, rect_bottom(high)}},
                      4,
                      {start - 7 * side, low.y - 22, 0, 20},
                      side > 0};
    if (out < high.x || out > rect_right(high)) {
        double middle = path.points[3].y = rect_centre(high).y;
        path.points[path.count++] = (Point){out < high.x ? high.x : rect_right(high), middle};
    }
    return path;
}

static void add_hop_arrow(const LoaderTree *tree, HopArrow arrow)
{
    Scene *scene = tree->scene;
    double side = arrow.is_return ? 1 : -1;
    ArrowPath path = arrow.asker->depth == arrow.asked->depth + 1
                         ? direct_path(arrow.asker->rect, arrow.asked->rect, side)
                         : detour_path(arrow.asker, arrow.asked, side);
    Point points[G_N_ELEMENTS(path.points)];
    for (int i = 0; i < path.count; i++)
        points[i] = path.points[arrow.is_return ? path.count - 1 - i : i];

    const char *id = scene_format(scene, "hop:%d:%d", (int)tree->request->id, arrow.number);
    const char *text = scene_format(scene, "%d · %s", arrow.number, arrow.words);
    Rect label = path.label;
    label.width = text_width(FONT_LABEL, text);
    label.x -= path.label_on_left ? label.width : 0;
    scene_arrow(scene, id, points, path.count,
                STYLE(.stroke = arrow.colour, .line_width = arrow.is_latest ? 3.2 : 1.8,
                      .dashed = arrow.hop->kind == EVENT_LOADER_MISS));
    scene_text(scene, NULL, label, STYLE(.fill = arrow.colour, .font = FONT_LABEL), text)->link =
        scene_format(scene, LINK_GO "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, arrow.hop->step,
                     arrow.hop->substep);
}

void add_hop_arrows(const LoaderTree *tree)
{
    g_autofree const LoaderNode **askers = g_new0(const LoaderNode *, tree->nodes->len);
    int number = 0;
    FOR_EACH_ITEM(hop, tree->request->hops) {
        int asked = tree_index(tree, hop->loader);
        int asker = tree_index(tree, hop->from);
        bool asks = hop->kind == EVENT_LOADER_ASK, misses = hop->kind == EVENT_LOADER_MISS;
        if (asked < 0 || asker < 0 || !(asks || misses || hop->kind == EVENT_LOADER_ANSWER))
            continue;
        if (asks)
            askers[asked] = asker == asked ? NULL : tree_node(tree, asker);
        if (!askers[asked])
            continue;
        const char *words = misses                          ? _("hands back")
                            : !asks                         ? _("answers")
                            : text_is(hop->cause, "module") ? _("straight to the module")
                            : text_is(hop->cause, "parent") ? _("delegates")
                                                            : _("asks");
        add_hop_arrow(tree,
                      (HopArrow){askers[asked], tree_node(tree, asked), ++number, !asks,
                                 tree->is_live && hop_index + 1 == tree->request->hops.count, words,
                                 INK(asks     ? HUE_THREAD
                                     : misses ? HUE_ALERT
                                              : HUE_HEAP),
                                 hop});
    }
}
