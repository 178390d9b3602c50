#include "app/program/archive.h"

#include "app/program/error.h"
#include "app/program/source.h"
#include "engine/classfile/jar.h"

#include <glib/gi18n.h>
#include <minizip/zip.h>
#include <sys/mman.h>

static bool is_entry(const char *name, const char *wanted)
{
    const char *slash = strchr(name, '/');
    bool is_in_module = slash && memchr(name, '.', slash - name);
    return g_str_equal(is_in_module ? slash + 1 : name, wanted);
}

char *archive_read_text(const char *archive, const char *entry)
{
    g_autoptr(Jar) jar = jar_open(archive, NULL);
    if (!jar)
        return NULL;
    const char *const *name = jar_names(jar);
    while (*name && !is_entry(*name, entry))
        name++;
    g_autoptr(GBytes) bytes = *name ? jar_read(jar, *name, NULL) : NULL;
    return bytes ? source_decode(bytes, *name, NULL, NULL, NULL) : NULL;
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
