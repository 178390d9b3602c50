#include "app/bundle.h"

#include "app/program/folder.h"
#include "app/program/paths.h"

#include <dlfcn.h>
#include <glib/gi18n.h>

static char *find_runtime(void)
{
    g_autofree char *runtime = paths_locate(PATH_BUNDLE_RUNTIME);
    return g_file_test(runtime, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&runtime) : NULL;
}

static void set_path(const char *variable, const char *runtime, const char *relative)
{
    g_autofree char *path = g_build_filename(runtime, relative, NULL);
    g_setenv(variable, path, TRUE);
}

/* Ours goes first: GTK aborts if it finds an older GTK's settings schemas. */
static void add_data_folder(const char *runtime)
{
    const char *systems = g_getenv("XDG_DATA_DIRS");
    g_autofree char *folders = g_strdup_printf(
        "%s/share:%s", runtime, systems && *systems ? systems : "/usr/local/share:/usr/share");
    g_setenv("XDG_DATA_DIRS", folders, TRUE);
}

/* IBus's module uses the system's libibus, and GTK would complain of it wherever there is none. */
static void offer_input_methods(const char *runtime)
{
    g_autofree char *parent = g_build_filename(runtime, "lib", "input-methods", NULL);
    g_autoptr(GPtrArray) folders = folder_list(parent, "");
    g_autoptr(GString) usable = g_string_new(NULL);
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        g_autofree char *module =
            g_strdup_printf("%s/immodules%s.so", folder, strrchr(folder, '/'));
        if (dlopen(module, RTLD_NOW))
            g_string_append_printf(usable, "%s%s", usable->len ? ":" : "", folder);
    }
    g_setenv("GTK_PATH", usable->str, TRUE);
}

void bundle_locate_data(void)
{
    g_autofree char *runtime = find_runtime();
    if (!runtime)
        return;
    add_data_folder(runtime);
    set_path("FONTCONFIG_PATH", runtime, "etc/fonts");
    set_path("FONTCONFIG_FILE", runtime, "etc/fonts/fonts.conf");
    set_path("XKB_CONFIG_ROOT", runtime, "share/X11/xkb");
    /* Plug-ins that the desktop or a terminal names were built for other libraries than ours. */
    g_unsetenv("GIO_EXTRA_MODULES");
    g_unsetenv("GIO_MODULE_DIR");
    g_unsetenv("GDK_PIXBUF_MODULE_FILE");
    g_unsetenv("GTK_EXE_PREFIX");
    offer_input_methods(runtime);
}

void bundle_locate_translations(void)
{
    g_autofree char *runtime = find_runtime();
    if (!runtime)
        return;
    g_autofree char *folder = g_build_filename(runtime, "share", "locale", NULL);
    /* GLib binds its domain when it first translates something, which must not come after ours. */
    g_free(g_format_size(0));
    static const char *const domains[] = {"glib20", "gtk40", "gtksourceview-5", "libadwaita"};
    for (gsize i = 0; i < G_N_ELEMENTS(domains); i++)
        bindtextdomain(domains[i], folder);
}
