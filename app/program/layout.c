#include "app/program/layout.h"

#include "app/program/folder.h"
#include "app/program/source.h"

static void add_if_folder(GPtrArray *list, const char *parent, const char *relative)
{
    g_autofree char *path = g_canonicalize_filename(relative, parent);
    if (folder_exists(path) && !g_ptr_array_find_with_equal_func(list, path, g_str_equal, NULL))
        g_ptr_array_add(list, g_steal_pointer(&path));
}

static void find_maven_roots(const char *folder, GPtrArray *roots, GPtrArray *class_path)
{
    g_autoptr(GPtrArray) modules = folder_list(folder, "");
    g_ptr_array_insert(modules, 0, g_strdup(folder));
    for (guint i = 0; i < modules->len; i++) {
        if (g_str_has_suffix(modules->pdata[i], "/buildSrc"))
            continue;
        add_if_folder(roots, modules->pdata[i], "src/main/java");
        add_if_folder(class_path, modules->pdata[i], "src/main/resources");
    }
}

static void find_intellij_roots(const char *folder, GPtrArray *roots)
{
    g_autoptr(GRegex) source_folder = g_regex_new(
        "<sourceFolder url=\"file://\\$MODULE_DIR\\$/?([^\"]*)\" isTestSource=\"false\"", 0, 0,
        NULL);
    g_autoptr(GPtrArray) modules = folder_list(folder, ".iml");
    for (guint i = 0; i < modules->len; i++) {
        g_autofree char *text = source_read(modules->pdata[i], NULL, NULL, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(source_folder, text ?: "", 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *relative = g_match_info_fetch(match, 1);
            add_if_folder(roots, folder, relative);
        }
    }
}

/* A root with other files than sources goes on the class path, as an IDE would copy them there. */
static bool read_root(const char *root, GPtrArray *sources, GPtrArray *class_path, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(root, "", files, error))
        return false;
    for (guint i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        if (!g_str_has_suffix(path, ".java"))
            add_if_folder(class_path, root, ".");
        else if (!g_str_has_suffix(path, "/module-info.java"))
            g_ptr_array_add(sources, g_strdup(path));
    }
    return true;
}

bool layout_read(const char *folder, GPtrArray *sources, GPtrArray *class_path, GError **error)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) loose_sources = folder_list(folder, ".java");
    find_maven_roots(folder, roots, class_path);
    if (roots->len == 0)
        find_intellij_roots(folder, roots);
    if (roots->len == 0 && loose_sources->len == 0)
        add_if_folder(roots, folder, "src");
    if (roots->len == 0)
        g_ptr_array_add(roots, g_strdup(folder));
    for (guint i = 0; i < roots->len; i++)
        if (!read_root(roots->pdata[i], sources, class_path, error))
            return false;

    static const char *const jar_folders[] = {"lib", "libs", "target/dependency"};
    for (gsize i = 0; i < G_N_ELEMENTS(jar_folders); i++) {
        g_autofree char *jars = g_build_filename(folder, jar_folders[i], NULL);
        g_ptr_array_extend_and_steal(class_path, folder_list(jars, ".jar"));
    }
    return true;
}
