#include "app/commands/commands.h"
#include "app/program/folder.h"
#include "app/program/source.h"
#include "engine/classfile/jar.h"
#include "engine/classfile/outline.h"

#include <errno.h>
#include <glib/gi18n.h>

static char *describe(GBytes *bytes, const char *name, GError **error)
{
    gsize size;
    const uint8_t *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    ClassFile *file = bytes ? classfile_parse_to_show(data, size, name, error) : NULL;
    if (!file)
        return NULL;
    char *text = outline_text(file);
    classfile_free(file);
    return text;
}

static char *describe_file(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = source_read_bytes(path, CLASS_FILE_MAX_BYTES, error);
    return describe(bytes, path, error);
}

/* A war keeps its classes under WEB-INF/classes, so a name may match the end of an entry. */
static const char *find_entry(const Jar *jar, const char *class)
{
    g_autofree char *file =
        g_str_has_suffix(class, ".class") ? g_strdup(class) : class_file_name(class);
    g_autofree char *nested = g_strconcat("classes/", file, NULL);
    for (const char *const *name = jar_names(jar); *name; name++)
        if (g_str_equal(*name, file) || g_str_has_suffix(*name, nested))
            return *name;
    return class;
}

static char *describe_in_archive(const char *path, const char *class, GError **error)
{
    g_autoptr(Jar) jar = jar_open(path, error);
    if (!jar)
        return NULL;
    if (class) {
        g_autoptr(GBytes) bytes = jar_read(jar, find_entry(jar, class), error);
        return describe(bytes, class, error);
    }
    GString *list = g_string_new(NULL);
    for (const char *const *name = jar_names(jar); *name; name++) {
        g_autofree char *line = command_plain_line(*name);
        if (g_str_has_suffix(line, ".class"))
            g_string_append_printf(list, "%s\n", line);
    }
    return g_string_free(list, FALSE);
}

int command_class(const char *const *words)
{
    bool is_archive = file_has_ending(words[0], "jar|war|jmod|zip");
    if (!words[0] || g_strv_length((char **)words) > (is_archive ? 2 : 1))
        return command_fail_usage(_("name one class file, or a jar and a class in it"));
    g_autoptr(GError) error = NULL;
    g_autofree char *text = is_archive ? describe_in_archive(words[0], words[1], &error)
                                       : describe_file(words[0], &error);
    if (text && (fputs(text, stdout) < 0 || fflush(stdout) != 0))
        g_set_error(&error, G_FILE_ERROR, g_file_error_from_errno(errno),
                    _("cannot write to %s: %s"), _("standard output"), g_strerror(errno));
    return error ? command_fail(error) : EXIT_SUCCESS;
}
