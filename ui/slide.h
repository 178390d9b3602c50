/* A lesson's stop as a slide: the page, with a heading, the code, the end of the output and a
 * caption. */
#pragma once

#include "ui/pages/page.h"

#define SLIDE_SIZE ((Point){1280, 720})

/* For a stop that has no picture, with the reason in its place. */
Scene *slide_without_page(Point size, const char *heading, const char *caption, const char *reason);

/* `view` comes from export_fetch(). */
Scene *slide_scene(const Page *page, View *view, Point size, const char *heading,
                   const char *caption);
