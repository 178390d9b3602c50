/* The numbered arrows of a request: up the tree on the left, and back down on the right. */
#include "ui/pages/loaders/tree.h"

/* A request going from one loader to another, or its outcome coming back. */
typedef struct {
    const Node *asker, *asked;
    int number;
    bool is_return, is_latest;
    const char *words;
    Colour colour;
    const HopRecord *hop;
} Passage;

typedef struct {
    Point points[5];
    int count;
    Rect label; /* with no width yet */
    bool label_on_left;
} Way;

/* To a parent. `side` is -1 for the left, where requests go up, and 1 for the right. */
static Way direct_way(Rect low, Rect high, double side)
{
    double x = rect_centre(low).x + side * CLAMP(MIN(low.width, high.width) / 2 - 130, 14, 80),
           top = rect_bottom(high);
    if (x > high.x + GAP && x < rect_right(high) - GAP)
        return (Way){
            {{x, low.y}, {x, top}}, 2, {x + 7 * side, top + 7, 0, low.y - top - 7}, side < 0};
    double end = CLAMP(rect_centre(low).x, high.x + 40, rect_right(high) - 40) + side * 14;
    double turn = top + ((side < 0) == (x > end) ? 17 : 12);
    return (Way){{{x, low.y}, {x, turn}, {end, turn}, {end, top}},
                 4,
                 {x + 7 * side, low.y - 18, 0, 18},
                 side < 0};
}

/* Past the loaders in between, and closely if they have neighbours. */
static Way way_round(const Node *asker, const Node *asked, double side)
{
    Rect low = asker->rect, high = asked->rect;
    double edge = side > 0 ? rect_right(low) : low.x, start = edge - side * 24, y = low.y - 12;
    double out = edge + side * (asked->leaves > asker->leaves ? GAP / 2.0 : DETOUR - 6);
    Way way = {{{start, low.y}, {start, y}, {out, y}, {out, rect_bottom(high)}},
               4,
               {start - 7 * side, low.y - 22, 0, 20},
               side > 0};
    if (out < high.x || out > rect_right(high)) {
        double middle = way.points[3].y = rect_centre(high).y;
        way.points[way.count++] = (Point){out < high.x ? high.x : rect_right(high), middle};
    }
    return way;
}

static void add_passage(const Tree *tree, Passage passage)
{
    Scene *scene = tree->scene;
    double side = passage.is_return ? 1 : -1;
    Way way = passage.asker->depth == passage.asked->depth + 1
                  ? direct_way(passage.asker->rect, passage.asked->rect, side)
                  : way_round(passage.asker, passage.asked, side);
    Point points[G_N_ELEMENTS(way.points)];
    for (int i = 0; i < way.count; i++)
        points[i] = way.points[passage.is_return ? way.count - 1 - i : i];

    const char *id = scene_format(scene, "hop:%d:%d", (int)tree->request->id, passage.number);
    const char *text = scene_format(scene, "%d · %s", passage.number, passage.words);
    Rect label = way.label;
    label.width = text_width(FONT_LABEL, text);
    label.x -= way.label_on_left ? label.width : 0;
    scene_arrow(scene, id, points, way.count,
                STYLE(.stroke = passage.colour, .line_width = passage.is_latest ? 3.2 : 1.8,
                      .dashed = passage.hop->kind == EVENT_LOADER_MISS));
    scene_text(scene, NULL, label, STYLE(.fill = passage.colour, .font = FONT_LABEL), text)->link =
        scene_format(scene, LINK_GO "%" G_GINT64_FORMAT ".%" G_GINT64_FORMAT, passage.hop->step,
                     passage.hop->substep);
}

void add_passages(const Tree *tree)
{
    g_autofree const Node **askers = g_new0(const Node *, tree->nodes->len);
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
        add_passage(tree,
                    (Passage){askers[asked], tree_node(tree, asked), ++number, !asks,
                              tree->is_live && hop_index + 1 == tree->request->hops.count, words,
                              INK(asks     ? HUE_THREAD
                                  : misses ? HUE_ALERT
                                           : HUE_HEAP),
                              hop});
    }
}
