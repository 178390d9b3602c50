/* The areas of the Overview. The heap goes first, so that the others can point into it. */
#pragma once

#include "ui/pages/page.h"
#include "ui/view/changes.h"

void add_heap_area(Scene *scene, const Pane *pane, View *view, const Changes *changes, bool is_low);
void add_thread_area(Scene *scene, Rect rect, View *view, const Changes *changes);
/* For whole rows of classes with so many fields each, as far as `room` allows. */
double method_area_height(View *view, Point room, int fields);
void add_method_area(Scene *scene, Rect rect, View *view, const Changes *changes);
void add_loader_area(Scene *scene, Rect rect, View *view);

/* An area that may be one line high. Its contents then stand beside its title. */
Rect add_strip(Scene *scene, Rect rect, Area area);

/* "page:NAME" if there is such a page, otherwise NULL. */
const char *link_to_page(Scene *scene, const char *name);
