#include "ui/scene/scene.h"

#include <math.h>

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
        .viewports = g_ptr_array_new_with_free_func(g_free),
        .flights = g_array_new(FALSE, FALSE, sizeof(Flight)),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(4096),
        .connections = g_array_new(FALSE, FALSE, sizeof(Connection)),
        .last_id = "",
    };
    scene_begin_viewport(scene, "", (Rect){0, 0, width, height});
    return scene;
}

void scene_resize(Scene *scene, double width, double height)
{
    Viewport *own = scene->viewports->pdata[0];
    own->rect.width = scene->width = width;
    own->rect.height = scene->height = height;
    viewport_update(own);
}

void scene_free(Scene *scene)
{
    g_ptr_array_unref(scene->shapes);
    g_ptr_array_unref(scene->viewports);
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
    *shape = (Shape){.kind = kind, .viewport = scene->open_viewport, .rect = rect, .style = style};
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
    if (shape_is_shortened(shape))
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

Shape *scene_route(Scene *scene, const char *id, Route *route, Style style)
{
    g_autoptr(GArray) points = g_steal_pointer(&route->points);
    style.dashed |= route->kind == ROUTE_STUB;
    return add_points(scene, route->kind == ROUTE_CURVE ? SHAPE_CURVE : SHAPE_ARROW, id,
                      (const Point *)points->data, (int)points->len, style);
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

Viewport *scene_begin_viewport(Scene *scene, const char *id, Rect rect)
{
    Viewport *viewport = g_new(Viewport, 1);
    *viewport = viewport_new(keep(scene, id), scene->open_viewport, rect);
    g_ptr_array_add(scene->viewports, viewport);
    return scene->open_viewport = viewport;
}

static void extend_to(Viewport *viewport, Rect rect)
{
    viewport->extent.x = MAX(viewport->extent.x, rect_right(rect) - viewport->rect.x);
    viewport->extent.y = MAX(viewport->extent.y, rect_bottom(rect) - viewport->rect.y);
}

Viewport *scene_end_viewport(Scene *scene)
{
    Viewport *viewport = scene->open_viewport;
    for (guint i = 0; i < scene->shapes->len; i++)
        if (((const Shape *)scene->shapes->pdata[i])->viewport == viewport)
            extend_to(viewport, ((const Shape *)scene->shapes->pdata[i])->rect);
    scene->open_viewport = (Viewport *)viewport->parent;
    if (scene->open_viewport->parent)
        extend_to(scene->open_viewport, viewport->rect);
    viewport_update(viewport);
    return viewport;
}

Shape *scene_find(const Scene *scene, const char *id)
{
    return scene && id ? g_hash_table_lookup(scene->by_id, id) : NULL;
}

const Shape *scene_find_link(const Scene *scene, const char *link)
{
    for (guint i = 0; i < scene->shapes->len; i++)
        if (g_strcmp0(((const Shape *)scene->shapes->pdata[i])->link, link) == 0)
            return scene->shapes->pdata[i];
    return NULL;
}

Rect shape_scene_rect(const Shape *shape)
{
    return transform_rect(shape->viewport->to_scene, shape->rect);
}

Rect shape_visible_rect(const Shape *shape)
{
    return rect_intersection(shape_scene_rect(shape), shape->viewport->clip);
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

Viewport *scene_viewport_at(const Scene *scene, Point point)
{
    for (guint i = scene->viewports->len; i-- > 1;) {
        Viewport *viewport = scene->viewports->pdata[i];
        bool can_move = viewport->limit.x > 0 || viewport->limit.y > 0 ||
                        viewport->least_zoom < viewport->most_zoom;
        if (can_move &&
            rect_contains(rect_inset(viewport->clip, -2.5 * SCROLL_THUMB, -2.5 * SCROLL_THUMB),
                          point))
            return viewport;
    }
    return NULL;
}

Point scene_hidden(const Scene *scene)
{
    Point hidden = scene->hidden;
    for (guint i = MAX(scene->first_counted_viewport, 1); i < scene->viewports->len; i++) {
        const Viewport *viewport = scene->viewports->pdata[i];
        hidden = (Point){MAX(hidden.x, viewport->limit.x), MAX(hidden.y, viewport->limit.y)};
    }
    return hidden;
}

bool scene_is_cropped(const Scene *scene)
{
    Point hidden = scene_hidden(scene);
    return hidden.x > 0 || hidden.y > 0;
}

bool shape_is_shortened(const Shape *shape)
{
    return shape->kind == SHAPE_TEXT && !shape->style.wrap && *shape->text &&
           text_width(shape->style.font, shape->text) > shape->rect.width + 0.5;
}

Viewport *scene_find_viewport(const Scene *scene, const char *id)
{
    for (guint i = 0; i < scene->viewports->len; i++)
        if (g_str_equal(((Viewport *)scene->viewports->pdata[i])->id, id))
            return scene->viewports->pdata[i];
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
        double y = rect_centre(shape_scene_rect(shape)).y;
        if (words->len)
            g_string_append_c(words, fabs(y - row) < 4 ? ' ' : '\n');
        g_string_append(words, shape->text);
        row = y;
    }
    return g_string_free(words, FALSE);
}
