/* Looking through folders. Results are sorted, hidden entries are left out, and a search that is
 * too large (someone opened their home folder) is refused quickly. */
#pragma once

#include "app/project/files.h"

enum {
    FOLDER_MAX_DEPTH = 32,
    FOLDER_MAX_ENTRIES = 50000,
};

/* Adds the paths of all files at any depth whose names end with `suffix`. */
bool folder_search(const char *folder, const char *suffix, GPtrArray *paths, GError **error);

/* For "/a/com/shop" and "com.shop", "/a". NULL if the folder is not named after the package. */
char *folder_package_root(const char *folder, const char *package);

/* Whether the name ends in one of `endings`, such as "jar|war", in any case. It may be NULL. */
bool file_has_ending(const char *path, const char *endings);
