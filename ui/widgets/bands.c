#include "ui/widgets/bands.h"

enum {
    BAND_HEIGHT = 32,
    OVERLAP = 1 /* so that no seam shows on a screen with a fractional scale */
};

static cairo_surface_t *image_new(const Bands *bands)
{
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24, bands->width * bands->factor,
                                      bands->height * bands->factor);
}

cairo_t *bands_begin(Bands *bands, int width, int height, int factor)
{
    if (width != bands->width || height != bands->height || factor != bands->factor) {
        bands_clear(bands);
        *bands = (Bands){.width = width, .height = height, .factor = factor};
        bands->shown = image_new(bands);
        bands->next = image_new(bands);
        bands->nodes = g_ptr_array_new_with_free_func((GDestroyNotify)gsk_render_node_unref);
    }
    cairo_t *cr = cairo_create(bands->next);
    cairo_scale(cr, factor, factor);
    return cr;
}

static guint8 *row_of(const Bands *bands, cairo_surface_t *image, int y)
{
    return cairo_image_surface_get_data(image) +
           (ptrdiff_t)y * bands->factor * cairo_image_surface_get_stride(image);
}

static bool has_changed(const Bands *bands, int top, int bottom)
{
    const guint8 *start = row_of(bands, bands->next, top);
    return memcmp(start, row_of(bands, bands->shown, top),
                  row_of(bands, bands->next, bottom) - start) != 0;
}

static GskRenderNode *band_new(const Bands *bands, int top, int bottom)
{
    cairo_surface_t *rows = cairo_image_surface_create_for_data(
        row_of(bands, bands->next, top), CAIRO_FORMAT_RGB24, bands->width * bands->factor,
        (bottom - top) * bands->factor, cairo_image_surface_get_stride(bands->next));
    cairo_surface_set_device_scale(rows, bands->factor, bands->factor);
    GskRenderNode *node =
        gsk_cairo_node_new(&GRAPHENE_RECT_INIT(0, top, bands->width, bottom - top));
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, rows, 0, top);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_finish(rows); /* the node takes its own copy of the pixels */
    cairo_surface_destroy(rows);
    return node;
}

GskRenderNode *bands_end(Bands *bands, cairo_t *cr)
{
    cairo_destroy(cr);
    cairo_surface_flush(bands->next);
    GPtrArray *nodes = bands->nodes;
    bool has_pixels =
        cairo_image_surface_get_data(bands->next) && cairo_image_surface_get_data(bands->shown);
    for (int top = 0; has_pixels && top < bands->height; top += BAND_HEIGHT) {
        int bottom = MIN(top + BAND_HEIGHT + OVERLAP, bands->height);
        guint index = top / BAND_HEIGHT;
        if (index == nodes->len) {
            g_ptr_array_add(nodes, band_new(bands, top, bottom));
        } else if (has_changed(bands, top, bottom)) {
            gsk_render_node_unref(nodes->pdata[index]);
            nodes->pdata[index] = band_new(bands, top, bottom);
        }
    }
    cairo_surface_t *spare = bands->shown;
    bands->shown = bands->next;
    bands->next = spare;
    return gsk_container_node_new((GskRenderNode **)nodes->pdata, nodes->len);
}

void bands_clear(Bands *bands)
{
    g_clear_pointer(&bands->shown, cairo_surface_destroy);
    g_clear_pointer(&bands->next, cairo_surface_destroy);
    g_clear_pointer(&bands->nodes, g_ptr_array_unref);
    *bands = (Bands){0};
}
