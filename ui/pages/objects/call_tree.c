#include "ui/pages/objects/call_tree.h"

#include "ui/layout/tree.h"

#include <math.h>

#define OUTLINE "objects.call-outline"
#define TREE "objects.call-tree"

enum {
    MOST_CALLS = 60,
    NARROWEST_TREE = 420, /* below this width, it is an outline */
    LINE = 23,
    INDENT = 12,
    NODE_HEIGHT = 28,
    LEVEL_HEIGHT = 58,
    NODE_GAP = 10,
    WIDEST_NODE = 260,
};

bool shows_call_tree(const View *view)
{
    return view_flag(view, SETTING_OBJECTS_CALLS);
}

/* The call that the user has unfolded, which counts until the machine moves. */
static char *focus_key(const View *view)
{
    return g_strdup_printf(SETTING_OBJECTS_CALLS ".%" G_GINT64_FORMAT, view_moment(view).step);
}

Request *call_tree_query(const View *view)
{
    if (!shows_call_tree(view))
        return NULL;
    const ThreadRecord *thread = view_thread(view);
    g_autofree char *key = focus_key(view);
    CallsParams params = {thread ? thread->id : 0, view_moment(view).step, .max_calls = MOST_CALLS};
    if (view_get(view, key, NULL))
        SET_FIELD(&params, focus, view_get_int(view, key, 0));
    return QUERY_CALLS(&params);
}

bool call_tree_is_sketch(const Message *answer)
{
    return OR_EMPTY(CallsReply, MESSAGE_AS(CallsReply, answer))->is_partial;
}

Message *call_tree_fill_in(const View *view, const Message *sketch, const Message *whole)
{
    return message_ref(sketch);
}

bool call_tree_activate(View *view, const char *link)
{
    const char *call = link_argument(link, LINK_CALLS);
    g_autofree char *key = focus_key(view);
    if (!call)
        return false;
    view_set(view, key, call);
    view_changed(view);
    return true;
}

/* Nodes */

static const char *node_id(Scene *scene, const CallNode *node)
{
    return scene_format(scene, "%s:%" G_GINT64_FORMAT, node->state == CALL_FOLD ? "calls" : "call",
                        node->id);
}

/* What follows the call, or NULL. */
static const char *outcome_text(Scene *scene, const CallNode *node)
{
    if (node->state == CALL_THREW)
        return scene_format(scene, _("threw %s"), node->result ?: "");
    return node->result ? scene_format(scene, "→ %s", node->result) : NULL;
}

static const char *call_text(Scene *scene, const CallNode *node)
{
    return node->state != CALL_FOLD
               ? node->text
               : scene_format(scene, ngettext("%s more call", "%s more calls", node->folded),
                              scene_count(scene, node->folded));
}

static const char *whole_text(Scene *scene, const CallNode *node)
{
    const char *outcome = outcome_text(scene, node);
    return outcome ? scene_format(scene, "%s %s", node->text, outcome) : call_text(scene, node);
}

static Font font_of(const CallNode *node)
{
    return node->state == CALL_FOLD ? FONT_SMALL : FONT_CODE_SMALL;
}

static void add_node(Scene *scene, Rect rect, const CallNode *node)
{
    bool is_open = node->state == CALL_OPEN || node->state == CALL_RUNNING;
    bool is_faint = node->state == CALL_FUTURE || node->state == CALL_FOLD;
    Colour ink = node->state == CALL_THREW ? INK(HUE_ALERT) : is_faint ? COLOUR_DIM : COLOUR_TEXT;
    Shape *box = scene_box(scene, node_id(scene, node), rect,
                           STYLE(.fill = node->state == CALL_RUNNING ? COLOUR_HIGHLIGHT
                                         : is_faint                  ? TINT(HUE_THREAD)
                                                                     : COLOUR_CARD,
                                 .stroke = is_open    ? INK(HUE_THREAD)
                                           : is_faint ? COLOUR_DIM
                                                      : COLOUR_FAINT,
                                 .dashed = node->state == CALL_FUTURE, .radius = 6,
                                 .line_width = is_open ? 1.5 : 1));
    box->link = node->state == CALL_FOLD
                    ? scene_format(scene, LINK_CALLS "%" G_GINT64_FORMAT, node->id)
                    : scene_format(scene, LINK_GO "%" G_GINT64_FORMAT, node->step);
    box->tooltip = node->state == CALL_FOLD ? _("Show these calls")
                                            : scene_format(scene, "%s", whole_text(scene, node));

    /* Where both are long, the result keeps a part of the room. */
    Style style = {.fill = ink, .font = font_of(node)};
    Rect inside = rect_inset(rect, 6, 0);
    const char *outcome = outcome_text(scene, node), *call = call_text(scene, node);
    double spare = inside.width - text_width(style.font, call) - 6;
    double width =
        outcome ? MIN(text_width(style.font, outcome), MAX(spare, inside.width * 0.4)) : 0;
    Rect right = cut_right(&inside, width, outcome ? 6 : 0);
    scene_text(scene, NULL, inside, style, call);
    if (outcome)
        scene_text(scene, NULL, right, style, outcome);
}

static double node_width(Scene *scene, const CallNode *node)
{
    const char *outcome = outcome_text(scene, node);
    return ceil(text_width(font_of(node), call_text(scene, node)) +
                (outcome ? 6 + text_width(font_of(node), outcome) : 0)) +
           14;
}

static bool has_parent(const CallNode *node, gsize index)
{
    return node->parent >= 0 && (gsize)node->parent < index;
}

/* The two drawings */

static void add_outline(Scene *scene, Rect rect, CallNodeList nodes)
{
    g_autofree int *depths = g_new0(int, nodes.count);
    int deepest = 1;
    FOR_EACH_ITEM(node, nodes) {
        depths[node_index] = has_parent(node, node_index) ? depths[node->parent] + 1 : 0;
        deepest = MAX(deepest, depths[node_index]);
    }
    double indent = MIN(INDENT, rect.width * 0.35 / deepest);
    FOR_EACH_ITEM(node, nodes) {
        Rect line = {rect.x, rect.y + (double)node_index * (LINE + 3) + 1, rect.width - 1, LINE};
        cut_left(&line, 1 + round(depths[node_index] * indent), 0);
        line.width = MIN(line.width, node_width(scene, node));
        add_node(scene, line, node);
    }
}

static void add_tidy_tree(Scene *scene, Rect rect, CallNodeList nodes)
{
    g_autofree TreeNode *places = g_new0(TreeNode, nodes.count);
    FOR_EACH_ITEM(node, nodes)
        places[node_index] =
            (TreeNode){.parent = has_parent(node, node_index) ? (int)node->parent : -1,
                       .width = MIN(node_width(scene, node), WIDEST_NODE)};
    double width = tree_layout(places, (int)nodes.count, NODE_GAP);
    double left = rect.x + MAX(1, (rect.width - width) / 2), top = rect.y + 4;
    FOR_EACH_ITEM(node, nodes) {
        const TreeNode *place = &places[node_index];
        double y = top + place->depth * LEVEL_HEIGHT;
        if (place->parent >= 0) {
            Point ends[] = {{left + places[place->parent].x, y - LEVEL_HEIGHT + NODE_HEIGHT},
                            {left + place->x, y}};
            scene_path(scene, scene_format(scene, "%s/edge", node_id(scene, node)), ends, 2,
                       STYLE(.stroke = COLOUR_DIM, .dashed = node->state == CALL_FUTURE));
        }
        add_node(scene,
                 (Rect){round(left + place->x - place->width / 2), y, place->width, NODE_HEIGHT},
                 node);
    }
}

/* The call that the user has unfolded, the one that is running, or the last that has begun. */
static const char *id_to_reveal(Scene *scene, const View *view, CallNodeList nodes)
{
    g_autofree char *key = focus_key(view);
    const CallNode *latest = NULL, *running = NULL;
    FOR_EACH_ITEM(node, nodes) {
        if (node->state != CALL_FOLD && node->id == view_get_int(view, key, -1))
            return node_id(scene, node);
        running = node->state == CALL_RUNNING ? node : running;
        latest = node->state == CALL_FUTURE || node->state == CALL_FOLD ? latest : node;
    }
    return latest ? node_id(scene, running ?: latest) : NULL;
}

static const char *footer_text(Scene *scene, const View *view, const CallsReply *reply,
                               bool is_wide)
{
    if (reply->is_partial)
        return scene_format(scene, _("Replaying… step %s"), scene_count(scene, reply->reached));
    if (reply->is_full || reply->from > 0)
        return scene_format(scene, _("Steps %s to %s"), scene_count(scene, reply->from),
                            scene_count(scene, reply->reached));
    if (reply->nodes.count == 0)
        return _("No calls to show");
    return is_wide ? _("Blue calls are on the stack, and dashed ones are yet to come. A click goes "
                       "to any call.")
                   : _("A click goes to any call.");
}

void add_call_tree(Scene *scene, Rect rect, View *view)
{
    const CallsReply *reply = VIEW_ANSWER(CallsReply, view);
    bool is_wide = rect.width >= NARROWEST_TREE;
    scene_text(scene, "calls/footer", cut_bottom(&rect, 18, 6),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
               footer_text(scene, view, reply, is_wide));
    if (reply->nodes.count == 0)
        return;
    Viewport *viewport = scene_begin_viewport(scene, is_wide ? TREE : OUTLINE, rect);
    if (is_wide) {
        viewport->least_zoom = 0.25;
        viewport->most_zoom = 3;
    }
    (is_wide ? add_tidy_tree : add_outline)(scene, rect, reply->nodes);
    const Shape *wanted = scene_find(scene, id_to_reveal(scene, view, reply->nodes));
    const char *id = wanted ? scene_format(scene, "%s/surroundings", wanted->id) : NULL;
    if (wanted) {
        Rect around = rect_inset(wanted->rect, is_wide ? -NARROWEST_TREE / 4.0 : 0, -2 * LINE);
        Rect whole = {rect.x, rect.y, G_MAXINT, G_MAXINT};
        scene_box(scene, id, rect_intersection(around, whole), (Style){0});
    }
    view_end_viewport(view, scene, id);
}
