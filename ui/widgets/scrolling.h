/* What the panes that scroll text share. */
#pragma once

#include <gtk/gtk.h>

/* For a text view's "unmap". GTK would end the animation itself, and end it twice if the text's
 * height changes on the way. */
static inline void stop_scroll_animation(GtkScrollable *view)
{
    GtkAdjustment *place = gtk_scrollable_get_vadjustment(view);
    gtk_adjustment_set_value(place, gtk_adjustment_get_value(place));
}
