/* Names for screen readers, where GTK's own are missing or garbled: it calls the button of a
 * drop-down list "GtkToggleButton", and one with a mnemonic "_Open Open". */
#pragma once

#include <gtk/gtk.h>

/* From now on, every window's controls are named as it appears. */
void access_name_all_windows(void);

/* For a widget, and those inside it, whose words have changed since. */
void access_name_controls(GtkWidget *widget);
