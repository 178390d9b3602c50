#include "app/desktop/context/untitled.h"

#include <glib/gi18n.h>

static char *template_path(void)
{
    g_autofree char *path =
        g_build_filename(g_get_user_state_dir(), "jvmscope", "untitled", "Scratch.java", NULL);
    return g_canonicalize_filename(path, NULL);
}

char *untitled_prepare(GError **error)
{
    g_autofree char *path = template_path(), *folder = g_path_get_dirname(path), *old = NULL;
    g_autofree char *text =
        g_strdup_printf("// %s\n// %s\nSystem.out.println(\"Hello\");\n",
                        _("Type or paste Java; it needs no class."), _("Ctrl+R compiles it."));
    g_file_get_contents(path, &old, NULL, NULL);
    g_mkdir_with_parents(folder, 0700);
    bool is_there = g_strcmp0(old, text) == 0 || g_file_set_contents(path, text, -1, error);
    return is_there ? g_steal_pointer(&path) : NULL;
}

bool path_is_untitled(const char *path)
{
    g_autofree char *template = template_path();
    return g_strcmp0(path, template) == 0;
}
