/* A new program that has no file of the user's yet. It is opened from a template in the state
 * folder, which is never saved to, so its text is unsaved work like any other: it is recovered
 * after a crash, and asked about before it is lost. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Writes the template if need be, and gives its path. */
char *untitled_prepare(GError **error);
bool path_is_untitled(const char *path);
