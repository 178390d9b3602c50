/* How far the pane that fills a page is magnified. It starts large, and is reduced until nothing is
 * cut or out of view. While the user steps it is never raised again, so the picture keeps still. */
#pragma once

#include "ui/view/view.h"

double magnification_of(View *view, const char *page);

/* Call before building the page. It starts afresh for another pane, another size, or a jump. */
void magnification_prepare(View *view, const char *page, Rect bounds);

/* Whether there is a lesser one to try, and going on to it. */
bool magnification_can_reduce(View *view, const char *page);
void magnification_reduce(View *view, const char *page);
/* Goes straight to the least. */
void magnification_forgo(View *view, const char *page);

/* Fitting would undo the user's own zooming, so it stops until another pane fills the page. */
void magnification_hold(View *view, const char *page, bool is_held);
bool magnification_is_held(View *view, const char *page);
