/* Drawing only what has changed.
 *
 * A step changes little of a page. So the picture is divided into tiles, each with a fingerprint, a
 * hash of the shapes that touch it, and a tile whose fingerprint is as it was is not drawn
 * again. */
#pragma once

#include "ui/scene/motion.h"

typedef struct {
    cairo_rectangle_int_t area; /* in pixels of the image */
    guint64 fingerprint;
    bool has_changed; /* in the latest tiles_draw() */
} Tile;

typedef struct {
    cairo_surface_t *image;
    Tile *all; /* row by row */
    int columns, rows;
} Tiles;

/* Draws the tiles that have changed, and may overwrite the others' part of the image, so the caller
 * keeps a copy of each. All have changed if the size has. */
void tiles_draw(Tiles *tiles, const AnimationFrame *frame, int width, int height, double scale);
void tiles_clear(Tiles *tiles);

static inline int tiles_count(const Tiles *tiles)
{
    return tiles->columns * tiles->rows;
}
