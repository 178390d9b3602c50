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

/* The same for Java sources, without module-info.java and what build tools have made. `are_all`,
 * unless it is NULL, is set to whether the folder has no other files. */
bool folder_find_sources(const char *folder, GPtrArray *paths, bool *are_all, GError **error);

/* Whether any file below it is not a Java source. */
bool folder_has_resources(const char *folder);

/* A zip from Chinese Windows unpacks into folders named in GBK. Such a path is escaped as in a URI,
 * so that different paths stay different. */
char *path_to_utf8(const char *path);

/* For "/a/com/shop" and "com.shop", "/a". NULL if the folder is not named after the package. */
char *folder_package_root(const char *folder, const char *package);

/* Whether the name ends in one of `endings`, such as "jar|war", in any case. It may be NULL. */
bool file_has_ending(const char *path, const char *endings);
