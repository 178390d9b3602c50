/* Whether a project's annotation processors and compiler plug-ins may run. As in an IDE, the user
 * is asked once, and the answer is remembered for the project's folder. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

bool trust_is_remembered(GSettings *settings, const char *path);
void trust_remember(GSettings *settings, const char *path, bool trusts);

/* Calls `trusted` only if the user says yes. */
void trust_ask(GtkWindow *parent, const char *path, void (*trusted)(gpointer data), gpointer data);
