#include "ui/scene/draw.h"

#include <math.h>
#include <pango/pangocairo.h>

enum {
    CORNER = 8,
    HEAD_LENGTH = 8,
};

Paint paint_of(const Shape *shape, Theme theme, double opacity)
{
    return (Paint){theme,
                   palette_colour(theme, shape->style.fill),
                   palette_colour(theme, shape->style.stroke),
                   opacity * (1 - shape->style.fade),
                   shape->viewport->to_scene,
                   shape->viewport->clip};
}

static void use_colour(cairo_t *cr, Rgb colour, double opacity)
{
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, opacity);
}

double stroke_width(const Style *style, Theme theme)
{
    return (style->line_width > 0 ? style->line_width : 1) +
           (theme & THEME_HIGH_CONTRAST ? 0.6 : 0);
}

static void fill_and_stroke(cairo_t *cr, const Style *style, const Paint *paint)
{
    if (style->fill != COLOUR_NONE) {
        use_colour(cr, paint->fill, paint->opacity);
        cairo_fill_preserve(cr);
    }
    if (style->stroke != COLOUR_NONE) {
        use_colour(cr, paint->stroke, paint->opacity);
        cairo_set_line_width(cr, stroke_width(style, paint->theme));
        cairo_set_dash(cr, (double[]){4, 3}, style->dashed ? 2 : 0, 0);
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

Rect place_box(const Shape *shape, Theme theme, double *radius)
{
    Rect rect = shape->rect;
    /* A thin outline is sharp only when it runs along the middle of a row of pixels. */
    if (shape->style.stroke != COLOUR_NONE && rect.width > 4 && rect.height > 4) {
        double half = stroke_width(&shape->style, theme) / 2;
        rect =
            rect_inset((Rect){round(rect.x), round(rect.y), round(rect.width), round(rect.height)},
                       half, half);
    }
    *radius = MIN(shape->style.radius, MIN(rect.width, rect.height) / 2);
    return rect;
}

static void draw_box(cairo_t *cr, const Shape *shape, const Paint *paint)
{
    double radius;
    Rect rect = place_box(shape, paint->theme, &radius);
    if (rect.width <= 0 || rect.height <= 0)
        return;
    if (radius > 0) {
        Rect inner = rect_inset(rect, radius, radius);
        cairo_arc(cr, rect_right(inner), inner.y, radius, -G_PI_2, 0);
        cairo_arc(cr, rect_right(inner), rect_bottom(inner), radius, 0, G_PI_2);
        cairo_arc(cr, inner.x, rect_bottom(inner), radius, G_PI_2, G_PI);
        cairo_arc(cr, inner.x, inner.y, radius, G_PI, 3 * G_PI_2);
        cairo_close_path(cr);
    } else {
        cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
    }
    fill_and_stroke(cr, &shape->style, paint);
}

/* Lines are placed by their baseline, so that Chinese and Latin text in one row stay level. */
PangoLayout *place_text(const Shape *shape, Point *corner)
{
    const Style *style = &shape->style;
    PangoLayout *layout = text_layout(style->font, shape->text, shape->rect.width, style->wrap);
    *corner = (Point){shape->rect.x, shape->rect.y};
    if (style->wrap)
        pango_layout_set_alignment(layout, (PangoAlignment)style->align);
    else
        corner->y = round(rect_centre(shape->rect).y + 0.36 * font_size(style->font)) -
                    (double)pango_layout_get_baseline(layout) / PANGO_SCALE;
    return layout;
}

static void draw_text(cairo_t *cr, const Shape *shape, const Paint *paint)
{
    if (shape->rect.width < font_size(shape->style.font) / 3)
        return;
    Point corner;
    PangoLayout *layout = place_text(shape, &corner);
    use_colour(cr, paint->fill, paint->opacity);
    cairo_move_to(cr, corner.x, corner.y);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void trace_path(cairo_t *cr, const Shape *shape, Theme theme)
{
    for (int i = 0; i < shape->point_count; i++)
        cairo_line_to(cr, shape->points[i].x, shape->points[i].y);
}

static void draw_path(cairo_t *cr, const Shape *shape, const Paint *paint)
{
    trace_path(cr, shape, paint->theme);
    fill_and_stroke(cr, &shape->style, paint);
}

/* The point `distance` along the way from `from` to `to`, but no further than `most` of it. */
static Point towards(Point from, Point to, double distance, double most)
{
    double length = hypot(to.x - from.x, to.y - from.y);
    return length > 0 ? point_mix(from, to, MIN(distance / length, most)) : from;
}

/* Where an arrow's shaft meets its head. */
static Point neck_of(const Shape *arrow, Theme theme)
{
    const Point *tip = &arrow->points[arrow->point_count - 1];
    return towards(*tip, tip[-1], HEAD_LENGTH + stroke_width(&arrow->style, theme) - 1, INFINITY);
}

void trace_shaft(cairo_t *cr, const Shape *arrow, Theme theme)
{
    const Point *points = arrow->points;
    Point neck = neck_of(arrow, theme);
    cairo_move_to(cr, points[0].x, points[0].y);
    if (arrow->kind == SHAPE_CURVE) {
        cairo_curve_to(cr, points[1].x, points[1].y, points[2].x, points[2].y, neck.x, neck.y);
        return;
    }
    for (int i = 1; i < arrow->point_count - 1; i++) {
        Point corner = points[i];
        Point before = towards(corner, points[i - 1], CORNER, 0.5);
        Point after = towards(corner, points[i + 1], CORNER, 0.45);
        cairo_line_to(cr, before.x, before.y);
        cairo_curve_to(cr, corner.x, corner.y, corner.x, corner.y, after.x, after.y);
    }
    cairo_line_to(cr, neck.x, neck.y);
}

void trace_head(cairo_t *cr, const Shape *arrow, Theme theme)
{
    Point tip = arrow->points[arrow->point_count - 1], neck = neck_of(arrow, theme);
    Point wing = {(neck.y - tip.y) / 2, (tip.x - neck.x) / 2};
    cairo_move_to(cr, tip.x, tip.y);
    cairo_line_to(cr, neck.x + wing.x, neck.y + wing.y);
    cairo_line_to(cr, neck.x - wing.x, neck.y - wing.y);
}

static void draw_arrow(cairo_t *cr, const Shape *shape, const Paint *paint)
{
    if (shape->point_count < 2)
        return;
    Style line = shape->style;
    line.fill = COLOUR_NONE;
    trace_shaft(cr, shape, paint->theme);
    fill_and_stroke(cr, &line, paint);
    trace_head(cr, shape, paint->theme);
    cairo_fill(cr);
}

static void draw_cells(cairo_t *cr, const Shape *shape, const Paint *paint)
{
    if (shape->rect.width <= 0 || shape->rect.height <= 0)
        return;
    guint32 pixels[TINT(HUE_COUNT - 1) + 1] = {0};
    for (guint i = COLOUR_NONE + 1; i < G_N_ELEMENTS(pixels); i++) {
        Rgb rgb = palette_colour(paint->theme, i);
        pixels[i] = 0xff000000 | (guint32)(rgb.red * 255) << 16 | (guint32)(rgb.green * 255) << 8 |
                    (guint32)(rgb.blue * 255);
    }
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, shape->columns, shape->rows);
    guint32 *data = (guint32 *)cairo_image_surface_get_data(image);
    for (int i = 0; data && i < shape->columns * shape->rows; i++)
        data[i] = pixels[shape->cells[i] % G_N_ELEMENTS(pixels)];
    cairo_surface_mark_dirty(image);

    cairo_save(cr);
    cairo_translate(cr, shape->rect.x, shape->rect.y);
    cairo_scale(cr, shape->rect.width / shape->columns, shape->rect.height / shape->rows);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cr, paint->opacity);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}

static Rect reach_of(const Shape *shape, const Paint *paint)
{
    return transform_rect(paint->to_scene, rect_inset(shape->rect, -2, -2));
}

static bool is_visible(const Shape *shape, const Paint *paint)
{
    return paint->opacity > 0 && rect_overlaps(reach_of(shape, paint), paint->clip);
}

static Rect ink_in_viewport(const Shape *shape, const Paint *paint)
{
    if (shape->kind == SHAPE_TEXT) {
        Point corner;
        PangoRectangle ink;
        pango_layout_get_pixel_extents(place_text(shape, &corner), &ink, NULL);
        return rect_inset((Rect){corner.x + ink.x, corner.y + ink.y, ink.width, ink.height}, -3,
                          -3);
    }
    double margin = stroke_width(&shape->style, paint->theme) + 2;
    if (shape->point_count == 0)
        return rect_inset(shape->rect, -margin, -margin);
    margin += HEAD_LENGTH;
    return rect_inset(rect_around(shape->points, shape->point_count), -margin, -margin);
}

Rect shape_ink(const Shape *shape, const Paint *paint)
{
    return is_visible(shape, paint) ? transform_rect(paint->to_scene, ink_in_viewport(shape, paint))
                                    : (Rect){0};
}

void draw_shape(cairo_t *cr, const Shape *shape, const Paint *paint)
{
    static void (*const drawers[])(cairo_t *, const Shape *, const Paint *) = {
        [SHAPE_BOX] = draw_box,     [SHAPE_TEXT] = draw_text,   [SHAPE_PATH] = draw_path,
        [SHAPE_ARROW] = draw_arrow, [SHAPE_CURVE] = draw_arrow, [SHAPE_CELLS] = draw_cells,
    };
    if (!is_visible(shape, paint))
        return;
    Rect reach = reach_of(shape, paint), clip = paint->clip;
    Rect visible = rect_intersection(reach, clip);
    bool cut = visible.width < reach.width - 0.01 || visible.height < reach.height - 0.01;
    cairo_save(cr);
    if (cut) {
        cairo_rectangle(cr, round(clip.x), round(clip.y), round(clip.width), round(clip.height));
        cairo_clip(cr);
    }
    cairo_translate(cr, paint->to_scene.offset.x, paint->to_scene.offset.y);
    cairo_scale(cr, paint->to_scene.scale, paint->to_scene.scale);
    drawers[shape->kind](cr, shape, paint);
    cairo_restore(cr);
}

void draw_background(cairo_t *cr, Theme theme)
{
    use_colour(cr, palette_colour(theme, COLOUR_PAGE), 1);
    cairo_paint(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
}

void scene_draw(const Scene *scene, cairo_t *cr, Theme theme)
{
    draw_background(cr, theme);
    for (guint i = 0; i < scene->shapes->len; i++) {
        Paint paint = paint_of(scene->shapes->pdata[i], theme, 1);
        draw_shape(cr, scene->shapes->pdata[i], &paint);
    }
}
