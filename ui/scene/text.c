#include "ui/scene/text.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <stdbool.h>

#define PROSE "Cantarell,Noto Sans CJK SC,sans-serif"
#define CODE "DejaVu Sans Mono,Noto Sans Mono CJK SC,monospace"

enum {
    CACHED_LAYOUTS = 4000,
    CACHED_WIDTHS = 50000, /* in each font: more than one picture's fields and elements */
    UNLIMITED = -1
};

static const struct {
    const char *face;
    double size;
} fonts[FONT_COUNT] = {
    [FONT_BODY] = {PROSE, 14},
    [FONT_SMALL] = {PROSE, 13},
    [FONT_LABEL] = {PROSE " Bold", 13},
    [FONT_HEADING] = {PROSE " Bold", 15.5},
    [FONT_CAPTION] = {PROSE, 18},
    [FONT_LARGE] = {PROSE " Bold", 19},
    [FONT_CODE] = {CODE, 13.5},
    [FONT_CODE_SMALL] = {CODE, 13},
    [FONT_CODE_BOLD] = {CODE " Bold", 13.5},
};

/* Unhinted metrics make a text equally wide at every zoom and in every export format. */
static PangoContext *shared_context(void)
{
    static PangoContext *context;
    if (context)
        return context;
    context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

static PangoLayout *shape(Font font, const char *text, int width, gboolean wrap)
{
    PangoLayout *layout = pango_layout_new(shared_context());
    PangoFontDescription *description = pango_font_description_from_string(fonts[font].face);
    pango_font_description_set_absolute_size(description, fonts[font].size * PANGO_SCALE);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);

    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga 0, calt 0"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_text(layout, valid, -1);
    pango_layout_set_single_paragraph_mode(layout, !wrap);
    pango_layout_set_width(layout, width == UNLIMITED ? -1 : width * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, wrap ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    return layout;
}

typedef struct {
    Font font;
    int width;
    gboolean wrap;
    char *text;
} LayoutKey;

static guint layout_key_hash(gconstpointer data)
{
    const LayoutKey *key = data;
    return (g_str_hash(key->text) * FONT_COUNT + key->font) * 31 + key->width;
}

static gboolean layout_key_equal(gconstpointer first, gconstpointer second)
{
    const LayoutKey *a = first, *b = second;
    return a->font == b->font && a->width == b->width && a->wrap == b->wrap &&
           g_str_equal(a->text, b->text);
}

static void layout_key_free(gpointer key)
{
    g_free(((LayoutKey *)key)->text);
    g_free(key);
}

static PangoLayout *cached(Font font, const char *text, int width, gboolean wrap)
{
    static GHashTable *cache;
    if (!cache)
        cache = g_hash_table_new_full(layout_key_hash, layout_key_equal, layout_key_free,
                                      g_object_unref);

    LayoutKey key = {font, width, wrap, (char *)(text ? text : "")};
    PangoLayout *layout = g_hash_table_lookup(cache, &key);
    if (layout)
        return layout;
    if (g_hash_table_size(cache) >= CACHED_LAYOUTS)
        g_hash_table_remove_all(cache);
    layout = shape(font, key.text, width, wrap);
    key.text = g_strdup(key.text);
    g_hash_table_insert(cache, g_memdup2(&key, sizeof key), layout);
    return layout;
}

PangoLayout *text_layout(Font font, const char *text, double width, gboolean wrap)
{
    if (!wrap && text_width(font, text) <= width + 0.5)
        return cached(font, text, UNLIMITED, FALSE);
    return cached(font, text, MAX((int)width, 1), wrap);
}

/* In Pango's units. A large picture measures far more texts than it shows, so widths are kept
 * apart from the layouts, which are large. */
static int measure(Font font, const char *text)
{
    static GHashTable *caches[FONT_COUNT];
    if (!caches[font])
        caches[font] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gpointer known;
    if (g_hash_table_lookup_extended(caches[font], text, NULL, &known))
        return GPOINTER_TO_INT(known);
    if (g_hash_table_size(caches[font]) >= CACHED_WIDTHS)
        g_hash_table_remove_all(caches[font]);
    int width;
    pango_layout_get_size(cached(font, text, UNLIMITED, FALSE), &width, NULL);
    g_hash_table_insert(caches[font], g_strdup(text), GINT_TO_POINTER(width));
    return width;
}

/* A large picture measures thousands of numbers, and in a monospaced font that is only counting.
 * Negative if the text has a character that may be of another width. */
static double count_width(Font font, const char *text)
{
    static struct {
        int advance;
        bool has_ellipsis;
    } metrics[FONT_COUNT];
    if (!metrics[font].advance) {
        metrics[font].advance = measure(font, "0");
        metrics[font].has_ellipsis = measure(font, "0…") == 2 * metrics[font].advance;
    }
    int count = 0;
    for (; *text; count++) {
        if (*text >= ' ' && *text <= '~')
            text++;
        else if (metrics[font].has_ellipsis && g_str_has_prefix(text, "…"))
            text += strlen("…");
        else
            return -1;
    }
    return (double)metrics[font].advance * count;
}

double text_width(Font font, const char *text)
{
    double counted = font >= FONT_CODE && text ? count_width(font, text) : -1;
    return ceil((counted >= 0 ? counted : measure(font, text ?: "")) / PANGO_SCALE);
}

double text_height(Font font, const char *text, double width)
{
    int height;
    pango_layout_get_pixel_size(text_layout(font, text, width, TRUE), NULL, &height);
    return height;
}

double font_size(Font font)
{
    return fonts[font].size;
}
