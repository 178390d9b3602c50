/* Drawing a scene with cairo. The window and every export format use these same functions. */
#pragma once

#include "ui/scene/scene.h"

#include <cairo.h>

void scene_draw(const Scene *scene, cairo_t *cr, Theme theme);

/* One frame of the change from `earlier` to `scene`, with `progress` going from 0 to 1. */
void scene_draw_between(const Scene *earlier, const Scene *scene, double progress, cairo_t *cr,
                        Theme theme);

/* A ring around a shape, for the keyboard focus. */
void shape_draw_focus(const Shape *shape, cairo_t *cr, Theme theme);
