/* The run from start to newest moment: the heap's curve, a mark for each notable event, and the
 * moment on screen. It is built like a page, but has a strip of its own under every page.
 * Dragging scrubs, the wheel zooms, and a click on a mark goes there. */
#pragma once

#include "ui/pages/page.h"

extern const Page timeline_page;
