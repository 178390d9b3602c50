/* The Watch pane: a list of expressions that the user edits, each with its value. It evaluates
 * nothing itself.
 *
 * Signals:
 *   "changed" ()            an expression was added, edited or removed
 *   "object"  (gint64 id)   the user wants to see this result in the picture */
#pragma once

#include "engine/protocol/schema/expressions.h"

#include <gtk/gtk.h>

#define WATCH_PANE_TYPE (watch_pane_get_type())
G_DECLARE_FINAL_TYPE(WatchPane, watch_pane, JVMSCOPE, WATCH_PANE, GtkBox)

/* One that is there already is not added again. With NULL, the user is to type one. */
void watch_pane_add(WatchPane *pane, const char *expression);
GStrv watch_pane_get_expressions(WatchPane *pane);

/* With `marks_changes`, values that differ from those before stand out. */
void watch_pane_show_values(WatchPane *pane, ExpressionValueList values, bool marks_changes);
/* Dims the values, which no longer hold. */
void watch_pane_set_stale(WatchPane *pane);
