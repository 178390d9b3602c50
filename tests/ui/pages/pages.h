/* Builds a page as the window would, without a display. */
#pragma once

#include "tests/support/trip.h"
#include "ui/pages/page.h"

Trip *pages_start(const char *main_class);
/* Fetches the page's answer for the trip's moment, and builds it at the smallest size. */
Scene *pages_show(Trip *trip, View *view, const char *page);
