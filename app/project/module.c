#include "app/project/module.h"

#include "app/project/junit.h"
#include "app/project/repository.h"

enum {
    MAX_JAR_DEPTH = 3,
    MAX_MODULES = 500,
};

Module *module_new(const Tool *tool, const char *file, const char *root)
{
    Module *module = g_new(Module, 1);
    *module = (Module){.tool = tool, .file = g_strdup(file), .root = g_strdup(root)};
    for (int role = 0; role < FOLDER_ROLES; role++)
        module->folders[role] = g_ptr_array_new_with_free_func(g_free);
    return module;
}

void module_free(Module *module)
{
    for (int role = 0; role < FOLDER_ROLES; role++)
        g_ptr_array_unref(module->folders[role]);
    g_free(module->file);
    g_free(module->root);
    g_free(module);
}

static char *resolve(const char *root, const char *path)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    return g_canonicalize_filename(slashed, root);
}

void module_add_folder(Module *module, FolderRole role, const char *path)
{
    g_autofree char *folder = path ? resolve(module->root, path) : NULL;
    if (folder && folder_exists(folder))
        strings_add(module->folders[role], folder);
}

bool module_holds(const Module *module, FolderRole role, const char *path)
{
    for (guint i = 0; i < module->folders[role]->len; i++)
        if (path_is_within(path, module->folders[role]->pdata[i]))
            return true;
    return false;
}

void module_set_release(Module *module, const char *text)
{
    const char *digits = text ? strpbrk(text, "123456789") : NULL;
    if (digits && digits[0] == '1' && (digits[1] == '.' || digits[1] == '_'))
        digits += 2;
    if (digits)
        module->release = (int)MIN(g_ascii_strtoull(digits, NULL, 10), 999);
}

SearchPaths *search_paths_new(void)
{
    SearchPaths *paths = g_new(SearchPaths, 1);
    *paths = (SearchPaths){.sources = g_ptr_array_new_with_free_func(g_free),
                           .resources = g_ptr_array_new_with_free_func(g_free),
                           .libraries = g_ptr_array_new_with_free_func(g_free),
                           .processors = g_ptr_array_new_with_free_func(g_free),
                           .missing = g_ptr_array_new_with_free_func(g_free),
                           .visited = g_ptr_array_new_with_free_func(g_free),
                           .repository = repository_new()};
    return paths;
}

void search_paths_free(SearchPaths *paths)
{
    g_ptr_array_unref(paths->sources);
    g_ptr_array_unref(paths->resources);
    g_ptr_array_unref(paths->libraries);
    g_ptr_array_unref(paths->processors);
    g_ptr_array_unref(paths->missing);
    g_ptr_array_unref(paths->visited);
    repository_free(paths->repository);
    g_free(paths);
}

static void add_all(GPtrArray *list, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        strings_add(list, more->pdata[i]);
}

void search_paths_add_module(SearchPaths *paths, const Module *module, bool with_tests)
{
    if (strings_have(paths->visited, module->file) || paths->visited->len >= MAX_MODULES)
        return;
    strings_add(paths->visited, module->file);
    if (with_tests) {
        add_all(paths->sources, module->folders[FOLDER_TESTS]);
        add_all(paths->resources, module->folders[FOLDER_TEST_RESOURCES]);
    }
    add_all(paths->sources, module->folders[FOLDER_SOURCES]);
    add_all(paths->resources, module->folders[FOLDER_RESOURCES]);
    if (module->tool)
        module->tool->add_libraries(module, with_tests, paths);
    /* Students drop jars here and tell their IDE, whose settings they may not have kept. */
    static const char *const usual[] = {"lib", "libs", "target/dependency"};
    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        search_paths_add_jars(paths, module->root, usual[i]);
}

bool search_paths_add_module_at(SearchPaths *paths, const Tool *tool, const char *folder)
{
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func((GDestroyNotify)module_free);
    tool->read_modules(folder, modules);
    if (modules->len > 0)
        search_paths_add_module(paths, modules->pdata[0], false);
    return modules->len > 0;
}

static void find_jars(const char *folder, int depth, GPtrArray *jars)
{
    g_autoptr(GPtrArray) entries = folder_list(folder, "");
    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        if (g_str_has_suffix(path, "-sources.jar") || g_str_has_suffix(path, "-javadoc.jar"))
            continue;
        if (g_str_has_suffix(path, ".jar"))
            g_ptr_array_add(jars, g_strdup(path));
        else if (depth > 1 && !g_str_has_suffix(path, ".java"))
            find_jars(path, depth - 1, jars);
    }
}

void search_paths_add_jars(SearchPaths *paths, const char *root, const char *relative)
{
    g_autofree char *folder = resolve(root, relative);
    g_autoptr(GPtrArray) jars = g_ptr_array_new_with_free_func(g_free);
    find_jars(folder, MAX_JAR_DEPTH, jars);
    add_all(paths->libraries, jars);
}

void search_paths_add_library(SearchPaths *paths, const Module *module, const char *path)
{
    g_autofree char *library = resolve(module->root, path);
    if (g_file_test(library, G_FILE_TEST_EXISTS)) {
        strings_add(paths->libraries, library);
        return;
    }
    const char *slashed_name = strrchr(library, '/'), *name = slashed_name + 1;
    g_autoptr(GPtrArray) jars = g_ptr_array_new_with_free_func(g_free);
    find_jars(module->root, MAX_JAR_DEPTH, jars);
    for (guint i = 0; i < jars->len; i++) {
        if (g_str_has_suffix(jars->pdata[i], slashed_name)) {
            strings_add(paths->libraries, jars->pdata[i]);
            return;
        }
    }
    g_autofree char *found = repository_find_moved(paths->repository, library);
    if (found)
        strings_add(paths->libraries, found);
    else if (!junit_comes_with(name))
        strings_add(paths->missing, name);
}
