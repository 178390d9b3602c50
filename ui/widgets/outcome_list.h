/* An exploration's outcomes, as a bar for each. A row activates win.open-outcome with its id. The
 * open one also lists its thread switches, which activate win.go-to-switch with their step. */
#pragma once

#include "engine/protocol/schema/explore.h"

#include <gtk/gtk.h>

/* Rows are reused, so that the list does not jump while it grows. `opened` is an id, or 0. */
void outcome_list_show(GtkListBox *list, const ExploreSummary *summary, gint64 opened);
