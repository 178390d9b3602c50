/* How source looks in a narrow pane. Lines wrap between words, and go on to the right of their own
 * indentation. Tabs and four-space indents are drawn two columns wide; the text is not changed. */
#pragma once

#include <gtk/gtk.h>

/* For an empty buffer that is about to get this text. */
void wrapping_prepare(GtkTextBuffer *buffer, const char *text);
/* Call when the zoom changes, or the view gets another buffer. */
void wrapping_set_zoom(GtkTextView *view, double zoom);
