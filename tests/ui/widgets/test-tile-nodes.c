/* Redrawing only the tiles that changed must give the same picture as drawing all of it. */
#include "tests/ui/stepper.h"
#include "ui/widgets/tile_nodes.h"

static void draw_directly(const Shape *shape, const Paint *paint, gpointer cr)
{
    draw_shape(cr, shape, paint);
}

/* Draws the node, or without one the whole picture. */
static cairo_surface_t *image_of(GskRenderNode *node, const AnimationFrame *frame, PictureSize size)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, size.width * size.factor, size.height * size.factor);
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, size.factor, size.factor);
    if (node) {
        gsk_render_node_draw(node, cr);
    } else {
        cairo_scale(cr, size.scale, size.scale);
        draw_background(cr, frame->theme);
        animation_frame_visit(frame, draw_directly, cr);
    }
    cairo_destroy(cr);
    cairo_surface_flush(image);
    return image;
}

/* cairo smooths an edge a little differently when a clip cuts it. */
static void assert_tiles_match(TileNodes *tile_nodes, const AnimationFrame *frame, PictureSize size)
{
    enum {
        SMOOTHING = 40
    };
    GskRenderNode *node = tile_nodes_render(tile_nodes, frame, size);
    cairo_surface_t *shown = image_of(node, frame, size), *whole = image_of(NULL, frame, size);
    const guint8 *a = cairo_image_surface_get_data(shown), *b = cairo_image_surface_get_data(whole);
    int count = cairo_image_surface_get_stride(whole) * cairo_image_surface_get_height(whole);
    int difference = 0;
    for (int i = 0; i < count; i += 4)
        for (int channel = i; channel < i + 3; channel++)
            difference = MAX(difference, abs(a[channel] - b[channel]));
    g_assert_cmpint(difference, <=, SMOOTHING);
    cairo_surface_destroy(shown);
    cairo_surface_destroy(whole);
    gsk_render_node_unref(node);
}

static void follow_page(Stepper *stepper, const Page *page, TileNodes *tile_nodes, PictureSize size)
{
    g_autoptr(Scene) earlier = NULL;
    Theme theme = g_test_rand_int_range(0, 2) ? THEME_DARK : THEME_LIGHT;
    for (int step = 0; step < (test_is_full() ? 30 : 4); step++) {
        if (!stepper_move(stepper, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_FORWARD)))
            stepper_move(stepper, request_begin());
        g_autoptr(View) view = export_fetch(stepper->session, page, NULL, NULL);
        Scene *scene = page_scene(page, view, size.width / size.scale, size.height / size.scale);
        const Shape *focused =
            scene->shapes->pdata[g_test_rand_int_range(0, (int)scene->shapes->len)];
        assert_tiles_match(
            tile_nodes,
            &(AnimationFrame){earlier, scene, g_test_rand_double(), theme, focused, focused}, size);
        assert_tiles_match(tile_nodes, &(AnimationFrame){earlier, scene, 1, theme, NULL, NULL},
                           size);
        g_clear_pointer(&earlier, scene_free);
        earlier = scene;
    }
}

static void test_tiles(void)
{
    static const PictureSize sizes[] = {{1000, 600, 1, 1}, {801, 483, 1, 0.9}, {450, 270, 2, 0.5}};
    g_type_ensure(GSK_TYPE_CAIRO_NODE);
    g_auto(Stepper) stepper = stepper_start("Shapes");
    TileNodes tile_nodes = {0};
    for (size_t i = 0; pages[i]; i++)
        follow_page(&stepper, pages[i], &tile_nodes, sizes[i / 2 % G_N_ELEMENTS(sizes)]);
    tile_nodes_clear(&tile_nodes);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/tile-nodes/match-whole-picture", test_tiles);
    return g_test_run();
}
