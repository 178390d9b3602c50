/* The widget that shows a page's scene, animates from one scene to the next, and turns clicks,
 * scrolling and keys into links. Arrow keys move among the links and Enter follows one. */
#pragma once

#include "ui/pages/page.h"

#include <gtk/gtk.h>

#define CANVAS_TYPE (canvas_get_type())
G_DECLARE_FINAL_TYPE(Canvas, canvas, JVMSCOPE, CANVAS, GtkWidget)

/* Takes effect at the next canvas_update(). A NULL view empties the canvas. */
void canvas_set_page(Canvas *canvas, const Page *page, View *view);

/* Builds the scene again, and gets there in this many milliseconds. */
void canvas_update(Canvas *canvas, int duration);

/* The page is built for the room that is left at this zoom. */
void canvas_set_zoom(Canvas *canvas, double zoom);

/* What a double click does, for the area that has the focus or the pointer, or else the main one.
 */
void canvas_toggle_filling(Canvas *canvas);

/* Opens the entry for finding things in the picture. False if the page has none. */
bool canvas_open_search(Canvas *canvas);

const Scene *canvas_get_scene(Canvas *canvas); /* or NULL */

/* The desktop's present look. */
Theme current_theme(void);
