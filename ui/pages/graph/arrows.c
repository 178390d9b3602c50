/* The arrows between figures, which are routed round what stands in their way. */
#include "ui/pages/graph/drawing.h"

#include <math.h>

enum {
    MOST_ROUTED_ARROWS = 80,
    MOST_OBSTACLES = 160,
};

typedef struct {
    Graph *graph;
    Rect part; /* of the viewport, that shapes are made for */
    GArray *routes;
    GPtrArray *members; /* for each route */
} Arrows;

const char *arrow_id(const Graph *graph, const Member *member, gint64 target)
{
    return scene_format(graph->scene, "%s/value->" LINK_OBJECT "%" G_GINT64_FORMAT,
                        member_id(graph, member), target);
}

Style arrow_style(const Graph *graph, const Member *member, EdgeKind kind)
{
    bool is_dead = member && member->owner->is_garbage;
    bool is_new =
        member && !is_dead && has_changed(graph->options.changes, member_id(graph, member));
    return (Style){.stroke = is_new                                               ? COLOUR_CHANGE
                             : is_dead || kind == EDGE_BACK || kind == EDGE_CROSS ? COLOUR_DIM
                             : kind == EDGE_EXTRA                                 ? INK(HUE_ALERT)
                                                                                  : COLOUR_TEXT,
                   .line_width = is_new              ? 2.4
                                 : kind == EDGE_BACK ? 1
                                                     : 1.3,
                   .dashed = kind == EDGE_CROSS,
                   .fade = is_dead ? 0.35 : 0};
}

static GArray *find_obstacles(const Graph *graph)
{
    GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(Rect));
    FOR_EACH_FIGURE(figure, graph) {
        Transform transform = figure_to_viewport(graph, figure);
        if (figure->has_heading) {
            Rect heading = {transform.offset.x, transform.offset.y - figure_top(figure),
                            heading_width(graph, figure, figure->rect.width), HEADING_HEIGHT - 6};
            g_array_append_val(obstacles, heading);
        }
        bool is_open =
            figure->is_linked || (figure->lay_out == lay_out_buckets && graph->level.uses_cards);
        for (int i = is_open ? 0 : -1; i < (is_open ? (int)figure->nodes->len : 0); i++) {
            Rect rect = transform_rect(
                transform, (i < 0 ? figure->head : (Node *)figure->nodes->pdata[i])->rect);
            g_array_append_val(obstacles, rect);
        }
    }
    if (obstacles->len > MOST_OBSTACLES)
        g_array_set_size(obstacles, 0);
    return obstacles;
}

static void add_route(Arrows *arrows, const Figure *figure, Member *member)
{
    const Node *target = member->target;
    Route route = {.start =
                       transform_point(figure_to_viewport(arrows->graph, figure), member->port),
                   .heading = member->heading};
    route.target = route.goal =
        transform_rect(figure_to_viewport(arrows->graph, target->figure), target->rect);
    if (rect_overlaps(rect_union((Rect){route.start.x, route.start.y, 1, 1}, route.goal),
                      arrows->part)) {
        g_array_append_val(arrows->routes, route);
        g_ptr_array_add(arrows->members, member);
    }
}

/* A node on its way into or out of a bucket is in one figure, and its link ends in another. */
static void add_links_out(Arrows *arrows, const Node *node)
{
    FOR_EACH_LINK(link, node)
        if (link->to && link->to->figure && link->to->figure != node->figure && link->member->name)
            add_route(arrows, node->figure, link->member);
}

void draw_arrows(Graph *graph, Rect part)
{
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(Route));
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    Arrows arrows = {graph, part, routes, members};
    FOR_EACH_FIGURE(figure, graph)
        FOR_EACH_FIGURE_ITEM(item, figure)
            if (item_arrow_target(item))
                add_route(&arrows, figure, item->member);
            else if (item->kind == ITEM_LABEL)
                add_links_out(&arrows, item->node);
    g_autoptr(GArray) obstacles = routes->len > 0 && routes->len <= MOST_ROUTED_ARROWS
                                      ? find_obstacles(graph)
                                      : g_array_new(FALSE, FALSE, sizeof(Rect));
    route_arrows((Route *)routes->data, routes->len, obstacles);
    for (guint i = 0; i < routes->len; i++) {
        const Member *member = members->pdata[i];
        scene_route(graph->scene, arrow_id(graph, member, member->target_id),
                    &g_array_index(routes, Route, i), arrow_style(graph, member, EDGE_LINK));
    }
}
