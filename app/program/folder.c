#include "app/program/folder.h"

#include "app/program/error.h"

#include <dirent.h>
#include <glib/gi18n.h>

bool file_has_ending(const char *path, const char *endings)
{
    g_autofree char *pattern = g_strdup_printf("\\.(%s)\\z", endings);
    return path && g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *path_to_utf8(const char *path)
{
    return g_utf8_validate(path, -1, NULL) ? g_strdup(path)
                                           : g_uri_escape_string(path, "/ ()", TRUE);
}

typedef struct {
    const char *suffix;
    bool skips_products;
    GPtrArray *paths;
    int budget;
    bool has_others;
} Search;

/* What a build tool makes or fetches. Packages have such names too, but no `src` beside them. */
static bool is_product(const char *parent, const char *name)
{
    static const char *const names[] = {"bin", "build", "buildSrc", "out", "target", NULL};
    return g_str_equal(name, "node_modules") ||
           (g_strv_contains(names, name) &&
            (folder_has(parent, "src") || folder_has(parent, "settings.gradle") ||
             folder_has(parent, "settings.gradle.kts")));
}

/* The directory's own word for an entry spares a system call for each file. */
static bool is_folder(const char *parent, const struct dirent *entry, bool *is_link)
{
    *is_link = false;
    if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK)
        return entry->d_type == DT_DIR;
    g_autofree char *path = g_build_filename(parent, entry->d_name, NULL);
    *is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    return folder_exists(path);
}

static bool search_below(Search *search, const char *folder, int depth)
{
    g_autoptr(GPtrArray) subfolders = g_ptr_array_new_with_free_func(g_free);
    const char *slash = g_str_has_suffix(folder, "/") ? "" : "/";
    DIR *entries = opendir(folder);
    for (struct dirent *entry; entries && search->budget >= 0 && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        bool is_link;
        if (name[0] == '.')
            continue;
        search->budget--;
        bool is_file = !is_folder(folder, entry, &is_link);
        if (is_file && g_str_has_suffix(name, search->suffix))
            g_ptr_array_add(search->paths, g_strconcat(folder, slash, name, NULL));
        else if (!is_file && !is_link && !(search->skips_products && is_product(folder, name)))
            g_ptr_array_add(subfolders, g_strconcat(folder, slash, name, NULL));
        else
            search->has_others = true;
    }
    if (entries)
        closedir(entries);
    bool is_within_limits = depth <= FOLDER_MAX_DEPTH && search->budget >= 0;
    for (guint i = 0; is_within_limits && i < subfolders->len; i++)
        is_within_limits = search_below(search, subfolders->pdata[i], depth + 1);
    return is_within_limits;
}

static bool run_search(Search *search, const char *folder, GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) found = search->paths = g_ptr_array_new_with_free_func(g_free);
    search->budget = FOLDER_MAX_ENTRIES;
    if (search_below(search, folder, 0)) {
        strings_sort(found);
        g_ptr_array_extend_and_steal(paths, g_steal_pointer(&found));
        return true;
    }
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                _("%s holds more than %d files or %d levels of folders; open the program's own "
                  "folder"),
                folder, FOLDER_MAX_ENTRIES, FOLDER_MAX_DEPTH);
    return false;
}

bool folder_search(const char *folder, const char *suffix, GPtrArray *paths, GError **error)
{
    return run_search(&(Search){.suffix = suffix}, folder, paths, error);
}

bool folder_find_sources(const char *folder, GPtrArray *paths, bool *are_all, GError **error)
{
    guint first = paths->len;
    Search search = {.suffix = ".java", .skips_products = true};
    if (!run_search(&search, folder, paths, error))
        return false;
    if (are_all)
        *are_all = !search.has_others;
    for (guint i = paths->len; i-- > first;)
        if (g_str_has_suffix(paths->pdata[i], "/module-info.java"))
            g_ptr_array_remove_index(paths, i);
    return true;
}

static bool has_other_than(const char *folder, const char *suffix, int depth)
{
    bool has_other = depth > FOLDER_MAX_DEPTH;
    DIR *entries = opendir(folder);
    for (struct dirent *entry; entries && !has_other && (entry = readdir(entries));) {
        bool is_link;
        if (entry->d_name[0] == '.' || g_str_has_suffix(entry->d_name, suffix))
            continue;
        g_autofree char *path = g_build_filename(folder, entry->d_name, NULL);
        has_other = !is_folder(folder, entry, &is_link) || is_link ||
                    has_other_than(path, suffix, depth + 1);
    }
    if (entries)
        closedir(entries);
    return has_other;
}

bool folder_has_resources(const char *folder)
{
    return has_other_than(folder, ".java", 0);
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
