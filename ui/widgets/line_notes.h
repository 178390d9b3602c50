/* What a source view says about its lines' past: a dim note after a line's end, and a column of the
 * margin with how often each has run. Both are kept by the view, and describe the text on show. */
#pragma once

#include <gtksourceview/gtksource.h>

/* `texts` maps lines, from 1, to texts, and may be NULL. The view takes it over. Of a text's
 * lines, the first that fits is shown. */
void line_notes_set(GtkSourceView *view, GHashTable *texts);
/* For the view's snapshot_layer(). */
void line_notes_snapshot(GtkSourceView *view, GtkSnapshot *snapshot);

/* Likewise; NULL hides the column. A click on a count activates win.every-time-at with its line. */
void line_counts_set(GtkSourceView *view, GHashTable *texts);
