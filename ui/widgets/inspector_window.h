/* A window of its own that looks into a .class, .jar or .war file. Nothing in the file is run. */
#pragma once

#include <gtk/gtk.h>

GtkWindow *inspector_window_open(GtkWindow *parent, const char *path);
/* Asks the user for the file, on behalf of the window that holds the widget. */
void inspector_window_choose(GtkWidget *widget);
