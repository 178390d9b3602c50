/*
 * A picture that is handed to GTK in horizontal bands. A step changes little of a page, and a band
 * whose pixels are as they were keeps its render node, so GTK does not send it to the screen again.
 */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    cairo_surface_t *shown, *next;
    GPtrArray *nodes;
    int width, height, factor; /* `factor` device pixels make one unit of width or height */
} Bands;

/* The caller paints the whole picture with this context, then gives it to bands_end(). */
cairo_t *bands_begin(Bands *bands, int width, int height, int factor);
GskRenderNode *bands_end(Bands *bands, cairo_t *cr); /* a new reference */

void bands_clear(Bands *bands);
