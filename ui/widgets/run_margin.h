/* A column of a source view's margin, with a ▶ on each line that starts with RUN_TAG. It is
 * apart from the breakpoints' column, so a method on one line can have both. */
#pragma once

#include <gtksourceview/gtksource.h>

/* A tag, because GtkSourceView 5.6 hangs on a source mark that it has no picture for. */
#define RUN_TAG "run"

/* Called with a line, from 1, when its ▶ is clicked. */
typedef void (*RunClicked)(gpointer data, int line);

/* Gives the column, which the view owns. */
GtkWidget *run_margin_add(GtkSourceView *view, RunClicked clicked, gpointer data);
