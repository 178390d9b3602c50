/* Where each viewport is scrolled and zoomed to, which outlasts the scene that it belongs to. */
#include "ui/view/view.h"

#include <math.h>

enum {
    ZOOM_UNIT = 10000 /* settings are whole numbers */
};

static char *key_of(const char *viewport, const char *part)
{
    return g_strconcat(viewport, ".", part, NULL);
}

Point view_scroll(const View *view, const char *viewport)
{
    g_autofree char *x = key_of(viewport, "x"), *y = key_of(viewport, "y");
    return (Point){(double)view_get_int(view, x, 0), (double)view_get_int(view, y, 0)};
}

void view_restore_viewport(const View *view, Viewport *viewport)
{
    g_autofree char *zoom = key_of(viewport->id, "scale");
    viewport->offset = view_scroll(view, viewport->id);
    viewport->zoom = (double)view_get_int(view, zoom, ZOOM_UNIT) / ZOOM_UNIT;
}

void view_remember_viewport(View *view, const Viewport *viewport)
{
    g_autofree char *x = key_of(viewport->id, "x"), *y = key_of(viewport->id, "y"),
                    *zoom = key_of(viewport->id, "scale");
    view_set_int(view, x, (gint64)viewport->offset.x);
    view_set_int(view, y, (gint64)viewport->offset.y);
    view_set_int(view, zoom, llround(viewport->zoom * ZOOM_UNIT));
}

void view_reveal(View *view, const char *viewport, Rect window, const char *id, Rect wanted)
{
    g_autofree char *key = key_of(viewport, "revealed");
    g_autofree char *occasion =
        g_strdup_printf("%s %" G_GINT64_FORMAT ".%" G_GINT64_FORMAT " %d", id,
                        view_moment(view).step, view_moment(view).substep, (int)window.height);
    if (g_strcmp0(view_get(view, key, NULL), occasion) == 0)
        return;
    view_set(view, key, occasion);
    Viewport scrolled = {.id = viewport, .rect = window};
    view_restore_viewport(view, &scrolled);
    scrolled.offset = viewport_offset_to_show(&scrolled, wanted);
    view_remember_viewport(view, &scrolled);
}

Viewport *view_end_viewport(View *view, Scene *scene, const char *reveal)
{
    Viewport *viewport = scene_end_viewport(scene);
    const Shape *wanted = scene_find(scene, reveal);
    if (wanted)
        view_reveal(view, viewport->id, viewport->rect, reveal, wanted->rect);
    view_restore_viewport(view, viewport);
    viewport_update(viewport);
    view_remember_viewport(view, viewport);
    return viewport;
}
