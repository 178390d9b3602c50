/* Names for screen readers, where GTK's own are missing or garbled: it calls the button of a
 * drop-down list "GtkToggleButton", one with a mnemonic "_Open Open", and a menu's item nothing. */
#pragma once

#include <gtk/gtk.h>

/* From now on, the controls of every window and menu are named as it appears. */
void access_name_all_windows(void);

/* For a widget, and those inside it, whose words have changed since. */
void access_name_controls(GtkWidget *widget);
