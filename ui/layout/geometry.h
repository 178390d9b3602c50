/* Points and rectangles in scene units, which are pixels at a zoom of 100%. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Rect;

static inline double rect_right(Rect rect)
{
    return rect.x + rect.width;
}

static inline double rect_bottom(Rect rect)
{
    return rect.y + rect.height;
}

static inline Point rect_centre(Rect rect)
{
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_inset(Rect rect, double dx, double dy)
{
    return (Rect){rect.x + dx, rect.y + dy, rect.width - 2 * dx, rect.height - 2 * dy};
}

static inline bool rect_contains(Rect rect, Point point)
{
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

static inline bool rect_overlaps(Rect a, Rect b)
{
    return a.x < rect_right(b) && b.x < rect_right(a) && a.y < rect_bottom(b) &&
           b.y < rect_bottom(a);
}

static inline Rect rect_intersection(Rect a, Rect b)
{
    double x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    double right = MIN(rect_right(a), rect_right(b)), bottom = MIN(rect_bottom(a), rect_bottom(b));
    return (Rect){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
}

/* The point `t` (0 to 1) of the way along a Bézier curve. */
static inline Point curve_point(const Point curve[4], double t)
{
    double s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
    return (Point){a * curve[0].x + b * curve[1].x + c * curve[2].x + d * curve[3].x,
                   a * curve[0].y + b * curve[1].y + c * curve[2].y + d * curve[3].y};
}

/* Layout by cutting: each of these takes a strip, and a gap after it, off one side of `rest`. */

static inline Rect cut_top(Rect *rest, double height, double gap)
{
    Rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
}

static inline Rect cut_bottom(Rect *rest, double height, double gap)
{
    Rect strip = {rest->x, rect_bottom(*rest) - height, rest->width, height};
    rest->height -= height + gap;
    return strip;
}

static inline Rect cut_left(Rect *rest, double width, double gap)
{
    Rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return strip;
}

static inline Rect cut_right(Rect *rest, double width, double gap)
{
    Rect strip = {rect_right(*rest) - width, rest->y, width, rest->height};
    rest->width -= width + gap;
    return strip;
}

/* `amount` goes from 0, which gives `from`, to 1. */
static inline double number_mix(double from, double to, double amount)
{
    return from + (to - from) * amount;
}

static inline Point point_mix(Point from, Point to, double amount)
{
    return (Point){number_mix(from.x, to.x, amount), number_mix(from.y, to.y, amount)};
}

static inline Rect rect_around(const Point *points, int count)
{
    Point low = count ? points[0] : (Point){0}, high = low;
    for (int i = 1; i < count; i++) {
        low = (Point){MIN(low.x, points[i].x), MIN(low.y, points[i].y)};
        high = (Point){MAX(high.x, points[i].x), MAX(high.y, points[i].y)};
    }
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* An empty rectangle adds nothing. */
static inline Rect rect_union(Rect a, Rect b)
{
    if (a.width <= 0 && a.height <= 0)
        return b;
    double x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(rect_right(a), rect_right(b)) - x,
                  MAX(rect_bottom(a), rect_bottom(b)) - y};
}

/* Scales about the origin, and then moves. */
typedef struct {
    double scale;
    Point offset;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){.scale = 1})

static inline Point transform_point(Transform transform, Point point)
{
    return (Point){point.x * transform.scale + transform.offset.x,
                   point.y * transform.scale + transform.offset.y};
}

static inline Rect transform_rect(Transform transform, Rect rect)
{
    Point corner = transform_point(transform, (Point){rect.x, rect.y});
    return (Rect){corner.x, corner.y, rect.width * transform.scale, rect.height * transform.scale};
}

/* The transform that applies `inner` first, and then `outer`. */
static inline Transform transform_then(Transform inner, Transform outer)
{
    return (Transform){inner.scale * outer.scale, transform_point(outer, inner.offset)};
}

static inline Transform transform_inverse(Transform transform)
{
    return (Transform){
        1 / transform.scale,
        {-transform.offset.x / transform.scale, -transform.offset.y / transform.scale}};
}
