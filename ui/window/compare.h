/* One program and one seed under any number of collectors. Every run takes each move that the user
 * makes. The window shows their heaps side by side, or what each has cost on common scales. */
#pragma once

#include "engine/protocol/launch.h"

#include <gtk/gtk.h>

void compare_window_open(GtkWindow *parent, const char *engine_path, const Launch *launch);
