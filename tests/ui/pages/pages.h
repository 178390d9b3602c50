/* Builds a page as the window would, without a display. */
#pragma once

#include "tests/support/debuggee.h"
#include "ui/pages/page.h"

Debuggee *pages_start(const char *main_class);
/* Fetches the page's answer for the debuggee's moment, and builds it at the smallest size. */
Scene *pages_show(Debuggee *debuggee, View *view, const char *page);
