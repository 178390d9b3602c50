#include "app/program/folder.h"

#include "app/program/error.h"

#include <glib/gi18n.h>

bool file_has_ending(const char *path, const char *endings)
{
    g_autofree char *pattern = g_strdup_printf("\\.(%s)\\z", endings);
    return path && g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool search(const char *folder, const char *suffix, GPtrArray *paths, int depth, int *budget)
{
    g_autoptr(GPtrArray) entries = folder_list(folder, "");
    *budget -= (int)entries->len;
    if (depth > FOLDER_MAX_DEPTH || *budget < 0)
        return false;
    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (!folder_exists(path)) {
            if (g_str_has_suffix(path, suffix))
                g_ptr_array_add(paths, g_strdup(path));
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
                   !search(path, suffix, paths, depth + 1, budget)) {
            return false;
        }
    }
    return true;
}

bool folder_search(const char *folder, const char *suffix, GPtrArray *paths, GError **error)
{
    int budget = FOLDER_MAX_ENTRIES;
    if (search(folder, suffix, paths, 0, &budget))
        return true;
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                _("%s holds more than %d files or %d levels of folders; open the program's own "
                  "folder"),
                folder, FOLDER_MAX_ENTRIES, FOLDER_MAX_DEPTH);
    return false;
}

char *folder_package_root(const char *folder, const char *package)
{
    if (!*package)
        return g_strdup(folder);
    g_autofree char *tail = g_strdelimit(g_strconcat("/", package, NULL), ".", '/');
    if (!g_str_has_suffix(folder, tail))
        return NULL;
    return g_strndup(folder, MAX(strlen(folder) - strlen(tail), 1));
}
