/* Hands a tiled image to GTK. A tile that has not changed keeps its render node, so GTK does not
 * send it to the screen again. */
#pragma once

#include "ui/scene/tiles.h"

#include <gtk/gtk.h>

typedef struct {
    Tiles tiles;
    GPtrArray *nodes;
} Mosaic;

typedef struct {
    int width, height;
    int factor;   /* the device's pixels in one unit of width or height */
    double scale; /* of the scene */
} MosaicSize;

GskRenderNode *mosaic_render(Mosaic *mosaic, const Still *still,
                             MosaicSize size); /* a new reference */
void mosaic_clear(Mosaic *mosaic);
