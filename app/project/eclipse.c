/* Eclipse: .classpath, .project and .settings. */
#include "app/project/junit.h"
#include "app/project/properties.h"
#include "app/project/xml.h"

static bool is_for_tests(const Xml *entry)
{
    FOR_EACH_ELEMENT(attribute, entry, "attributes/attribute")
        if (xml_attribute_is(attribute, "name", "test"))
            return xml_attribute_is(attribute, "value", "true");
    return false;
}

static void read_modules(const char *folder, GPtrArray *modules)
{
    g_autofree char *file = g_build_filename(folder, ".classpath", NULL);
    g_autoptr(Xml) xml = xml_read(file);
    if (!xml)
        return;
    Module *module = module_new(&eclipse_tool, file, folder);
    FOR_EACH_ELEMENT(entry, xml, "classpathentry") {
        const char *path = xml_attribute(entry, "path") ?: "";
        if (xml_attribute_is(entry, "kind", "src") && *path != '/') {
            bool is_test = is_for_tests(entry);
            module_add_folder(module, is_test ? FOLDER_TESTS : FOLDER_SOURCES, path);
            module_add_folder(module, is_test ? FOLDER_TEST_RESOURCES : FOLDER_RESOURCES, path);
            module_add_folder(module, FOLDER_OUTPUT, xml_attribute(entry, "output"));
        } else if (xml_attribute_is(entry, "kind", "output")) {
            module_add_folder(module, FOLDER_OUTPUT, path);
        } else if (strstr(path, "JRE_CONTAINER/")) {
            module_set_release(module, strrchr(path, '/'));
        }
    }
    g_ptr_array_add(modules, module);
}

/* "/Name/lib/a.jar" starts at a project of the workspace, whose folder may have another name. */
static char *find_in_workspace(const Module *module, const char *path)
{
    g_autofree char *name = g_strndup(path + 1, strcspn(path + 1, "/"));
    g_autofree char *workspace = g_path_get_dirname(module->root);
    if (folder_has(workspace, path))
        return g_build_filename(workspace, path, NULL);
    g_autoptr(GPtrArray) projects = folder_list(workspace, "");
    for (guint i = 0; i < projects->len; i++) {
        g_autofree char *file = g_build_filename(projects->pdata[i], ".project", NULL);
        g_autoptr(Xml) project = xml_read(file);
        if (g_strcmp0(xml_text(project, "name"), name) == 0)
            return g_build_filename(projects->pdata[i], path + 1 + strlen(name), NULL);
    }
    return NULL;
}

static void add_entry(const Module *module, const Xml *entry, SearchPaths *paths)
{
    const char *path = xml_attribute(entry, "path") ?: "";
    g_autofree char *in_workspace = *path == '/' ? find_in_workspace(module, path) : NULL;
    if (xml_attribute_is(entry, "kind", "lib") || xml_attribute_is(entry, "kind", "var")) {
        search_paths_add_library(paths, module, in_workspace ?: path);
    } else if (xml_attribute_is(entry, "kind", "src") && *path == '/') {
        if (!in_workspace || !search_paths_add_module_at(paths, &eclipse_tool, in_workspace))
            strings_add(paths->missing, path + 1);
    } else if (strstr(path, "USER_LIBRARY/") && !junit_comes_with(strrchr(path, '/') + 1)) {
        strings_add(paths->missing, strrchr(path, '/') + 1);
    } else if (strstr(path, "j2ee.internal.web.container")) {
        search_paths_add_jars(paths, module->root, "WebContent/WEB-INF/lib");
        search_paths_add_jars(paths, module->root, "src/main/webapp/WEB-INF/lib");
    }
}

static void add_libraries(const Module *module, bool with_tests, SearchPaths *paths)
{
    g_autoptr(Xml) xml = xml_read(module->file);
    FOR_EACH_ELEMENT(entry, xml, "classpathentry")
        if (with_tests || !is_for_tests(entry))
            add_entry(module, entry, paths);
}

static void read_encodings(const char *folder, GHashTable *encodings)
{
    g_autoptr(GHashTable) settings = properties_new();
    properties_read(settings, folder, ".settings/org.eclipse.core.resources.prefs");
    GHashTableIter each;
    g_hash_table_iter_init(&each, settings);
    for (gpointer key, encoding; g_hash_table_iter_next(&each, &key, &encoding);) {
        if (!g_str_has_prefix(key, "encoding/"))
            continue;
        const char *what = (const char *)key + strlen("encoding/");
        g_autofree char *path =
            g_build_filename(folder, g_str_equal(what, "<project>") ? NULL : what, NULL);
        properties_set(encodings, path, encoding);
    }
}

const Tool eclipse_tool = {read_modules, add_libraries, read_encodings};
