/* The few ways in which a project's folders and settings files are looked at. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    SETTINGS_FILE_MAX_BYTES = 4 << 20
};

/* The sorted paths of the entries whose names end with `suffix`, without hidden ones; empty if the
 * folder cannot be read. */
GPtrArray *folder_list(const char *folder, const char *suffix);

bool folder_exists(const char *path);
bool folder_has(const char *folder, const char *relative);

/* Whether `path` is that folder or lies below it. */
bool path_is_within(const char *path, const char *folder);

/* The folder above, or NULL if it cannot be part of a project: the top of the file system, the
 * user's home, or a folder such as /tmp, where anyone could leave settings. */
char *folder_above(const char *path);

/* Valid UTF-8 without a byte-order mark; NULL if the file is absent, special or too large. */
char *settings_file_read(const char *path);

/* Adds a copy, unless the list has that string already. */
void strings_add(GPtrArray *strings, const char *string);
bool strings_have(GPtrArray *strings, const char *string);
void strings_sort(GPtrArray *strings);
/* Adds a copy of each, repeated or not. */
void strings_append(GPtrArray *strings, const GPtrArray *more);
/* For a message: "a, b, c, …", with at most this many. */
char *strings_list(const GPtrArray *strings, guint most);

/* Copies the entries of one map from strings to strings into another, which owns its own. */
void string_map_copy(GHashTable *to, GHashTable *from);
