#include "ui/scene/viewport.h"

#include <math.h>

enum {
    HALO = 4,        /* a selection's outline may stick out this far without a scroll bar */
    CLIP_MARGIN = 2, /* so that an outline on the edge is whole */
    EVERYWHERE = 1 << 29,
};

Viewport viewport_new(const char *id, const Viewport *parent, Rect rect)
{
    Viewport viewport = {
        .id = id,
        .parent = parent,
        .rect = rect,
        .zoom = 1,
        .least_zoom = 1,
        .most_zoom = 1,
        .built_for = {-EVERYWHERE, -EVERYWHERE, 2.0 * EVERYWHERE, 2.0 * EVERYWHERE},
        .built_to_zoom = INFINITY,
    };
    viewport_update(&viewport);
    return viewport;
}

static Transform to_parent(const Viewport *viewport)
{
    double zoom = viewport->zoom;
    return (Transform){zoom,
                       {viewport->rect.x * (1 - zoom) - viewport->offset.x,
                        viewport->rect.y * (1 - zoom) - viewport->offset.y}};
}

static double overflow(double contents, double room)
{
    return floor(contents - room) > HALO ? floor(contents - room) : 0;
}

void viewport_update(Viewport *viewport)
{
    double zoom = viewport->zoom = CLAMP(viewport->zoom, viewport->least_zoom, viewport->most_zoom);
    Point limit = viewport->limit =
        (Point){overflow(viewport->extent.x * zoom, viewport->rect.width),
                overflow(viewport->extent.y * zoom, viewport->rect.height)};
    /* Whole units keep thin lines sharp. */
    viewport->offset = (Point){round(CLAMP(viewport->offset.x, 0, limit.x)),
                               round(CLAMP(viewport->offset.y, 0, limit.y))};
    const Viewport *parent = viewport->parent;
    if (!parent) {
        viewport->to_scene = TRANSFORM_IDENTITY;
        viewport->clip = viewport->rect;
        return;
    }
    viewport->to_scene = transform_then(to_parent(viewport), parent->to_scene);
    Rect window = rect_inset(viewport->rect, -CLIP_MARGIN, -CLIP_MARGIN);
    viewport->clip = rect_intersection(transform_rect(parent->to_scene, window), parent->clip);
}

void viewport_zoom_about(Viewport *viewport, double zoom, Point anchor)
{
    Point content = transform_point(transform_inverse(viewport->to_scene), anchor);
    double growth = CLAMP(zoom, viewport->least_zoom, viewport->most_zoom) - viewport->zoom;
    viewport->offset.x += (content.x - viewport->rect.x) * growth;
    viewport->offset.y += (content.y - viewport->rect.y) * growth;
    viewport->zoom += growth;
    viewport_update(viewport);
}

Rect viewport_visible_rect(const Viewport *viewport)
{
    return transform_rect(transform_inverse(to_parent(viewport)), viewport->rect);
}

Point viewport_offset_to_show(const Viewport *viewport, Rect wanted)
{
    Rect window = viewport->rect;
    wanted = transform_rect(to_parent(viewport), wanted);
    double dx = MIN(MAX(rect_right(wanted) - rect_right(window), 0), wanted.x - window.x);
    double dy = MIN(MAX(rect_bottom(wanted) - rect_bottom(window), 0), wanted.y - window.y);
    return (Point){viewport->offset.x + dx, viewport->offset.y + dy};
}

bool viewport_is_complete(const Viewport *viewport)
{
    Rect seen = viewport_visible_rect(viewport),
         built = rect_inset(viewport->built_for, -0.5, -0.5);
    return seen.x >= built.x && seen.y >= built.y && rect_right(seen) <= rect_right(built) &&
           rect_bottom(seen) <= rect_bottom(built) && viewport->zoom >= viewport->built_from_zoom &&
           viewport->zoom <= viewport->built_to_zoom;
}
