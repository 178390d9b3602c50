/* The short cuts that make a frame quick must give what the long way gives. */
#include "engine/client/record.h"
#include "ui/widgets/bands.h"

/* The sizes cross those at which a record's table of offsets gets wider. */
static void test_lookup(void)
{
    for (int count = 0; count < 5000; count += 1 + count / 3) {
        Record builder = RECORD_INIT;
        for (int i = 0; i < count; i++) {
            g_autofree char *key = g_strdup_printf("%d", count - i);
            record_take_string(&builder, key, g_strnfill(g_test_rand_int_range(0, 20), '1'));
        }
        g_autoptr(GVariant) record = g_variant_ref_sink(record_end(&builder));
        g_assert_false(record_has(record, ""));
        for (int i = 0; i <= count + 1; i += 1 + i / 50) {
            g_autofree char *key = g_strdup_printf("%d", i);
            g_autoptr(GVariant) found = record_get(record, key);
            g_autoptr(GVariant) expected = g_variant_lookup_value(record, key, NULL);
            g_assert_true(expected ? found && g_variant_equal(found, expected) : !found);
        }
    }
}

static void test_plain_values(void)
{
    for (gsize length = 0; length < 70000; length += length < 300 ? 1 : 997) {
        g_autofree char *text = g_strnfill(length, 's');
        g_autoptr(GVariant) record = g_variant_ref_sink(g_variant_new_parsed(
            "{'yes': <true>, 'no': <false>, 'text': <%s>, 'eight ch': <-7>, 'seven c': <int64 -9>,"
            " 'texts': <['a']>, 'longs': <[int64 1]>, 'boxed': <<1>>, '': <byte 1>}",
            text));
        g_assert_true(record_bool(record, "yes"));
        g_assert_false(record_bool(record, "no") || record_bool(record, ""));
        g_assert_cmpstr(record_string(record, "text", NULL), ==, text);
        g_assert_cmpint(record_int(record, "eight ch", 0), ==, -7);
        g_assert_cmpint(record_int(record, "seven c", 0), ==, -9);
        g_assert_null(record_string(record, "texts", NULL));
        g_assert_cmpint(record_int(record, "longs", 5), ==, 5);
        g_assert_cmpint(record_int(record, "boxed", 5), ==, 5);
        g_assert_true(record_has(record, "") && record_has(record, "texts"));
    }
}

static void paint(cairo_t *cr, int top)
{
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0.2, 0.4, 0.6);
    cairo_arc(cr, 20, top + 5, 5, 0, 2 * G_PI);
    cairo_fill(cr);
}

/* Draws the node, or without one paints directly. */
static GBytes *pixels_of(GskRenderNode *node, int top, int height, int factor)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 50 * factor, height * factor);
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, factor, factor);
    if (node)
        gsk_render_node_draw(node, cr);
    else
        paint(cr, top);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    GBytes *pixels = g_bytes_new(cairo_image_surface_get_data(image),
                                 (gsize)cairo_image_surface_get_stride(image) * height * factor);
    cairo_surface_destroy(image);
    return pixels;
}

static void test_bands(void)
{
    g_type_ensure(GSK_TYPE_CAIRO_NODE);
    Bands bands = {0};
    for (int round = 0; round < 200; round++) {
        int height = 90 + round / 25, factor = 1 + round / 110;
        int top = g_test_rand_int_range(-10, height);
        cairo_t *cr = bands_begin(&bands, 50, height, factor);
        paint(cr, top);
        GskRenderNode *node = bands_end(&bands, cr);
        g_autoptr(GBytes) shown = pixels_of(node, top, height, factor);
        g_autoptr(GBytes) expected = pixels_of(NULL, top, height, factor);
        g_assert_true(g_bytes_equal(shown, expected));
        gsk_render_node_unref(node);
    }
    bands_clear(&bands);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shortcuts/lookup", test_lookup);
    g_test_add_func("/shortcuts/plain-values", test_plain_values);
    g_test_add_func("/shortcuts/bands", test_bands);
    return g_test_run();
}
