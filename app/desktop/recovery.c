/* Each unsaved text has a file in the user's state folder, named after its source's path. The
 * first line is the URI of the program that it belongs to, and the rest is the text. */
#include "app/desktop/workbench.h"

#include <glib/gstdio.h>

static char *recovery_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "jvmscope", "unsaved", NULL);
}

static char *copy_of(const char *path)
{
    g_autofree char *folder = recovery_folder();
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    return g_build_filename(folder, name, NULL);
}

/* The program's URI and the text, or NULL. */
static GStrv read_copy(const char *copy)
{
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(copy, &contents, NULL, NULL) || !g_utf8_validate(contents, -1, NULL) ||
        !strchr(contents, '\n'))
        return NULL;
    return g_strsplit(contents, "\n", 2);
}

void recovery_keep(const char *program, const char *path, const char *text)
{
    g_autofree char *folder = recovery_folder(), *copy = copy_of(path);
    g_autofree char *absolute = g_canonicalize_filename(program, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    g_autofree char *contents = g_strconcat(uri, "\n", text, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(copy, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void recovery_forget(const char *path)
{
    g_autofree char *copy = copy_of(path);
    (void)g_unlink(copy);
}

char *recovery_read(const char *path)
{
    g_autofree char *copy = copy_of(path);
    g_auto(GStrv) parts = read_copy(copy);
    return parts ? g_strdup(parts[1]) : NULL;
}

char *recovery_find_program(void)
{
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) copies = g_dir_open(folder, 0, NULL);
    for (const char *name = copies ? g_dir_read_name(copies) : NULL; name;
         name = g_dir_read_name(copies)) {
        g_autofree char *copy = g_build_filename(folder, name, NULL);
        g_auto(GStrv) parts = read_copy(copy);
        g_autofree char *program = parts ? g_filename_from_uri(parts[0], NULL, NULL) : NULL;
        if (program && g_file_test(program, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&program);
    }
    return NULL;
}
