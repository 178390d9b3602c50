#include "engine/classfile/jar.h"

#include <errno.h>
#include <stdbool.h>
#include <unzip.h>

typedef struct {
    unz64_file_pos position;
    guint64 size;
} Entry;

struct Jar {
    char *path;
    unzFile zip;
    GPtrArray *names;
    GHashTable *entries; /* name -> Entry */
};

static bool read_directory(Jar *jar)
{
    g_autofree char *name = g_malloc0(G_MAXUINT16 + 1);
    unz_global_info64 archive;
    if (unzGetGlobalInfo64(jar->zip, &archive) != UNZ_OK)
        return false;
    int status = archive.number_entry ? unzGoToFirstFile(jar->zip) : UNZ_END_OF_LIST_OF_FILE;
    for (; status == UNZ_OK; status = unzGoToNextFile(jar->zip)) {
        unz_file_info64 info;
        Entry entry;
        if (unzGetCurrentFileInfo64(jar->zip, &info, name, G_MAXUINT16, NULL, 0, NULL, 0) ||
            unzGetFilePos64(jar->zip, &entry.position))
            return false;
        entry.size = info.uncompressed_size;
        char *key = g_strndup(name, info.size_filename);
        g_ptr_array_add(jar->names, key);
        g_hash_table_insert(jar->entries, key, g_memdup2(&entry, sizeof entry));
    }
    return status == UNZ_END_OF_LIST_OF_FILE;
}

/* minizip reads the directory byte by byte, and most of that time would go to the file's lock. */
static uLong read_unlocked(void *unused, void *file, void *buffer, uLong size)
{
    return fread_unlocked(buffer, 1, size, file);
}

Jar *jar_open(const char *path, GError **error)
{
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zread_file = read_unlocked;
    g_autoptr(Jar) jar = g_new(Jar, 1);
    errno = 0;
    *jar = (Jar){.path = g_strdup(path),
                 .names = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                 .entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                 .zip = unzOpen2_64(path, &functions)};
    if (jar->zip && read_directory(jar))
        return g_steal_pointer(&jar);
    if (errno == ENOENT || errno == EACCES)
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "%s: %s", path,
                    g_strerror(errno));
    else
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s: damaged, or not a jar", path);
    return NULL;
}

void jar_close(Jar *jar)
{
    if (jar->zip)
        unzClose(jar->zip);
    g_hash_table_unref(jar->entries);
    g_ptr_array_unref(jar->names);
    g_free(jar->path);
    g_free(jar);
}

const char *const *jar_names(const Jar *jar)
{
    return (const char *const *)jar->names->pdata;
}

GBytes *jar_read(Jar *jar, const char *name, GError **error)
{
    const Entry *entry = g_hash_table_lookup(jar->entries, name);
    if (!entry) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT, "%s: no entry %s", jar->path, name);
        return NULL;
    }
    if (entry->size > JAR_MAX_ENTRY_SIZE) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM, "%s: %s is larger than %d MB",
                    jar->path, name, JAR_MAX_ENTRY_SIZE >> 20);
        return NULL;
    }
    g_autofree void *bytes = g_malloc(entry->size + 1);
    if (unzGoToFilePos64(jar->zip, &entry->position) || unzOpenCurrentFile(jar->zip) ||
        unzReadCurrentFile(jar->zip, bytes, entry->size) != (int)entry->size ||
        unzCloseCurrentFile(jar->zip)) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "%s: %s is damaged", jar->path, name);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&bytes), entry->size);
}
