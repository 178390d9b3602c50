#include "app/program/stamp.h"

#include "app/program/folder.h"

#include <glib/gstdio.h>

void stamp_word(GChecksum *sum, const char *word)
{
    g_checksum_update(sum, (const guchar *)word, (gssize)strlen(word) + 1);
}

void stamp_words(GChecksum *sum, const char *const *words)
{
    for (; words && *words; words++)
        stamp_word(sum, *words);
    stamp_word(sum, "\n");
}

/* Unpacking and copying can set a file's time of modification, but not its time of change. */
void stamp_file(GChecksum *sum, const char *path)
{
    GStatBuf status = {0};
    (void)g_stat(path, &status);
    gint64 identity[] = {(gint64)status.st_ino,  status.st_size,        status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    stamp_word(sum, path);
    g_checksum_update(sum, (const guchar *)identity, sizeof identity);
}

static void stamp_files(GChecksum *sum, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++)
        stamp_file(sum, paths->pdata[i]);
    stamp_word(sum, "\n");
}

void stamp_classes(GChecksum *sum, const char *path)
{
    g_autoptr(GPtrArray) paths = folder_list(path, ".class");
    if (!folder_exists(path))
        g_ptr_array_add(paths, g_strdup(path));
    stamp_files(sum, paths);
}

void stamp_tree(GChecksum *sum, const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_exists(path)) {
        g_ptr_array_add(paths, g_strdup(path));
    } else if (!folder_search(path, "", paths, NULL)) {
        g_autofree char *never_the_same = g_uuid_string_random();
        stamp_word(sum, never_the_same);
    }
    stamp_files(sum, paths);
}
