/* Drawing a scene with cairo. The window and every export format use these same functions. */
#pragma once

#include "ui/scene/scene.h"

#include <cairo.h>

/* A shape's colours and place at one instant of an animation. */
typedef struct {
    Theme theme;
    Rgb fill, stroke;
    double opacity;
    Transform to_scene;
    Rect clip;
} Paint;

Paint paint_of(const Shape *shape, Theme theme, double opacity);

void scene_draw(const Scene *scene, cairo_t *cr, Theme theme);

/* Its two parts, for whoever draws a picture piece by piece. */
void draw_background(cairo_t *cr, Theme theme);
void draw_shape(cairo_t *cr, const Shape *shape, const Paint *paint);

/* A rectangle of the scene that holds all the ink of a shape; empty if draw_shape() would draw
 * nothing. */
Rect shape_ink(const Shape *shape, const Paint *paint);

/* The geometry of shapes, for a format that is not drawn by cairo. A tracer adds to the current
 * path. An arrow must have two points or more. */
double stroke_width(const Style *style, Theme theme);
Rect place_box(const Shape *shape, Theme theme, double *radius);
PangoLayout *place_text(const Shape *shape, Point *corner); /* valid until the next text */
void trace_path(cairo_t *cr, const Shape *shape, Theme theme);
void trace_shaft(cairo_t *cr, const Shape *arrow, Theme theme);
void trace_head(cairo_t *cr, const Shape *arrow, Theme theme);
