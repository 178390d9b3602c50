#include "ui/widgets/tile_nodes.h"

enum {
    BYTES_PER_PIXEL = 4
};

/* It overlaps the next tiles by one unit, so that no seam shows under a fractional scale. */
static GskRenderNode *node_new(cairo_surface_t *image, cairo_rectangle_int_t area, int factor)
{
    int width = MIN(area.width + factor, cairo_image_surface_get_width(image) - area.x);
    int height = MIN(area.height + factor, cairo_image_surface_get_height(image) - area.y);
    ptrdiff_t stride = cairo_image_surface_get_stride(image);
    guint8 *corner =
        cairo_image_surface_get_data(image) + area.y * stride + (ptrdiff_t)area.x * BYTES_PER_PIXEL;
    cairo_surface_t *pixels =
        cairo_image_surface_create_for_data(corner, CAIRO_FORMAT_RGB24, width, height, (int)stride);
    cairo_surface_set_device_scale(pixels, factor, factor);

    graphene_rect_t bounds = GRAPHENE_RECT_INIT(area.x, area.y, width, height);
    graphene_rect_scale(&bounds, 1.0F / (float)factor, 1.0F / (float)factor, &bounds);
    GskRenderNode *node = gsk_cairo_node_new(&bounds);
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_set_source_surface(cr, pixels, bounds.origin.x, bounds.origin.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_finish(pixels); /* the node takes its own copy */
    cairo_surface_destroy(pixels);
    return node;
}

GskRenderNode *tile_nodes_render(TileNodes *tile_nodes, const AnimationFrame *frame,
                                 PictureSize size)
{
    Tiles *tiles = &tile_nodes->tiles;
    int factor = size.factor;
    tiles_draw(tiles, frame, size.width * factor, size.height * factor, size.scale * factor);

    g_autoptr(GPtrArray) earlier = tile_nodes->nodes;
    tile_nodes->nodes = g_ptr_array_new_with_free_func((GDestroyNotify)gsk_render_node_unref);
    for (int i = 0; i < tiles_count(tiles); i++)
        g_ptr_array_add(tile_nodes->nodes, tiles->all[i].has_changed
                                               ? node_new(tiles->image, tiles->all[i].area, factor)
                                               : gsk_render_node_ref(earlier->pdata[i]));
    return gsk_container_node_new((GskRenderNode **)tile_nodes->nodes->pdata,
                                  tile_nodes->nodes->len);
}

void tile_nodes_clear(TileNodes *tile_nodes)
{
    tiles_clear(&tile_nodes->tiles);
    g_clear_pointer(&tile_nodes->nodes, g_ptr_array_unref);
}
