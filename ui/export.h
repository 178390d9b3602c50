/* Pages as pictures, outside the window. Nothing here needs a display. */
#pragma once

#include "engine/session/session.h"
#include "ui/pages/page.h"

#define EXPORT_SIZE ((Point){1200, 750})

enum {
    EXPORT_SMALLEST = 320, /* of each side */
    EXPORT_LARGEST = 8000,
    CAPTION_MARGIN = 8,
};

/* An error that lists the pages if there is none of this name. */
const Page *export_find_page(const char *name, GError **error);

/* Everything that the page needs to draw the session's present moment. `select` is as for
 * view_apply_selector(). It blocks, and any thread may call it. */
View *export_fetch(Session *session, const Page *page, const char *select, GError **error);

/* The page with the moment's sentence below it. scene_is_cropped() tells whether it did not fit. */
Scene *export_scene(const Page *page, View *view, Point size);

/* The same, from EXPORT_SIZE up to the size that holds it all. The session must not have moved. */
Scene *export_whole_scene(Session *session, const Page *page, View *view, GError **error);

/* Cuts what the text takes off the bottom of `rest`. */
void add_caption_below(Scene *scene, Rect *rest, const char *text);
