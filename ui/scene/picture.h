/* Scenes as picture files. Nothing here needs a display. */
#pragma once

#include "ui/scene/scene.h"

enum {
    PNG_FILE_SCALE = 2 /* the usual one, for sharp words */
};

/* The scene as a PNG image, `scale` pixels to a scene unit. */
GBytes *scene_to_png(const Scene *scene, Theme theme, double scale);

/* One PDF page for each scene. */
GBytes *scenes_to_pdf(const Scene *const *scenes, guint count, Theme theme);

/* Writes SVG, PNG or PDF, as the path's ending says. An old file is replaced all at once. */
gboolean scene_save(const Scene *scene, Theme theme, double png_scale, const char *path,
                    GError **error);

/* For a picture's bytes, or those of anything else that is exported. */
gboolean picture_save(GBytes *picture, const char *path, GError **error);
