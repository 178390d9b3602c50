/* Puts a window together from the folders below. A change of language calls for a new window, which
 * goes on with the program, edits, stops and run of the old one, at the same moment. */
#pragma once

#include "app/desktop/context/context.h"

/* The window is neither shown nor given a program yet. */
WindowContext *controller_open_window(GtkApplication *application, GSettings *settings);
