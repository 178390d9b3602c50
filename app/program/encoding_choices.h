/* The encodings that the user has chosen in the window, each for one file or for a project's
 * folder. They are kept with the user's settings, where the commands find them too. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The choice made for this very file, interned; or NULL. */
const char *encoding_choice_for_file(const char *path);

/* The same, or else the choice for the nearest folder above it. The search ends at `top`, a folder
 * above the file, unless that is NULL. */
const char *encoding_choice_for(const char *path, const char *top);

/* Remembers it for `scope`, which is the file itself or a folder above it. Choices that would
 * overrule it for that file are forgotten. */
bool encoding_choice_remember(const char *path, const char *scope, const char *encoding,
                              GError **error);
