#include "ui/scene/picture.h"

#include "ui/scene/draw.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <glib/gi18n.h>

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static void draw_on(cairo_surface_t *surface, const Scene *scene, Theme theme, double scale)
{
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, scale, scale);
    scene_draw(scene, cr, theme);
    cairo_destroy(cr);
}

static GBytes *finish(cairo_surface_t *surface, GByteArray *bytes)
{
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    return g_byte_array_free_to_bytes(bytes);
}

GBytes *scene_to_png(const Scene *scene, Theme theme, double scale)
{
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(scene->width * scale), (int)(scene->height * scale));
    draw_on(surface, scene, theme, scale);
    cairo_surface_write_to_png_stream(surface, append, bytes);
    return finish(surface, bytes);
}

static GBytes *scene_to_svg(const Scene *scene, Theme theme)
{
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append, bytes, scene->width, scene->height);
    draw_on(surface, scene, theme, 1);
    return finish(surface, bytes);
}

GBytes *scenes_to_pdf(const Scene *const *scenes, guint count, Theme theme)
{
    GByteArray *bytes = g_byte_array_new();
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, bytes, 1, 1);
    for (guint i = 0; i < count; i++) {
        cairo_pdf_surface_set_size(surface, scenes[i]->width, scenes[i]->height);
        draw_on(surface, scenes[i], theme, 1);
        cairo_surface_show_page(surface);
    }
    return finish(surface, bytes);
}

gboolean picture_save(GBytes *picture, const char *path, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(picture, &size);
    if (g_file_set_contents(path, data, (gssize)size, NULL))
        return TRUE;
    /* GLib's own message names a temporary file. */
    int cause = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), _("cannot write to %s: %s"),
                path, g_strerror(cause));
    return FALSE;
}

gboolean scene_save(const Scene *scene, Theme theme, double png_scale, const char *path,
                    GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    g_autoptr(GBytes) picture = NULL;
    if (g_str_has_suffix(name, ".png")) {
        picture = scene_to_png(scene, theme, png_scale);
    } else if (g_str_has_suffix(name, ".svg")) {
        picture = scene_to_svg(scene, theme);
    } else if (g_str_has_suffix(name, ".pdf")) {
        picture = scenes_to_pdf(&scene, 1, theme);
    } else {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("%s: the name of a picture must end in .svg, .png or .pdf"), path);
        return FALSE;
    }
    return picture_save(picture, path, error);
}
