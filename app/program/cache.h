/* Compiled classes and unpacked lessons live in the user's cache, in folders named after what
 * they hold. Such a folder never changes, so any number of runs can share it and nobody owns it.
 * What has not been used for a month is removed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A set of files: a sorted map from a relative path (char *) to its contents (GBytes *). */
GTree *cache_files_new(void);

/* The folder, on the section "classes" or "lessons", that holds exactly these files. */
char *cache_store(const char *section, GTree *files, GError **error);

/* Adds the files below a folder, but none that the set has already. */
bool cache_files_add(GTree *files, const char *folder, GError **error);

/* Whether a folder that cache_store gave still holds what it is named after. */
bool cache_is_intact(const char *folder);

/* Writes those of the files that the folder lacks or has damaged. */
bool cache_write(const char *folder, GTree *files, GError **error);

char *cache_path(const char *section, const char *name);

/* Whether the entry exists; if so, it counts as just used. */
bool cache_touch(const char *path);

/* Removes a file or a folder with all that is in it, following no links. */
void cache_remove(const char *path);
