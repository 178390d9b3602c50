/* Looking through folders. Results are sorted, hidden entries are left out, and a search that is
 * too large (someone opened their home folder) is refused quickly. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    FOLDER_MAX_DEPTH = 32,
    FOLDER_MAX_ENTRIES = 50000,
};

/* The paths of the entries whose names end with `suffix`; empty if the folder cannot be read. */
GPtrArray *folder_list(const char *folder, const char *suffix);

/* Adds the paths of all files at any depth whose names end with `suffix`. */
bool folder_search(const char *folder, const char *suffix, GPtrArray *paths, GError **error);

/* For "/a/com/shop" and "com.shop", "/a". NULL if the folder is not named after the package. */
char *folder_package_root(const char *folder, const char *package);

bool folder_exists(const char *path);

/* Whether the name ends in one of `endings`, such as "jar|war", in any case. It may be NULL. */
bool file_has_ending(const char *path, const char *endings);
