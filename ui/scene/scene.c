#include "ui/scene/scene.h"

#include "ui/scene/router.h"

#include <math.h>

enum {
    HALO = 4,
    SCROLL_BAR = 4,
    SHORTEST_THUMB = 24,
    CONTENT_MARGIN = 2
};

static void shape_free(gpointer data)
{
    Shape *shape = data;
    g_free(shape->points);
    g_free(shape->cells);
    g_free(shape);
}

Scene *scene_new(double width, double height)
{
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){
        .width = width,
        .height = height,
        .shapes = g_ptr_array_new_with_free_func(shape_free),
        .viewports = g_array_new(FALSE, FALSE, sizeof(Viewport)),
        .flights = g_array_new(FALSE, FALSE, sizeof(Flight)),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(4096),
        .connections = g_array_new(FALSE, FALSE, sizeof(Connection)),
        .last_id = "",
        .clip = {0, 0, width, height},
    };
    return scene;
}

void scene_free(Scene *scene)
{
    g_ptr_array_unref(scene->shapes);
    g_array_unref(scene->viewports);
    g_array_unref(scene->flights);
    g_hash_table_unref(scene->by_id);
    g_string_chunk_free(scene->strings);
    g_array_unref(scene->connections);
    g_free(scene);
}

static const char *keep(Scene *scene, const char *text)
{
    return g_string_chunk_insert(scene->strings, text ? text : "");
}

const char *scene_take(Scene *scene, char *text)
{
    const char *kept = keep(scene, text);
    g_free(text);
    return kept;
}

const char *scene_format(Scene *scene, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return scene_take(scene, text);
}

static Shape *add(Scene *scene, ShapeKind kind, const char *id, Rect rect, Style style)
{
    Shape *shape = g_new(Shape, 1);
    *shape = (Shape){.kind = kind, .rect = rect, .clip = scene->clip, .style = style};
    if (id) {
        shape->id = scene->last_id = keep(scene, id);
        scene->unnamed = 0;
    } else {
        shape->id = scene_format(scene, "%s+%d", scene->last_id, ++scene->unnamed);
    }
    g_ptr_array_add(scene->shapes, shape);
    g_hash_table_insert(scene->by_id, (gpointer)shape->id, shape);
    return shape;
}

Shape *scene_box(Scene *scene, const char *id, Rect rect, Style style)
{
    return add(scene, SHAPE_BOX, id, rect, style);
}

/* A line of text keeps only the room that it fills, so that arrows and clicks can use the rest. */
Shape *scene_text(Scene *scene, const char *id, Rect rect, Style style, const char *text)
{
    text = keep(scene, text);
    if (!style.wrap) {
        double spare = MAX(rect.width - text_width(style.font, text), 0);
        rect.x += spare * style.align / ALIGN_RIGHT;
        rect.width -= spare;
    }
    if (style.fill == COLOUR_NONE)
        style.fill = COLOUR_TEXT;
    Shape *shape = add(scene, SHAPE_TEXT, id, rect, style);
    shape->text = text;
    if (!style.wrap && text_width(style.font, text) > rect.width + 0.5)
        shape->tooltip = text;
    return shape;
}

static Shape *add_points(Scene *scene, ShapeKind kind, const char *id, const Point *points,
                         int count, Style style)
{
    Shape *shape = add(scene, kind, id, rect_around(points, count), style);
    shape->points = g_memdup2(points, count * sizeof(Point));
    shape->point_count = count;
    return shape;
}

Shape *scene_path(Scene *scene, const char *id, const Point *points, int count, Style style)
{
    return add_points(scene, SHAPE_PATH, id, points, count, style);
}

Shape *scene_arrow(Scene *scene, const char *id, const Point *points, int count, Style style)
{
    return add_points(scene, SHAPE_ARROW, id, points, count, style);
}

Shape *scene_curve(Scene *scene, const char *id, const Point points[4], Style style)
{
    return add_points(scene, SHAPE_CURVE, id, points, 4, style);
}

Shape *scene_cells(Scene *scene, const char *id, Rect rect, int columns, int rows)
{
    Shape *shape = add(scene, SHAPE_CELLS, id, rect, (Style){0});
    shape->columns = MAX(columns, 1);
    shape->rows = MAX(rows, 1);
    shape->cells = g_malloc0_n(shape->columns, shape->rows);
    return shape;
}

void scene_connect(Scene *scene, const char *from, const char *to, Style style)
{
    Connection connection = {keep(scene, from), keep(scene, to), style};
    g_array_append_val(scene->connections, connection);
}

void scene_fly(Scene *scene, const char *from, const char *to, const char *text)
{
    Flight flight = {keep(scene, from), keep(scene, to), keep(scene, text)};
    g_array_append_val(scene->flights, flight);
}

void scene_begin_viewport(Scene *scene, const char *id, Rect rect)
{
    Viewport viewport = {.id = keep(scene, id), .rect = rect};
    g_array_append_val(scene->viewports, viewport);
    scene->viewport_start = scene->shapes->len;
    scene->clip = rect_inset(rect, -CONTENT_MARGIN, -CONTENT_MARGIN);
}

static void shape_move(Shape *shape, double dx, double dy)
{
    shape->rect.x += dx;
    shape->rect.y += dy;
    for (int i = 0; i < shape->point_count; i++) {
        shape->points[i].x += dx;
        shape->points[i].y += dy;
    }
}

static void add_scroll_bars(Scene *scene, const Viewport *viewport)
{
    Style style = {.fill = COLOUR_DIM, .radius = SCROLL_BAR / 2.0, .fade = 0.45};
    Rect rect = viewport->rect;
    if (viewport->limit.y > 0) {
        double length =
            MAX(pow(rect.height, 2) / (rect.height + viewport->limit.y), SHORTEST_THUMB);
        double y = rect.y + (rect.height - length) * viewport->offset.y / viewport->limit.y;
        scene_box(scene, scene_format(scene, "%s/down", viewport->id),
                  (Rect){rect_right(rect) + SCROLL_BAR, y, SCROLL_BAR, length}, style);
    }
    if (viewport->limit.x > 0) {
        double length = MAX(pow(rect.width, 2) / (rect.width + viewport->limit.x), SHORTEST_THUMB);
        double x = rect.x + (rect.width - length) * viewport->offset.x / viewport->limit.x;
        scene_box(scene, scene_format(scene, "%s/across", viewport->id),
                  (Rect){x, rect_bottom(rect) + SCROLL_BAR, length, SCROLL_BAR}, style);
    }
}

Viewport *scene_end_viewport(Scene *scene, Point offset)
{
    Viewport *viewport = &g_array_index(scene->viewports, Viewport, scene->viewports->len - 1);
    Point *limit = &viewport->limit;
    for (guint i = scene->viewport_start; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        limit->x = MAX(limit->x, floor(rect_right(shape->rect) - rect_right(viewport->rect)));
        limit->y = MAX(limit->y, floor(rect_bottom(shape->rect) - rect_bottom(viewport->rect)));
    }
    /* A selection's halo may stick out without calling for a scroll bar. */
    *limit = (Point){limit->x > HALO ? limit->x : 0, limit->y > HALO ? limit->y : 0};
    viewport->offset = (Point){CLAMP(offset.x, 0, limit->x), CLAMP(offset.y, 0, limit->y)};
    for (guint i = scene->viewport_start; i < scene->shapes->len; i++)
        shape_move(scene->shapes->pdata[i], -viewport->offset.x, -viewport->offset.y);
    scene->clip = (Rect){0, 0, scene->width, scene->height};
    add_scroll_bars(scene, viewport);
    return viewport;
}

Point viewport_offset_to_show(const Viewport *viewport, Rect wanted)
{
    Rect window = viewport->rect;
    double dx = MIN(MAX(rect_right(wanted) - rect_right(window), 0), wanted.x - window.x);
    double dy = MIN(MAX(rect_bottom(wanted) - rect_bottom(window), 0), wanted.y - window.y);
    return (Point){viewport->offset.x + dx, viewport->offset.y + dy};
}

void scene_finish(Scene *scene)
{
    route_connections(scene, (Connection *)scene->connections->data, scene->connections->len);
    g_array_set_size(scene->connections, 0);
}

Shape *scene_find(const Scene *scene, const char *id)
{
    return scene && id ? g_hash_table_lookup(scene->by_id, id) : NULL;
}

Rect shape_visible_rect(const Shape *shape)
{
    return rect_intersection(shape->rect, shape->clip);
}

static const Shape *frontmost_with(const Scene *scene, Point point, size_t string_field)
{
    for (guint i = scene->shapes->len; i-- > 0;) {
        const Shape *shape = scene->shapes->pdata[i];
        if (G_STRUCT_MEMBER(const char *, shape, string_field) &&
            rect_contains(shape_visible_rect(shape), point))
            return shape;
    }
    return NULL;
}

const Shape *scene_link_at(const Scene *scene, Point point)
{
    return frontmost_with(scene, point, offsetof(Shape, link));
}

const Shape *scene_tooltip_at(const Scene *scene, Point point)
{
    return frontmost_with(scene, point, offsetof(Shape, tooltip));
}

const Viewport *scene_viewport_at(const Scene *scene, Point point)
{
    for (guint i = scene->viewports->len; i-- > 0;) {
        const Viewport *viewport = &g_array_index(scene->viewports, Viewport, i);
        if (rect_contains(rect_inset(viewport->rect, -3 * SCROLL_BAR, -3 * SCROLL_BAR), point))
            return viewport;
    }
    return NULL;
}

/* A shape other than text may carry words too: a reference's dot names its target. */
char *scene_describe(const Scene *scene)
{
    GString *words = g_string_new(scene->summary);
    double row = NAN;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (!shape->text || !*shape->text)
            continue;
        double y = rect_centre(shape->rect).y;
        if (words->len)
            g_string_append_c(words, fabs(y - row) < 4 ? ' ' : '\n');
        g_string_append(words, shape->text);
        row = y;
    }
    return g_string_free(words, FALSE);
}
