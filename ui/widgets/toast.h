/* Toasts appear and go at once. Before 1.8, libadwaita can crash if a toast is dismissed while an
 * animation of it, or of the one that it replaced, is still running. */
#pragma once

#include <adwaita.h>

/* `host` is an AdwToastOverlay or an AdwPreferencesWindow. It takes the toast. */
void toast_show(gpointer host, AdwToast *toast);
