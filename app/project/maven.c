/* Maven: pom.xml. */
#include "app/project/properties.h"
#include "app/project/resolver.h"

static Pom *read_pom(Repository *repository, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "pom.xml", NULL);
    return pom_read(repository, path);
}

static GPtrArray *compiler_configurations(const Pom *pom)
{
    GPtrArray *found = g_ptr_array_new();
    static const char *const places[] = {"build/plugins/*", "build/pluginManagement/plugins/*"};
    for (guint i = 0; i < pom->layers->len; i++)
        for (gsize j = 0; j < G_N_ELEMENTS(places); j++)
            FOR_EACH_ELEMENT(plugin, pom->layers->pdata[i], places[j])
                if (g_strcmp0(xml_text(plugin, "artifactId"), "maven-compiler-plugin") == 0)
                    g_ptr_array_extend_and_steal(found, xml_select(plugin, "configuration"));
    return found;
}

/* From the compiler plug-in's configuration, or else from a property. */
static char *compiler_setting(const Pom *pom, const char *name, const char *property)
{
    g_autoptr(GPtrArray) configurations = compiler_configurations(pom);
    const char *value = NULL;
    for (guint i = 0; !value && i < configurations->len; i++)
        value = xml_text(configurations->pdata[i], name);
    return properties_expand(pom->properties,
                             value ?: g_hash_table_lookup(pom->properties, property));
}

static void add_folders(Module *module, const Pom *pom, FolderRole role, const char *path,
                        const char *usual)
{
    bool is_named = false;
    for (guint i = 0; !is_named && i < pom->layers->len; i++) {
        FOR_EACH_ELEMENT(element, pom->layers->pdata[i], path) {
            g_autofree char *folder = properties_expand(pom->properties, xml_text(element, ""));
            module_add_folder(module, role, folder);
            is_named = true;
        }
    }
    if (!is_named)
        module_add_folder(module, role, usual);
}

static void read_modules(const char *folder, GPtrArray *modules)
{
    if (!folder_has(folder, "pom.xml"))
        return;
    g_autoptr(Repository) repository = repository_new();
    const Pom *pom = read_pom(repository, folder);
    if (!pom)
        return;
    g_autofree char *file = g_build_filename(folder, "pom.xml", NULL);
    Module *module = module_new(&maven_tool, file, folder);
    add_folders(module, pom, FOLDER_SOURCES, "build/sourceDirectory", "src/main/java");
    add_folders(module, pom, FOLDER_TESTS, "build/testSourceDirectory", "src/test/java");
    add_folders(module, pom, FOLDER_RESOURCES, "build/resources/*/directory", "src/main/resources");
    add_folders(module, pom, FOLDER_TEST_RESOURCES, "build/testResources/*/directory",
                "src/test/resources");
    add_folders(module, pom, FOLDER_OUTPUT, "build/outputDirectory", "target/classes");
    FOR_EACH_ELEMENT(added, pom->xml, "build/plugins/*/executions/*/configuration/sources/source") {
        g_autofree char *path = properties_expand(pom->properties, xml_text(added, ""));
        module_add_folder(module, FOLDER_SOURCES, path);
    }
    g_autofree char *release = compiler_setting(pom, "release", "maven.compiler.release")
                                   ?: compiler_setting(pom, "source", "maven.compiler.source");
    module_set_release(module, release);
    g_ptr_array_add(modules, module);
}

/* Maps "group:artifact" to its folder, for a project and all the modules that it lists. */
static void list_reactor(Repository *repository, const char *folder, GHashTable *reactor)
{
    const Pom *pom = read_pom(repository, folder);
    g_autofree char *key =
        pom ? properties_expand(pom->properties, "${project.groupId}:${project.artifactId}") : NULL;
    if (!key || g_hash_table_contains(reactor, key))
        return;
    properties_set(reactor, key, folder);
    FOR_EACH_ELEMENT(name, pom->xml, "modules/module") {
        g_autofree char *inner = g_canonicalize_filename(xml_text(name, ""), folder);
        list_reactor(repository, inner, reactor);
    }
}

static GHashTable *find_reactor(Repository *repository, const char *root)
{
    GHashTable *reactor = properties_new();
    for (char *folder = g_strdup(root), *above; folder; g_free(folder), folder = above) {
        list_reactor(repository, folder, reactor);
        above = folder_above(folder);
    }
    return reactor;
}

static void add_processors(Pom *pom, SearchPaths *paths)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func((GDestroyNotify)dependency_free);
    g_autoptr(GPtrArray) configurations = compiler_configurations(pom);
    for (guint i = 0; i < configurations->len; i++)
        FOR_EACH_ELEMENT(element, configurations->pdata[i], "annotationProcessorPaths/*")
            g_ptr_array_add(wanted, pom_dependency(pom, element));
    resolve_dependencies(&(DependencyRequest){.wanted = wanted, .is_for_compiler = true}, paths);
}

static void add_libraries(const Module *module, bool with_tests, SearchPaths *paths)
{
    Pom *pom = read_pom(paths->repository, module->root);
    if (!pom)
        return;
    g_autoptr(GHashTable) reactor = find_reactor(paths->repository, module->root);
    g_autoptr(GPtrArray) all = pom_dependencies(pom);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new(), siblings = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        Dependency *dependency = all->pdata[i];
        g_autofree char *key = dependency_key(dependency);
        char *sibling = g_hash_table_lookup(reactor, key);
        if (g_strcmp0(dependency->scope, "system") != 0 &&
            (with_tests || g_strcmp0(dependency->scope, "test") != 0))
            g_ptr_array_add(sibling ? siblings : wanted, sibling ?: (gpointer)dependency);
    }
    g_autoptr(GPtrArray) managers = g_ptr_array_new();
    g_ptr_array_add(managers, pom);
    resolve_dependencies(&(DependencyRequest){.wanted = wanted, .managers = managers}, paths);
    FOR_EACH_ELEMENT(element, pom->xml, "dependencies/dependency/systemPath") {
        g_autofree char *path = properties_expand(pom->properties, xml_text(element, ""));
        search_paths_add_library(paths, module, path);
    }
    for (guint i = 0; i < siblings->len; i++)
        search_paths_add_module_at(paths, &maven_tool, siblings->pdata[i]);
    add_processors(pom, paths);
}

static void read_encodings(const char *folder, GHashTable *encodings)
{
    if (!folder_has(folder, "pom.xml"))
        return;
    g_autoptr(Repository) repository = repository_new();
    const Pom *pom = read_pom(repository, folder);
    g_autofree char *encoding =
        pom ? compiler_setting(pom, "encoding", "project.build.sourceEncoding") : NULL;
    if (encoding && !strchr(encoding, '$'))
        properties_set(encodings, folder, encoding);
}

const Tool maven_tool = {read_modules, add_libraries, read_encodings};
