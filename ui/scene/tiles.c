#include "ui/scene/tiles.h"

#include <math.h>

enum {
    TILE_WIDTH = 192,
    TILE_HEIGHT = 48,
};

/* One of the two passes over a picture's shapes. */
typedef struct {
    Tiles *tiles;
    double scale;
    guint64 *fingerprints;
    cairo_t *clipped, *unclipped;
} Pass;

static guint64 mix_word(guint64 hash, guint64 word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

static guint64 mix_bytes(guint64 hash, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof hash) {
        guint64 word = 0;
        memcpy(&word, (const char *)bytes + done, MIN(sizeof word, size - done));
        hash = mix_word(hash, word);
    }
    return mix_word(hash, size);
}

/* Of everything that draw_shape() looks at. */
static guint64 fingerprint_of(const Shape *shape, const Paint *paint)
{
    const Style *style = &shape->style;
    const double traits[] = {shape->kind,   shape->columns,    style->fill,   style->stroke,
                             style->radius, style->line_width, style->dashed, style->font,
                             style->align,  style->wrap,       paint->opacity};
    guint64 hash = mix_bytes(0, traits, sizeof traits);
    hash = mix_bytes(hash, (Rect[]){shape->rect, paint->clip}, 2 * sizeof(Rect));
    hash = mix_bytes(hash, &paint->to_scene, sizeof(Transform));
    hash = mix_bytes(hash, (Rgb[]){paint->fill, paint->stroke}, 2 * sizeof(Rgb));
    hash = mix_bytes(hash, shape->text, shape->text ? strlen(shape->text) : 0);
    hash = mix_bytes(hash, shape->points, shape->point_count * sizeof(Point));
    return mix_bytes(hash, shape->cells, (size_t)shape->columns * shape->rows);
}

/* The columns and rows of the tiles that a shape touches. */
static cairo_rectangle_int_t tiles_under(const Pass *pass, const Shape *shape, const Paint *paint)
{
    Rect ink = shape_ink(shape, paint);
    if (!(ink.width > 0 && ink.height > 0))
        return (cairo_rectangle_int_t){0};
    double across = pass->scale / TILE_WIDTH, down = pass->scale / TILE_HEIGHT;
    int columns = pass->tiles->columns, rows = pass->tiles->rows;
    int left = (int)CLAMP(ink.x * across, 0, columns), top = (int)CLAMP(ink.y * down, 0, rows);
    int right = (int)CLAMP(ceil(rect_right(ink) * across), 0, columns);
    int bottom = (int)CLAMP(ceil(rect_bottom(ink) * down), 0, rows);
    return (cairo_rectangle_int_t){left, top, right - left, bottom - top};
}

static void leave_fingerprint(const Shape *shape, const Paint *paint, gpointer data)
{
    const Pass *pass = data;
    cairo_rectangle_int_t under = tiles_under(pass, shape, paint);
    guint64 fingerprint = under.width > 0 ? fingerprint_of(shape, paint) : 0;
    for (int row = under.y; row < under.y + under.height; row++) {
        for (int column = under.x; column < under.x + under.width; column++) {
            guint64 *sum = &pass->fingerprints[row * pass->tiles->columns + column];
            *sum = mix_word(*sum, fingerprint);
        }
    }
}

static void draw_if_on_changed_tile(const Shape *shape, const Paint *paint, gpointer data)
{
    const Pass *pass = data;
    cairo_rectangle_int_t under = tiles_under(pass, shape, paint);
    bool is_needed = false;
    for (int row = under.y; row < under.y + under.height; row++)
        for (int column = under.x; column < under.x + under.width; column++)
            is_needed |= pass->tiles->all[row * pass->tiles->columns + column].has_changed;
    /* Under a clip of several rectangles, cairo shaves the tops off hinted letters. */
    if (is_needed)
        draw_shape(shape->kind == SHAPE_TEXT ? pass->unclipped : pass->clipped, shape, paint);
}

static void lay_tiles(Tiles *tiles, int width, int height)
{
    tiles_clear(tiles);
    tiles->image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    if (cairo_surface_status(tiles->image) != CAIRO_STATUS_SUCCESS)
        return;
    tiles->columns = (width + TILE_WIDTH - 1) / TILE_WIDTH;
    tiles->rows = (height + TILE_HEIGHT - 1) / TILE_HEIGHT;
    tiles->all = g_new0(Tile, tiles_count(tiles));
    for (int i = 0; i < tiles_count(tiles); i++) {
        int x = i % tiles->columns * TILE_WIDTH, y = i / tiles->columns * TILE_HEIGHT;
        tiles->all[i].area =
            (cairo_rectangle_int_t){x, y, MIN(TILE_WIDTH, width - x), MIN(TILE_HEIGHT, height - y)};
    }
}

static void find_changes(Tiles *tiles, const AnimationFrame *frame, double scale)
{
    g_autofree guint64 *fingerprints = g_new(guint64, tiles_count(tiles));
    for (int i = 0; i < tiles_count(tiles); i++)
        fingerprints[i] = mix_bytes(frame->theme, &scale, sizeof scale);
    animation_frame_visit(frame, leave_fingerprint,
                          &(Pass){tiles, scale, fingerprints, NULL, NULL});
    for (int i = 0; i < tiles_count(tiles); i++) {
        tiles->all[i].has_changed = tiles->all[i].fingerprint != fingerprints[i];
        tiles->all[i].fingerprint = fingerprints[i];
    }
}

void tiles_draw(Tiles *tiles, const AnimationFrame *frame, int width, int height, double scale)
{
    if (!tiles->image || cairo_image_surface_get_width(tiles->image) != width ||
        cairo_image_surface_get_height(tiles->image) != height)
        lay_tiles(tiles, width, height);
    find_changes(tiles, frame, scale);

    cairo_t *cr = cairo_create(tiles->image), *unclipped = cairo_create(tiles->image);
    for (int i = 0; i < tiles_count(tiles); i++) {
        const Tile *tile = &tiles->all[i];
        if (tile->has_changed)
            cairo_rectangle(cr, tile->area.x, tile->area.y, tile->area.width, tile->area.height);
    }
    cairo_clip(cr);
    cairo_scale(cr, scale, scale);
    cairo_scale(unclipped, scale, scale);
    draw_background(cr, frame->theme);
    animation_frame_visit(frame, draw_if_on_changed_tile,
                          &(Pass){tiles, scale, NULL, cr, unclipped});
    cairo_destroy(unclipped);
    cairo_destroy(cr);
    cairo_surface_flush(tiles->image);
}

void tiles_clear(Tiles *tiles)
{
    g_clear_pointer(&tiles->image, cairo_surface_destroy);
    g_free(tiles->all);
    *tiles = (Tiles){0};
}
