/* Hands a tiled image to GTK. A tile that has not changed keeps its render node, so GTK does not
 * send it to the screen again. */
#pragma once

#include "ui/scene/tiles.h"

#include <gtk/gtk.h>

typedef struct {
    Tiles tiles;
    GPtrArray *nodes;
} TileNodes;

typedef struct {
    int width, height;
    int factor;   /* the device's pixels in one unit of width or height */
    double scale; /* of the scene */
} PictureSize;

GskRenderNode *tile_nodes_render(TileNodes *tile_nodes, const AnimationFrame *frame,
                                 PictureSize size); /* a new reference */
void tile_nodes_clear(TileNodes *tile_nodes);
