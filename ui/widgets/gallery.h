/* The lessons, as cards with pictures under a heading for each topic. A card activates
 * win.open-path with its lesson's path. */
#pragma once

#include <adwaita.h>

#define GALLERY_TYPE (gallery_get_type())
G_DECLARE_FINAL_TYPE(Gallery, gallery, JVMSCOPE, GALLERY, AdwBin)

enum {
    GALLERY_PICTURE_WIDTH = 264,
    GALLERY_PICTURE_HEIGHT = 156
};

/* Cards are numbered from 0 in the order added. */
void gallery_add(Gallery *gallery, const char *topic, const char *title, const char *summary,
                 const char *path);
void gallery_set_picture(Gallery *gallery, guint card, const char *png_path);
