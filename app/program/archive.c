#include "app/program/archive.h"

#include "app/program/error.h"
#include "app/program/source.h"

#include <glib/gi18n.h>
#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <sys/mman.h>

static char *read_current_entry(unzFile zip)
{
    unz_file_info64 entry;
    if (unzGetCurrentFileInfo64(zip, &entry, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        entry.uncompressed_size > SOURCE_MAX_BYTES || unzOpenCurrentFile(zip) != UNZ_OK)
        return NULL;
    int size = (int)entry.uncompressed_size;
    g_autofree char *bytes = g_malloc0(size + 1);
    if (unzReadCurrentFile(zip, bytes, size) != size)
        return NULL;
    return source_decode(bytes, size, "", NULL, NULL, NULL);
}

static bool is_current_entry(unzFile zip, const char *wanted)
{
    char name[1024] = "";
    unzGetCurrentFileInfo64(zip, NULL, name, sizeof name - 1, NULL, 0, NULL, 0);
    const char *slash = strchr(name, '/');
    return g_str_equal(name, wanted) ||
           (slash && memchr(name, '.', slash - name) && g_str_equal(slash + 1, wanted));
}

char *archive_read_text(const char *archive, const char *entry)
{
    unzFile zip = unzOpen64(archive);
    if (!zip)
        return NULL;
    int status = unzGoToFirstFile(zip);
    while (status == UNZ_OK && !is_current_entry(zip, entry))
        status = unzGoToNextFile(zip);
    char *text = status == UNZ_OK ? read_current_entry(zip) : NULL;
    unzClose(zip);
    return text;
}

static bool write_entries(zipFile zip, GTree *files)
{
    const zip_fileinfo when = {.tmz_date = {.tm_year = 1980, .tm_mday = 1}};
    for (GTreeNode *file = g_tree_node_first(files); file; file = g_tree_node_next(file)) {
        gsize size;
        const void *contents = g_bytes_get_data(g_tree_node_value(file), &size);
        if (zipOpenNewFileInZip(zip, g_tree_node_key(file), &when, NULL, 0, NULL, 0, NULL,
                                Z_DEFLATED, Z_DEFAULT_COMPRESSION) != ZIP_OK ||
            zipWriteInFileInZip(zip, contents, size) != ZIP_OK)
            return false;
    }
    return true;
}

GBytes *archive_pack(GTree *files, GError **error)
{
    int memory = memfd_create("jar", MFD_CLOEXEC);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", memory);
    zipFile zip = zipOpen64(path, APPEND_STATUS_CREATE);
    bool written = zip && write_entries(zip, files);
    written = zip && zipClose(zip, NULL) == ZIP_OK && written;
    GBytes *bytes = written ? source_read_bytes(path, G_MAXINT, error) : NULL;
    if (!written)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("cannot make a jar"));
    close(memory);
    return bytes;
}
