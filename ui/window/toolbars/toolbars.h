/* The bars of widgets above some pages, for what a picture cannot offer, such as a text entry. Each
 * is made once for each window, and acts through the view. */
#pragma once

#include "ui/view/view.h"

#include <gtk/gtk.h>

GtkWidget *loaders_toolbar_new(View *view);
GtkWidget *methods_toolbar_new(View *view);
