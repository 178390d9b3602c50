#include "app/program/source.h"

#include "app/program/encoding_choices.h"
#include "app/program/error.h"
#include "app/project/project.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

GBytes *source_read_bytes(const char *path, gsize limit, GError **error)
{
    GStatBuf status;
    char *contents;
    gsize size;
    if (g_stat(path, &status) != 0)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("cannot open %s: %s"), path,
                    g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s is not a plain file"), path);
    else if ((gsize)status.st_size > limit)
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    _("%s is larger than the limit of %d MB"), path, (int)(limit >> 20));
    else if (g_file_get_contents(path, &contents, &size, error))
        return g_bytes_new_take(contents, size);
    return NULL;
}

const char *source_encoding(const char *path, const char *named)
{
    if (named)
        return g_intern_string(named);
    g_autofree char *declared = project_declared_encoding(path);
    const char *chosen = encoding_choice_for(path, NULL);
    /* A choice for a folder of many projects does not overrule what one of them declares. */
    g_autofree char *root = chosen && declared ? project_root_of(path) : NULL;
    if (root)
        chosen = encoding_choice_for(path, root);
    return g_intern_string(chosen ?: declared ?: "UTF-8");
}

char *source_read(const char *path, const char *named, SourceForm *form, GError **error)
{
    g_autoptr(GBytes) contents = source_read_bytes(path, SOURCE_MAX_BYTES, error);
    return contents ? source_decode(contents, path, source_encoding(path, named), form, error)
                    : NULL;
}

bool source_write(const char *path, const char *text, const SourceForm *form, FileVersion *version,
                  GError **error)
{
    g_autoptr(GBytes) contents = source_encode(text, path, form, error);
    if (!contents || !file_replace(path, contents, version, error))
        return false;
    if (version)
        *version = file_version_of(contents);
    return true;
}
