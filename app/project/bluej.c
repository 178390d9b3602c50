/* BlueJ: package.bluej, of which each package's folder has one. */
#include "app/project/module.h"
#include "app/project/properties.h"

static bool is_package(const char *folder)
{
    return folder_has(folder, "package.bluej") || folder_has(folder, "bluej.pkg");
}

static void read_modules(const char *folder, GPtrArray *modules)
{
    g_autofree char *above = g_path_get_dirname(folder);
    if (!is_package(folder) || is_package(above))
        return;
    g_autofree char *file = g_build_filename(folder, "package.bluej", NULL);
    Module *module = module_new(&bluej_tool, file, folder);
    module_add_folder(module, FOLDER_SOURCES, ".");
    module_add_folder(module, FOLDER_OUTPUT, ".");
    g_ptr_array_add(modules, module);
}

/* Teachers hand out classes without their sources, in the project's own folder. */
static void add_libraries(const Module *module, bool with_tests, SearchPaths *paths)
{
    search_paths_add_library(paths, module, ".");
    search_paths_add_jars(paths, module->root, "+libs");
}

static void read_encodings(const char *folder, GHashTable *encodings)
{
    g_autoptr(GHashTable) settings = properties_new();
    properties_read(settings, folder, "package.bluej");
    properties_set(encodings, folder, g_hash_table_lookup(settings, "project.charset"));
}

const Tool bluej_tool = {read_modules, add_libraries, read_encodings};
