/* One program under two collectors, side by side. Both runs take every move that the user makes. */
#pragma once

#include "engine/protocol/launch.h"

#include <gtk/gtk.h>

void compare_window_open(GtkWindow *parent, const char *engine_path, const Launch *launch);
