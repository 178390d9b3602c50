/* A copy's first line is "PROGRAM KEY BASE": a URI, a percent-encoded key and a digest. The rest is
 * the text. In the first format that line is only the URI, and the file's name is the key's
 * SHA-256.
 */
#include "app/desktop/editing/recovery_store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

struct RecoveryStore {
    GHashTable *held; /* a key to its HeldCopy */
};

typedef struct {
    char *path;
    int descriptor; /* locked */
} HeldCopy;

static char *recovery_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "jvmscope", "unsaved", NULL);
}

/* -1 if a window holds it. A file system without locks leaves every copy free. */
static int open_locked(const char *path, int kind, GStatBuf *status)
{
    int descriptor = g_open(path, O_RDWR | O_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    /* No links: its window has just replaced it with a newer one. */
    if ((flock(descriptor, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
        fstat(descriptor, status) == 0 && status->st_nlink > 0)
        return descriptor;
    close(descriptor);
    return -1;
}

/* Abandoned copies */

static void recovery_copy_free(RecoveryCopy *copy)
{
    g_free(copy->program);
    g_free(copy->key);
    g_free(copy->text);
    g_free(copy->path);
    g_free(copy);
}

static RecoveryCopy *read_if_abandoned(const char *path)
{
    GStatBuf status;
    int descriptor = open_locked(path, LOCK_SH, &status);
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(path, &contents, NULL, NULL) || !g_utf8_validate(contents, -1, NULL))
        return NULL;
    char *line_end = strchr(contents, '\n');
    if (!line_end || line_end == contents)
        return NULL;
    *line_end = '\0';
    g_auto(GStrv) fields = g_strsplit(contents, " ", -1);
    RecoveryCopy copy = {.program = g_filename_from_uri(fields[0], NULL, NULL),
                         .base = FILE_VERSION_UNKNOWN};
    if (!copy.program)
        return NULL;
    if (g_strv_length(fields) >= 3) {
        copy.key = g_uri_unescape_string(fields[1], NULL);
        g_strlcpy(copy.base.digest, fields[2], sizeof copy.base.digest);
    }
    copy.text = g_strdup(line_end + 1);
    copy.path = g_strdup(path);
    copy.time = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
    return g_memdup2(&copy, sizeof copy);
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    gint64 first = (*(RecoveryCopy *const *)a)->time, second = (*(RecoveryCopy *const *)b)->time;
    return (first < second) - (first > second);
}

GPtrArray *recovery_list_abandoned(void)
{
    GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)recovery_copy_free);
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_half_written = strchr(name, '.');
        RecoveryCopy *copy = is_half_written ? NULL : read_if_abandoned(path);
        if (copy)
            g_ptr_array_add(copies, copy);
    }
    g_ptr_array_sort(copies, compare_newest_first);
    return copies;
}

RecoveryCopy *recovery_find(const GPtrArray *copies, const char *key)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    for (guint i = 0; i < copies->len; i++) {
        RecoveryCopy *copy = copies->pdata[i];
        if (copy->key ? g_str_equal(copy->key, key) : g_str_has_suffix(copy->path, name))
            return copy;
    }
    return NULL;
}

/* A window's own copies */

static void held_copy_free(HeldCopy *held)
{
    close(held->descriptor);
    g_free(held->path);
    g_free(held);
}

static void hold(RecoveryStore *store, const char *key, const char *path, int descriptor)
{
    HeldCopy held = {g_strdup(path), descriptor};
    g_hash_table_insert(store->held, g_strdup(key), g_memdup2(&held, sizeof held));
}

RecoveryStore *recovery_store_new(void)
{
    RecoveryStore *store = g_new(RecoveryStore, 1);
    store->held =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)held_copy_free);
    return store;
}

void recovery_store_free(RecoveryStore *store)
{
    g_hash_table_unref(store->held);
    g_free(store);
}

bool recovery_store_adopt(RecoveryStore *store, const RecoveryCopy *copy, const char *key)
{
    GStatBuf status;
    int descriptor =
        g_hash_table_contains(store->held, key) ? -1 : open_locked(copy->path, LOCK_EX, &status);
    if (descriptor >= 0)
        hold(store, key, copy->path, descriptor);
    return descriptor >= 0;
}

void recovery_store_swap(RecoveryStore *store, RecoveryStore *other)
{
    RecoveryStore first = *store;
    *store = *other;
    *other = first;
}

static GBytes *contents_of(const RecoveryCopy *copy)
{
    g_autofree char *uri = g_filename_to_uri(copy->program, NULL, NULL);
    g_autofree char *key = g_uri_escape_string(copy->key, "/", FALSE);
    char *contents = g_strconcat(uri, " ", key, " ", copy->base.digest, "\n", copy->text, NULL);
    return g_bytes_new_take(contents, strlen(contents));
}

/* The new file is locked before it takes the old one's name, so the copy is never free. */
int recovery_store_keep(RecoveryStore *store, const RecoveryCopy *copy)
{
    const HeldCopy *old = g_hash_table_lookup(store->held, copy->key);
    g_autofree char *folder = recovery_folder(), *name = g_uuid_string_random();
    g_autofree char *path = old ? g_strdup(old->path) : g_build_filename(folder, name, NULL);
    g_autofree char *next = g_strconcat(path, ".new", NULL);
    g_autoptr(GBytes) contents = contents_of(copy);
    g_mkdir_with_parents(folder, 0700);
    int descriptor = g_open(next, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return errno;
    (void)flock(descriptor, LOCK_EX | LOCK_NB);
    if (file_overwrite(descriptor, contents) && g_rename(next, path) == 0) {
        hold(store, copy->key, path, descriptor);
        return 0;
    }
    int cause = errno;
    (void)g_unlink(next);
    close(descriptor);
    return cause;
}

static gboolean delete_copy(gpointer key, gpointer held, gpointer only_key)
{
    if (only_key && !g_str_equal(key, only_key))
        return FALSE;
    (void)g_unlink(((const HeldCopy *)held)->path);
    return TRUE;
}

void recovery_store_drop(RecoveryStore *store, const char *key)
{
    g_hash_table_foreach_remove(store->held, delete_copy, (gpointer)key);
}

void recovery_store_drop_all(RecoveryStore *store)
{
    g_hash_table_foreach_remove(store->held, delete_copy, NULL);
}
