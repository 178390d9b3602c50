#include "app/program/cache.h"

#include "app/program/error.h"
#include "app/program/folder.h"
#include "app/program/source.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <utime.h>

enum {
    KEEP_SECONDS = 30 * 24 * 60 * 60,
    NAME_DIGITS = 16,
};

static int compare_names(gconstpointer a, gconstpointer b, gpointer unused)
{
    return strcmp(a, b);
}

GTree *cache_files_new(void)
{
    return g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

char *cache_path(const char *section, const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), "jvmscope", section, name, NULL);
}

bool cache_touch(const char *path)
{
    return g_utime(path, NULL) == 0 || g_file_test(path, G_FILE_TEST_EXISTS);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)g_remove(path);
    return 0;
}

void cache_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void remove_unused(const char *section_path)
{
    g_autoptr(GDir) entries = g_dir_open(section_path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(section_path, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) == 0 && time(NULL) - status.st_mtime > KEEP_SECONDS)
            cache_remove(path);
    }
}

static char *name_after_contents(GTree *files)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        const char *name = g_tree_node_key(file);
        gsize size;
        const guchar *contents = g_bytes_get_data(g_tree_node_value(file), &size);
        g_checksum_update(sum, (const guchar *)name, (gssize)strlen(name) + 1);
        g_checksum_update(sum, (const guchar *)&size, sizeof size);
        g_checksum_update(sum, contents, (gssize)size);
    }
    return g_strndup(g_checksum_get_string(sum), NAME_DIGITS);
}

bool cache_files_add(GTree *files, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(folder, "", paths, error))
        return false;
    for (guint i = 0; i < paths->len; i++) {
        const char *name = (const char *)paths->pdata[i] + strlen(folder) + 1;
        if (g_tree_lookup(files, name))
            continue;
        GBytes *contents = source_read_bytes(paths->pdata[i], CLASS_FILE_MAX_BYTES, error);
        if (!contents)
            return false;
        g_tree_insert(files, g_strdup(name), contents);
    }
    return true;
}

bool cache_is_intact(const char *folder)
{
    g_autoptr(GTree) files = cache_files_new();
    g_autofree char *name =
        cache_files_add(files, folder, NULL) ? name_after_contents(files) : NULL;
    return name && g_str_has_suffix(folder, name) && cache_touch(folder);
}

static bool has_contents(const char *path, GBytes *expected)
{
    g_autoptr(GMappedFile) stored = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) contents = stored ? g_mapped_file_get_bytes(stored) : NULL;
    return contents && g_bytes_equal(contents, expected);
}

/* Cache cleaners remove single files, so the folder's being there is not enough. */
static bool is_complete(const char *folder, GTree *files)
{
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);
        if (!has_contents(path, g_tree_node_value(file)))
            return false;
    }
    return cache_touch(folder);
}

bool cache_write(const char *folder, GTree *files, GError **error)
{
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);
        if (has_contents(path, g_tree_node_value(file)))
            continue;
        g_autofree char *parent = g_path_get_dirname(path);
        gsize size;
        const char *contents = g_bytes_get_data(g_tree_node_value(file), &size);
        g_mkdir_with_parents(parent, 0700);
        (void)g_unlink(path); /* GLib syncs the disk only when it replaces a file. */
        if (!g_file_set_contents_full(
                path, size ? contents : "", (gssize)size,
                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0400, error))
            return false;
    }
    return true;
}

static char *refuse(const char *section_path, const char *cause, GError **error)
{
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                _("cannot write to the cache, %s: %s; XDG_CACHE_HOME can name another place"),
                section_path, cause);
    return NULL;
}

char *cache_store(const char *section, GTree *files, GError **error)
{
    g_autofree char *name = name_after_contents(files);
    g_autofree char *folder = cache_path(section, name);
    if (is_complete(folder, files))
        return g_steal_pointer(&folder);

    g_autofree char *section_path = cache_path(section, NULL);
    remove_unused(section_path);
    g_autofree char *draft = g_strconcat(folder, "-XXXXXX", NULL);
    if (g_mkdir_with_parents(section_path, 0700) != 0 || !g_mkdtemp(draft))
        return refuse(section_path, g_strerror(errno), error);
    g_autoptr(GError) cause = NULL;
    /* The rename fails if another run was quicker, or if a damaged copy is in the way. */
    if (cache_write(draft, files, &cause) && g_rename(draft, folder) != 0 &&
        !is_complete(folder, files))
        cache_write(folder, files, &cause);
    cache_remove(draft);
    return cause ? refuse(section_path, cause->message, error) : g_steal_pointer(&folder);
}
