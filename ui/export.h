/* Pages as pictures, outside the window. Nothing here needs a display. */
#pragma once

#include "engine/session/session.h"
#include "ui/pages/page.h"

enum {
    EXPORT_WIDTH = 1200,
    EXPORT_HEIGHT = 750
};

/* An error that lists the pages if there is none of this name. */
const Page *export_find_page(const char *name, GError **error);

/* Everything that the page needs to draw the session's present moment. `select` is as for
 * view_stage(). It blocks, and any thread may call it. */
View *export_fetch(Session *session, const Page *page, const char *select, GError **error);

/* The page with the moment's sentence below it. */
Scene *export_scene(const Page *page, View *view);

/* A 16:9 slide: the page, with a heading, the code, the end of the output and a caption. */
Scene *export_slide(const Page *page, View *view, const char *heading, const char *caption);

/* Writes export_scene() as .svg, .png or .pdf. */
gboolean export_save(const Page *page, View *view, const char *path, GError **error);
