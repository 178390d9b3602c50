/* NetBeans: nbproject/project.properties. Its Maven and Gradle projects are read as those. */
#include "app/project/junit.h"
#include "app/project/properties.h"

static const char settings_file[] = "nbproject/project.properties";

static GHashTable *read_settings(const char *folder)
{
    GHashTable *settings = properties_new();
    properties_read(settings, folder, "lib/nblibraries.properties");
    g_hash_table_insert(settings, g_strdup("base"), g_build_filename(folder, "lib", NULL));
    properties_read(settings, folder, settings_file);
    return settings;
}

static char *setting(GHashTable *settings, const char *name)
{
    return properties_expand(settings, g_hash_table_lookup(settings, name));
}

/* Source folders are the properties src.dir, src.NAME.dir and test.NAME.dir. */
static void read_modules(const char *folder, GPtrArray *modules)
{
    if (!folder_has(folder, settings_file))
        return;
    g_autoptr(GHashTable) settings = read_settings(folder);
    g_autofree char *file = g_build_filename(folder, settings_file, NULL);
    Module *module = module_new(&netbeans_tool, file, folder);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(settings), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        bool is_test = g_str_has_prefix(name->data, "test.");
        if (!g_str_has_suffix(name->data, ".dir") ||
            (!is_test && !g_str_has_prefix(name->data, "src.")))
            continue;
        g_autofree char *path = setting(settings, name->data);
        module_add_folder(module, is_test ? FOLDER_TESTS : FOLDER_SOURCES, path);
        module_add_folder(module, is_test ? FOLDER_TEST_RESOURCES : FOLDER_RESOURCES, path);
    }
    g_autofree char *output = setting(settings, "build.classes.dir");
    module_add_folder(module, FOLDER_OUTPUT, output);
    module_set_release(module, g_hash_table_lookup(settings, "javac.source"));
    g_ptr_array_add(modules, module);
}

/* Another project is named by the jar that it builds, in its folder "dist". */
static void add_entry(const Module *module, const char *entry, SearchPaths *paths)
{
    g_autofree char *path = g_canonicalize_filename(entry, module->root);
    g_autofree char *project = g_canonicalize_filename("../..", path);
    g_autofree char *output = g_build_filename(module->root, "build", NULL);
    if (g_str_has_prefix(entry, "${libs.")) {
        const char *start = entry + strlen("${libs.");
        g_autofree char *name = g_strndup(start, strcspn(start, ".}"));
        if (!junit_comes_with(name))
            strings_add(paths->missing, name);
    } else if (*entry && *entry != '$' && !path_is_within(path, output) &&
               !(strstr(path, "/dist/") &&
                 search_paths_add_module_at(paths, &netbeans_tool, project))) {
        search_paths_add_library(paths, module, entry);
    }
}

static void add_libraries(const Module *module, bool with_tests, SearchPaths *paths)
{
    g_autoptr(GHashTable) settings = read_settings(module->root);
    g_autofree char *list = properties_expand(
        settings, with_tests ? "${javac.classpath}:${run.classpath}:${javac.test.classpath}"
                             : "${javac.classpath}:${run.classpath}");
    /* A colon parts entries, unless it follows the letter of a Windows drive. */
    g_auto(GStrv) entries = g_regex_split_simple(";|(?<!^\\w|[:;]\\w):", list, G_REGEX_RAW, 0);
    for (char **entry = entries; *entry; entry++)
        add_entry(module, *entry, paths);
}

static void read_encodings(const char *folder, GHashTable *encodings)
{
    g_autoptr(GHashTable) settings = properties_new();
    properties_read(settings, folder, settings_file);
    properties_set(encodings, folder, g_hash_table_lookup(settings, "source.encoding"));
}

const Tool netbeans_tool = {read_modules, add_libraries, read_encodings};
