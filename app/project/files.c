#include "app/project/files.h"

#include <glib/gstdio.h>

GPtrArray *folder_list(const char *folder, const char *suffix)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (name[0] != '.' && g_str_has_suffix(name, suffix))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    strings_sort(paths);
    return paths;
}

bool folder_exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool folder_has(const char *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (!path[length] || path[length] == '/' || g_str_equal(folder, "/"));
}

char *folder_above(const char *path)
{
    g_autofree char *above = g_path_get_dirname(path);
    GStatBuf status;
    if (!above[1] || g_str_equal(above, g_get_home_dir()) ||
        (g_stat(above, &status) == 0 && (status.st_mode & S_ISVTX)))
        return NULL;
    return g_steal_pointer(&above);
}

char *settings_file_read(const char *path)
{
    static const char mark[] = "\xEF\xBB\xBF";
    GStatBuf status;
    g_autofree char *bytes = NULL;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > SETTINGS_FILE_MAX_BYTES || !g_file_get_contents(path, &bytes, NULL, NULL))
        return NULL;
    return g_utf8_make_valid(bytes + (g_str_has_prefix(bytes, mark) ? strlen(mark) : 0), -1);
}

bool strings_have(GPtrArray *strings, const char *string)
{
    return g_ptr_array_find_with_equal_func(strings, string, g_str_equal, NULL);
}

void strings_add(GPtrArray *strings, const char *string)
{
    if (!strings_have(strings, string))
        g_ptr_array_add(strings, g_strdup(string));
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_strings);
}

void strings_append(GPtrArray *strings, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(strings, g_strdup(more->pdata[i]));
}

char *strings_list(const GPtrArray *strings, guint most)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < strings->len && i <= most; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "",
                               i < most ? (char *)strings->pdata[i] : "…");
    return g_string_free(list, FALSE);
}

void string_map_copy(GHashTable *to, GHashTable *from)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, from);
    for (gpointer key, value; g_hash_table_iter_next(&each, &key, &value);)
        g_hash_table_insert(to, g_strdup(key), g_strdup(value));
}
