/* Places the figures. A figure and all that it holds form a group, which is drawn in layers from
 * left to right. The groups are packed, and keep their places.
 *
 * Arrows between rows of figures are hard to follow. So a figure that has no room beside its holder
 * is detached: it starts a group of its own, under a heading that gives its path, and references to
 * it become names. Only where every reference must be an arrow is a wide group set in rows. */
#include "ui/layout/layered.h"
#include "ui/layout/packing.h"
#include "ui/pages/graph/figure.h"
#include "ui/pages/graph/links.h"

#include <math.h>

enum {
    LAYER_GAP = 40,
    LARGE_AREA = 40000,
    FEW_ITEMS = 48,        /* a figure with no more scrolls, and keeps its words */
    NARROWEST_LAYER = 240, /* with less room than this, a figure goes under what holds it */
    RANK_OVERLONG = 5,
    ARROW_HEIGHT = 13, /* at which an arrow meets a box */
};

static const double SHRINKS_BELOW = 0.85; /* a figure that is only a little too large scrolls */
static const double SHARE_AMONG_OTHERS = 0.78; /* of the height, for one that is shrunk */

typedef struct {
    GPtrArray *figures; /* parents first */
    Rect rect;
} Group;

static Point gap_of(const Graph *graph)
{
    return graph->level.is_tight ? (Point){18, 9} : (Point){28, graph->level.uses_cards ? 20 : 14};
}

/* The figure in which the first reference to it, or to one of its nodes, is drawn. */
static Figure *holder_of(const Figure *figure)
{
    for (int i = figure->is_linked ? 0 : -1; i < (figure->is_linked ? (int)figure->nodes->len : 0);
         i++) {
        const Node *node = i < 0 ? figure->head : figure->nodes->pdata[i];
        const Member *member = node->owned_by;
        while (member && !member->owner->figure)
            member = member->owner->owned_by;
        if (member && member->owner->figure != figure && !node->is_in_place &&
            member->owner->is_garbage == node->is_garbage)
            return member->owner->figure;
    }
    return NULL;
}

static void find_parents(Graph *graph)
{
    FOR_EACH_FIGURE(figure, graph) {
        Figure *parent = holder_of(figure), *ancestor = parent;
        /* Only a figure that holds another can close a cycle. */
        while (ancestor && ancestor != figure)
            ancestor = figure->children->len > 0 ? ancestor->parent : NULL;
        if (parent && !ancestor) {
            figure->parent = parent;
            g_ptr_array_add(parent->children, figure);
        }
    }
}

static void lay_out(Graph *graph, Figure *figure, double left)
{
    Point room = graph->room;
    bool is_beside =
        room.x - left >= NARROWEST_LAYER && !(figure->is_linked && graph->level.writes_in_place);
    double most_width = is_beside ? room.x - left : room.x;
    if (figure->most_width != most_width) {
        figure->most_width = most_width;
        figure->size = (Point){0};
        g_array_set_size(figure->items, 0);
        figure->lay_out(graph, figure);
    }
    figure->has_heading = needs_heading(graph, figure);
    double heading = figure->has_heading ? HEADING_HEIGHT : 0;
    double scale = fmin(room.x / figure->size.x, (room.y - heading) / figure->size.y);
    bool shrinks = figure->can_shrink && graph->level.is_last && figure->items->len > FEW_ITEMS &&
                   scale < SHRINKS_BELOW;
    double share = graph->figures->len > 1 ? SHARE_AMONG_OTHERS : 1;
    figure->scale =
        shrinks ? 0.97 * fmin(scale, share * fmax(room.y - heading - TAG_HEIGHT, TAG_HEIGHT) /
                                         figure->size.y)
                : 1;
    double width = figure->has_heading ? heading_width(graph, figure, most_width) : 0;
    figure->rect = (Rect){0, 0, ceil(fmax(figure->size.x * figure->scale, width)),
                          ceil(figure->size.y * figure->scale) + figure_top(figure)};
}

static bool must_detach(const Graph *graph, const Figure *figure, double left)
{
    bool is_squeezed =
        figure->lay_out == lay_out_cells &&
        ((figure->size.y > graph->room.y / 2 && figure->size.x > figure->most_width / 2) ||
         (figure->is_wrapped && graph->level.zoom > 1));
    return left + figure->rect.width > graph->room.x + GRAPH_MARGIN || is_squeezed ||
           (graph->keeps_places && !graph->history->has_jumped &&
            history_find(graph->history, figure->key).is_detached);
}

/* Depth first, so that what a figure holds comes right after it. Adds to `roots` what it detaches.
 */
static void gather(Graph *graph, Figure *root, Group *group, GPtrArray *roots)
{
    typedef struct {
        Figure *figure;
        double left;
    } Pending;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Pending));
    g_array_append_vals(stack, &(Pending){root, 0}, 1);
    while (stack->len > 0) {
        Pending next = g_array_index(stack, Pending, stack->len - 1);
        Figure *figure = next.figure;
        g_array_set_size(stack, stack->len - 1);
        lay_out(graph, figure, next.left);
        if (figure != root && graph->level.writes_in_place &&
            must_detach(graph, figure, next.left)) {
            figure->parent = NULL;
            figure->is_detached = true;
            g_ptr_array_add(roots, figure);
            continue;
        }
        figure->group = group->figures;
        figure->place = (int)group->figures->len;
        g_ptr_array_add(group->figures, figure);
        for (guint i = figure->children->len; i-- > 0;)
            if (((Figure *)figure->children->pdata[i])->parent)
                g_array_append_vals(stack,
                                    &(Pending){figure->children->pdata[i],
                                               next.left + figure->rect.width + LAYER_GAP},
                                    1);
    }
}

static bool is_in_detached_group(const Figure *figure)
{
    return ((const Figure *)figure->group->pdata[0])->is_detached;
}

/* Returns how many there were, since a name needs more room than an arrow's dot. */
static int name_far_references(Graph *graph)
{
    int count = 0;
    FOR_EACH_FIGURE(figure, graph)
        FOR_EACH_FIGURE_ITEM(item, figure) {
            const Node *target = item_arrow_target(item);
            if (!target || target->figure->group == figure->group ||
                !(is_in_detached_group(figure) || is_in_detached_group(target->figure)))
                continue;
            item->member->showing = SHOWN_AS_NAME;
            figure->most_width = 0;
            count++;
        }
    return count;
}

/* Each arrow within the group, and for a figure that has none, its place under its holder. */
static GArray *find_edges(const Group *group)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(LayeredEdge));
    g_autofree bool *is_reached = g_new0(bool, group->figures->len);
    for (guint i = 0; i < group->figures->len; i++) {
        const Figure *figure = group->figures->pdata[i];
        FOR_EACH_FIGURE_ITEM(item, figure) {
            const Node *target = item_arrow_target(item);
            const Figure *other = target ? target->figure : NULL;
            if (!other || other->group != group->figures || other->place <= figure->place)
                continue;
            double arrival = target->rect.y + fmin(ARROW_HEIGHT, target->rect.height / 2);
            g_array_append_vals(
                edges,
                &(LayeredEdge){figure->place, other->place,
                               transform_point(figure_transform(figure), item->member->port).y,
                               transform_point(figure_transform(other), (Point){0, arrival}).y},
                1);
            is_reached[other->place] = true;
        }
        if (figure->parent && !is_reached[i])
            g_array_append_vals(edges, &(LayeredEdge){figure->parent->place, figure->place, 0, 0},
                                1);
    }
    return edges;
}

static double overflow_of(const Graph *graph, Point size)
{
    return fmax(size.x / graph->room.x, size.y / graph->room.y);
}

static void arrange_group(Graph *graph, Group *group)
{
    int count = (int)group->figures->len;
    g_autofree Rect *layers = g_new(Rect, count), *rows = g_new(Rect, count);
    for (int i = 0; i < count; i++) {
        layers[i] = rows[i] = ((Figure *)group->figures->pdata[i])->rect;
        rows[i].x = UNPLACED;
    }
    g_autoptr(GArray) edges = find_edges(group);
    Point gap = gap_of(graph),
          size = layered_layout(layers, count, (LayeredEdge *)edges->data, (int)edges->len,
                                (Point){LAYER_GAP, gap.y}, graph->level.is_tight);
    const Rect *chosen = layers;
    if (count > 1 && !graph->level.writes_in_place && overflow_of(graph, size) > 1) {
        /* Rows give arrows that are harder to follow, so they must gain something. */
        Point packed = pack_boxes(rows, count, graph->room.x, (Point){LAYER_GAP - 6, gap.y + 8});
        if (size.x > graph->room.x ||
            overflow_of(graph, packed) * 1.25 < overflow_of(graph, size)) {
            chosen = rows;
            size = packed;
        }
    }
    for (int i = 0; i < count; i++)
        ((Figure *)group->figures->pdata[i])->rect = chosen[i];
    group->rect = (Rect){UNPLACED, 0, size.x, size.y};
}

static const Figure *root_of(const Group *group)
{
    return group->figures->pdata[0];
}

/* Large structures first: they are what the program is about, and small ones fill the gaps.
 * But a table that alone is higher than the room would push everything else out of sight. */
static int rank_of(const Graph *graph, const Group *group)
{
    const Figure *root = root_of(group);
    if (root->lay_out == lay_out_table && root->rect.height > graph->room.y)
        return RANK_OVERLONG;
    if (root->head->is_garbage || root->head->kind == NODE_STRING)
        return root->head->is_garbage ? 4 : 3;
    if (group->rect.width * group->rect.height <= LARGE_AREA)
        return 2;
    return root->is_detached && (root->is_linked || root->lay_out == lay_out_grid) ? 0 : 1;
}

static int compare_groups(gconstpointer a, gconstpointer b, gpointer graph)
{
    return rank_of(graph, a) - rank_of(graph, b)
               ?: (int)root_of(a)->head->reached - (int)root_of(b)->head->reached;
}

static Point pack_groups(Graph *graph, GArray *groups)
{
    g_array_sort_with_data(groups, compare_groups, graph);
    int count = (int)groups->len;
    g_autofree Rect *kept = g_new(Rect, count + 1), *fresh = g_new(Rect, count + 1);
    for (int i = 0; i < count; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        NodeHistory history = history_find(graph->history, root_of(group)->key);
        kept[i] = fresh[i] = group->rect;
        if (history.has_corner && graph->keeps_places &&
            !(graph->history->has_jumped && rank_of(graph, group) == RANK_OVERLONG)) {
            kept[i].x = history.corner.x;
            kept[i].y = history.corner.y;
        }
    }
    Point size = pack_boxes(kept, count, graph->room.x, gap_of(graph));
    const Rect *chosen = kept;
    bool is_overfull = size.y > graph->room.y;
    if (graph->keeps_places && (is_overfull || graph->history->has_jumped)) {
        Point tidy = pack_boxes(fresh, count, graph->room.x, gap_of(graph));
        if ((is_overfull && tidy.y <= graph->room.y) ||
            tidy.y * (is_overfull ? 1.5 : 1.25) < size.y) {
            chosen = fresh;
            size = tidy;
        }
    }
    for (int i = 0; i < count; i++) {
        const GPtrArray *figures = g_array_index(groups, Group, i).figures;
        ((Figure *)figures->pdata[0])->corner = (Point){chosen[i].x, chosen[i].y};
        for (guint member = 0; member < figures->len; member++) {
            ((Figure *)figures->pdata[member])->rect.x += chosen[i].x;
            ((Figure *)figures->pdata[member])->rect.y += chosen[i].y;
        }
    }
    return size;
}

static void group_clear(gpointer group)
{
    g_ptr_array_unref(((Group *)group)->figures);
}

static int compare_reach(gconstpointer first, gconstpointer second)
{
    return (int)(*(Figure *const *)first)->head->reached -
           (int)(*(Figure *const *)second)->head->reached;
}

static void find_groups(Graph *graph, GArray *groups)
{
    g_array_set_size(groups, 0);
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    FOR_EACH_FIGURE(figure, graph)
        if (!figure->parent)
            g_ptr_array_add(roots, figure);
    for (guint i = 0; i < roots->len; i++) {
        Group group = {.figures = g_ptr_array_new()};
        gather(graph, roots->pdata[i], &group, roots);
        g_array_append_val(groups, group);
    }
}

Point arrange_figures(Graph *graph)
{
    g_ptr_array_sort(graph->figures, compare_reach);
    find_parents(graph);
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_array_set_clear_func(groups, group_clear);
    int named = 0;
    for (int more = 1; more > 0; named += more) {
        find_groups(graph, groups);
        more = name_far_references(graph);
    }
    graph->is_cramped = named > 1;
    FOR_EACH_FIGURE(figure, graph)
        graph->is_cramped |= figure->is_wrapped;
    for (guint i = 0; i < groups->len; i++)
        arrange_group(graph, &g_array_index(groups, Group, i));
    return pack_groups(graph, groups);
}

static bool waits_beside(const Node *node)
{
    return node_is_loose(node) && node->figure->head != node;
}

void remember_arrangement(Graph *graph)
{
    LayoutHistory *history = graph->history;
    history->picture++;
    FOR_EACH_NODE(node, graph->nodes) {
        NodeHistory *entry = history_add(history, node->id);
        entry->alive_moment = node->is_garbage ? entry->alive_moment : history->moment;
        const Figure *figure = node->figure;
        if (!figure || !figure->is_linked || !node->family ||
            (!entry->figure && waits_beside(node)))
            continue;
        int parent = figure->parents ? figure->parents[node->place] : -1;
        entry->picture = history->picture;
        entry->figure = figure->key;
        entry->place = node->place;
        entry->parent = parent < 0 ? 0 : ((Node *)figure->nodes->pdata[parent])->id;
        entry->slot = parent < 0 ? 0 : figure->slots[node->place];
    }
    FOR_EACH_FIGURE(figure, graph) {
        NodeHistory *entry = history_add(history, figure->key);
        entry->has_corner = true;
        entry->is_detached = figure->is_detached;
        entry->corner = figure->parent ? (Point){figure->rect.x, figure->rect.y} : figure->corner;
    }
}
