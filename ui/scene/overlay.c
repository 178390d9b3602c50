/* The shapes that depend on how the viewports stand: their scroll bars, and the arrows that run
 * from one to another. They lie on top of the scene, and are made again after each scroll. */
#include "ui/layout/router.h"
#include "ui/scene/scene.h"

#include <math.h>

enum {
    SHORTEST_THUMB = 24
};

/* Where a scroll bar's thumb starts along its track, and how long it is. */
static Point thumb(double track, double offset, double limit)
{
    double length = MAX(track * track / (track + limit), SHORTEST_THUMB);
    return (Point){(track - length) * offset / limit, length};
}

static void add_scroll_bars(Scene *scene, const Viewport *viewport)
{
    Style style = {.fill = COLOUR_DIM, .radius = SCROLL_THUMB / 2.0, .fade = 0.45};
    Rect rect = viewport->rect;
    if (viewport->limit.y > 0) {
        Point bar = thumb(rect.height, viewport->offset.y, viewport->limit.y);
        scene_box(scene, scene_format(scene, "%s/down", viewport->id),
                  (Rect){rect_right(rect) + SCROLL_THUMB, rect.y + bar.x, SCROLL_THUMB, bar.y},
                  style)
            ->viewport = viewport->parent;
    }
    if (viewport->limit.x > 0) {
        Point bar = thumb(rect.width, viewport->offset.x, viewport->limit.x);
        scene_box(scene, scene_format(scene, "%s/across", viewport->id),
                  (Rect){rect.x + bar.x, rect_bottom(rect) + SCROLL_THUMB, bar.y, SCROLL_THUMB},
                  style)
            ->viewport = viewport->parent;
    }
}

static GArray *find_obstacles(const Scene *scene)
{
    GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        Rect rect = shape->style.obstacle ? shape_visible_rect(shape) : (Rect){0};
        if (rect.width > 0 && rect.height > 0)
            g_array_append_val(obstacles, rect);
    }
    return obstacles;
}

static void add_connections(Scene *scene)
{
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(Route));
    g_autoptr(GPtrArray) connections = g_ptr_array_new();
    for (guint i = 0; i < scene->connections->len; i++) {
        Connection *connection = &g_array_index(scene->connections, Connection, i);
        const Shape *source = scene_find(scene, connection->from);
        const Shape *target = scene_find(scene, connection->to);
        if (!source || !target)
            continue;
        Route route = {.start = rect_centre(shape_scene_rect(source)),
                       .heading = source->leaves,
                       .target = shape_scene_rect(target),
                       .goal = shape_visible_rect(target)};
        if (rect_contains(source->viewport->clip, route.start)) {
            g_array_append_val(routes, route);
            g_ptr_array_add(connections, connection);
        }
    }
    if (routes->len == 0)
        return;
    g_autoptr(GArray) obstacles = find_obstacles(scene);
    route_arrows((Route *)routes->data, routes->len, obstacles);
    for (guint i = 0; i < routes->len; i++) {
        const Connection *connection = connections->pdata[i];
        scene_route(scene, scene_format(scene, "%s->%s", connection->from, connection->to),
                    &g_array_index(routes, Route, i), connection->style);
    }
}

static void remove_overlay(Scene *scene)
{
    for (guint i = scene->overlay_start; i < scene->shapes->len; i++)
        g_hash_table_remove(scene->by_id, ((Shape *)scene->shapes->pdata[i])->id);
    g_ptr_array_set_size(scene->shapes, (int)scene->overlay_start);
}

void scene_finish(Scene *scene)
{
    if (scene->is_finished)
        remove_overlay(scene);
    scene->is_finished = true;
    scene->overlay_start = scene->shapes->len;
    for (guint i = 0; i < scene->viewports->len; i++) {
        viewport_update(scene->viewports->pdata[i]);
        add_scroll_bars(scene, scene->viewports->pdata[i]);
    }
    add_connections(scene);
}
