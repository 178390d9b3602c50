/* The Tools pane: what jstack, jstat, jmap, jinfo or jcmd would print at the moment on screen.
 * Their lines are long and lead into the picture, so it lies across the foot of whichever page is
 * open, and slides and web pages have it too. SETTING_TOOL opens it. */
#pragma once

#include "ui/view/view.h"

#define FIRST_TOOL "jstack"

/* NULL while it is closed. The reply becomes view->tool. */
Request *tools_pane_query(const View *view);

/* How much of a page's height it takes: none, some or all. */
double tools_pane_height(const View *view, double page_height);
void tools_pane_add(Scene *scene, Rect bounds, View *view);
