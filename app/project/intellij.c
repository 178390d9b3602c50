/* IntelliJ IDEA: .iml files and the .idea folder. */
#include "app/project/junit.h"
#include "app/project/properties.h"
#include "app/project/xml.h"

static Xml *read_setting(const char *project, const char *name)
{
    g_autofree char *path = g_build_filename(project, ".idea", name, NULL);
    return xml_read(path);
}

/* An .iml inside .idea takes the folder above that for its own. */
static char *module_folder(const char *file)
{
    char *folder = g_path_get_dirname(file);
    if (g_str_has_suffix(folder, "/.idea"))
        *strrchr(folder, '/') = '\0';
    return folder;
}

static char *find_project(const char *file)
{
    for (char *folder = module_folder(file), *above; folder; g_free(folder), folder = above) {
        if (folder_has(folder, ".idea"))
            return folder;
        above = folder_above(folder);
    }
    return module_folder(file);
}

/* "jar://$MODULE_DIR$/lib/a.jar!/" as a path. */
static char *path_of_url(const char *url, const char *project, const char *module_file)
{
    const char *scheme_end = strstr(url ?: "", "://");
    GString *path = g_string_new(scheme_end ? scheme_end + strlen("://") : url);
    g_autofree char *module = module_file ? module_folder(module_file) : NULL;
    g_string_replace(path, "!/", "", 1);
    g_string_replace(path, "$MODULE_DIR$", module ?: project, 1);
    g_string_replace(path, "$PROJECT_DIR$", project, 1);
    g_string_replace(path, "$USER_HOME$", g_get_home_dir(), 1);
    g_autofree char *text = g_string_free(path, FALSE);
    return g_canonicalize_filename(text, project);
}

static GPtrArray *list_module_files(const char *project)
{
    GPtrArray *files = folder_list(project, ".iml");
    g_autofree char *hidden = g_build_filename(project, ".idea", NULL);
    g_ptr_array_extend_and_steal(files, folder_list(hidden, ".iml"));
    g_autoptr(Xml) list = read_setting(project, "modules.xml");
    FOR_EACH_ELEMENT(module, list, "component/modules/module") {
        g_autofree char *file = path_of_url(xml_attribute(module, "filepath"), project, NULL);
        strings_add(files, file);
    }
    return files;
}

static void add_source_folder(Module *module, const Xml *element)
{
    g_autofree char *path = path_of_url(xml_attribute(element, "url"), module->root, module->file);
    const char *type = xml_attribute(element, "type") ?: "";
    bool is_test = xml_attribute_is(element, "isTestSource", "true") || strstr(type, "test");
    if (!g_str_has_suffix(type, "resource"))
        module_add_folder(module, is_test ? FOLDER_TESTS : FOLDER_SOURCES, path);
    module_add_folder(module, is_test ? FOLDER_TEST_RESOURCES : FOLDER_RESOURCES, path);
}

/* IntelliJ runs every module in the project's folder. */
static Module *read_module(const char *file)
{
    g_autoptr(Xml) xml = xml_read(file);
    if (!xml)
        return NULL;
    g_autofree char *project = find_project(file);
    Module *module = module_new(&intellij_tool, file, project);
    FOR_EACH_ELEMENT(element, xml, "component/content/sourceFolder")
        add_source_folder(module, element);
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *output =
        g_strdup_printf("out/production/%.*s", (int)(strlen(name) - strlen(".iml")), name);
    module_add_folder(module, FOLDER_OUTPUT, output);
    g_autoptr(Xml) misc = read_setting(project, "misc.xml");
    FOR_EACH_ELEMENT(component, misc, "component")
        module_set_release(module, xml_attribute(component, "languageLevel"));
    FOR_EACH_ELEMENT(component, xml, "component")
        module_set_release(module, xml_attribute(component, "LANGUAGE_LEVEL"));
    return module;
}

static void read_modules(const char *folder, GPtrArray *modules)
{
    g_autoptr(GPtrArray) files = list_module_files(folder);
    for (guint i = 0; i < files->len; i++) {
        Module *module = read_module(files->pdata[i]);
        if (module)
            g_ptr_array_add(modules, module);
    }
}

static void add_library(const Module *module, const Xml *library, SearchPaths *paths)
{
    g_autoptr(GPtrArray) jar_folders = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ELEMENT(folder, library, "jarDirectory")
        strings_add(jar_folders, xml_attribute(folder, "url") ?: "");
    FOR_EACH_ELEMENT(root, library, "CLASSES/root") {
        const char *url = xml_attribute(root, "url") ?: "";
        g_autofree char *path = path_of_url(url, module->root, module->file);
        if (strings_have(jar_folders, url) && folder_exists(path))
            search_paths_add_jars(paths, module->root, path);
        else
            search_paths_add_library(paths, module, path);
    }
}

static bool add_project_library(const Module *module, const char *name, SearchPaths *paths)
{
    g_autofree char *folder = g_build_filename(module->root, ".idea", "libraries", NULL);
    g_autoptr(GPtrArray) files = folder_list(folder, ".xml");
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(Xml) table = xml_read(files->pdata[i]);
        FOR_EACH_ELEMENT(library, table, "library") {
            if (xml_attribute_is(library, "name", name)) {
                add_library(module, library, paths);
                return true;
            }
        }
    }
    return junit_comes_with(name);
}

static bool add_module_named(const Module *module, const char *name, SearchPaths *paths)
{
    g_autofree char *ending = g_strconcat("/", name, ".iml", NULL);
    g_autoptr(GPtrArray) files = list_module_files(module->root);
    g_ptr_array_add(files, g_build_filename(module->root, "..", name, ending, NULL));
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *file = g_canonicalize_filename(files->pdata[i], NULL);
        g_autoptr(Module) used = g_str_has_suffix(file, ending) ? read_module(file) : NULL;
        if (used) {
            search_paths_add_module(paths, used, false);
            return true;
        }
    }
    return false;
}

static void add_libraries(const Module *module, bool with_tests, SearchPaths *paths)
{
    g_autoptr(Xml) xml = xml_read(module->file);
    FOR_EACH_ELEMENT(entry, xml, "component/orderEntry") {
        if (!with_tests && xml_attribute_is(entry, "scope", "TEST"))
            continue;
        FOR_EACH_ELEMENT(library, entry, "library")
            add_library(module, library, paths);
        const char *library = xml_attribute(entry, "name");
        const char *used = xml_attribute(entry, "module-name");
        if (library && !add_project_library(module, library, paths))
            strings_add(paths->missing, library);
        if (used && !add_module_named(module, used, paths))
            strings_add(paths->missing, used);
    }
}

static void read_encodings(const char *folder, GHashTable *encodings)
{
    g_autoptr(Xml) xml = read_setting(folder, "encodings.xml");
    FOR_EACH_ELEMENT(file, xml, "component/file") {
        const char *url = xml_attribute(file, "url");
        g_autofree char *path = path_of_url(g_strcmp0(url, "PROJECT") ? url : ".", folder, NULL);
        properties_set(encodings, path, xml_attribute(file, "charset"));
    }
}

const Tool intellij_tool = {read_modules, add_libraries, read_encodings};
