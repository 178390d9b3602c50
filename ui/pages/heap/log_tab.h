/* Opening a line of the collector's log on the Heap page. */
#pragma once

#include "engine/protocol/schema/gc_log.h"
#include "ui/view/view.h"

/* The selector, as for a stop of a lesson, under which the page explains this line. */
char *log_tab_selector(const LogPlace *place);
/* For the page's activate(). */
bool log_tab_activate(View *view, const char *link);
