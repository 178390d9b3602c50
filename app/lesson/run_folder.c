#include "app/lesson/run_folder.h"

#include "app/program/cache.h"
#include "app/program/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

/* `jvmscope run` becomes the engine, so it cannot clean up. Each name starts with its owner's id.
 */
static void remove_abandoned(const char *section)
{
    g_autoptr(GDir) folders = g_dir_open(section, 0, NULL);
    for (const char *name; folders && (name = g_dir_read_name(folders));) {
        pid_t owner = (pid_t)g_ascii_strtoll(name, NULL, 10);
        g_autofree char *path = g_build_filename(section, name, NULL);
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH)
            cache_remove(path);
    }
}

/* NULL for a file outside the folder. */
static const char *name_inside(const Lesson *lesson, const char *name, const char *folder)
{
    if (g_str_equal(folder, "."))
        return lesson_has_subfolder_of(lesson->carried, name) ? NULL : name;
    size_t length = strlen(folder);
    return g_str_has_prefix(name, folder) && name[length] == '/' ? name + length + 1 : NULL;
}

static bool copy_file(const char *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    gsize size;
    const char *contents = g_bytes_get_data(bytes, &size);
    g_mkdir_with_parents(parent, 0700);
    return g_file_set_contents_full(path, size ? contents : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

char *run_folder_new(const Lesson *lesson, const char *inner_folder, GError **error)
{
    g_autofree char *section = cache_path("runs", NULL);
    remove_abandoned(section);
    /* The name is always as long, so that a seeded run always takes as many steps. */
    g_autofree char *folder = g_strdup_printf("%s/%07d-XXXXXX", section, getpid());
    if (g_mkdir_with_parents(section, 0700) != 0 || !g_mkdtemp(folder)) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    _("cannot write to the cache, %s: %s; XDG_CACHE_HOME can name another place"),
                    section, g_strerror(errno));
        return NULL;
    }
    for (guint i = 0; i < lesson->files->len; i++) {
        const LessonFile *file = lesson->files->pdata[i];
        const char *name = name_inside(lesson, file->name, inner_folder);
        if (name && !copy_file(folder, name, file->contents, error)) {
            cache_remove(folder);
            return NULL;
        }
    }
    return g_steal_pointer(&folder);
}
