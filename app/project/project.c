#include "app/project/project.h"

#include "app/project/properties.h"

/* Build tools come first, because an IDE's files are then only a copy of what those say. */
static const Tool *const tools[] = {&maven_tool,    &gradle_tool,   &eclipse_tool,
                                    &intellij_tool, &netbeans_tool, &bluej_tool};

struct Workspace {
    GHashTable *modules; /* a folder to the array of modules that it describes */
    GHashTable *guessed; /* a root of packages to its module */
};

Workspace *workspace_new(void)
{
    Workspace *workspace = g_new(Workspace, 1);
    workspace->modules =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    workspace->guessed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)module_free);
    return workspace;
}

void workspace_free(Workspace *workspace)
{
    g_hash_table_unref(workspace->modules);
    g_hash_table_unref(workspace->guessed);
    g_free(workspace);
}

static const GPtrArray *modules_at(Workspace *workspace, const char *folder)
{
    GPtrArray *modules = g_hash_table_lookup(workspace->modules, folder);
    if (modules)
        return modules;
    modules = g_ptr_array_new_with_free_func((GDestroyNotify)module_free);
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
        tools[i]->read_modules(folder, modules);
    g_hash_table_insert(workspace->modules, g_strdup(folder), modules);
    return modules;
}

const Module *workspace_find_module(Workspace *workspace, const char *path)
{
    for (char *folder = folder_above(path), *above; folder; g_free(folder), folder = above) {
        const GPtrArray *modules = modules_at(workspace, folder);
        for (guint i = 0; i < modules->len; i++) {
            const Module *module = modules->pdata[i];
            if (module_holds(module, FOLDER_SOURCES, path) ||
                module_holds(module, FOLDER_TESTS, path) ||
                module_holds(module, FOLDER_OUTPUT, path)) {
                g_free(folder);
                return module;
            }
        }
        above = folder_above(folder);
    }
    return NULL;
}

/* For "/a/src/main/java" and "src/main/java", "/a". */
static char *root_above(const char *folder, const char *relative)
{
    g_autofree char *ending = g_strconcat("/", relative, NULL);
    if (!g_str_has_suffix(folder, ending))
        return NULL;
    g_autofree char *top =
        g_strndup(folder, strlen(folder) - strlen(relative) + strcspn(relative, "/"));
    return folder_above(top);
}

static Module *module_by_convention(const char *package_root)
{
    static const char *const layouts[][FOLDER_OUTPUT] = {
        {"src/main/java", "src/main/resources", "src/test/java", "src/test/resources"},
        {"src", "src", "test", "test"},
        {"src", "src", "tests", "tests"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *root = root_above(package_root, layouts[i][FOLDER_SOURCES])
                                    ?: root_above(package_root, layouts[i][FOLDER_TESTS]);
        if (!root || !folder_has(root, "src"))
            continue;
        Module *module = module_new(NULL, root, root);
        for (int role = 0; role < FOLDER_OUTPUT; role++)
            module_add_folder(module, role, layouts[i][role]);
        return module;
    }
    return NULL;
}

static Module *module_of_plain_folder(const char *folder, const char *package_root)
{
    Module *module = module_new(NULL, folder, folder);
    g_autofree char *sources = g_build_filename(folder, "src", NULL);
    module_add_folder(module, FOLDER_SOURCES, package_root);
    module_add_folder(module, FOLDER_RESOURCES, package_root);
    module_add_folder(module, FOLDER_RESOURCES,
                      path_is_within(package_root, sources) ? sources : folder);
    return module;
}

const Module *workspace_guess_module(Workspace *workspace, const char *package_root,
                                     const char *opened)
{
    Module *module = g_hash_table_lookup(workspace->guessed, package_root);
    if (module)
        return module;
    module = module_by_convention(package_root);
    if (!module && opened)
        module = module_of_plain_folder(opened, package_root);
    if (module)
        g_hash_table_insert(workspace->guessed, g_strdup(package_root), module);
    return module;
}

char *project_root_of(const char *path)
{
    g_autoptr(Workspace) workspace = workspace_new();
    const Module *module = workspace_find_module(workspace, path);
    return module ? g_strdup(module->root) : NULL;
}

/* Encodings */

static GMutex encodings_lock;
static GHashTable *declared;  /* a file or folder to its encoding */
static GHashTable *consulted; /* the folders whose settings are in `declared` */

void project_forget_encodings(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&encodings_lock);
    g_clear_pointer(&declared, g_hash_table_unref);
    g_clear_pointer(&consulted, g_hash_table_unref);
}

/* A project speaks only for its own files. What is read later wins: the inner project over the
 * outer, and the first of the tools over the others. */
static void consult(const char *folder)
{
    if (!g_hash_table_add(consulted, g_strdup(folder)))
        return;
    g_autofree char *above = folder_above(folder);
    if (above)
        consult(above);
    g_autoptr(GHashTable) found = properties_new();
    for (gsize i = G_N_ELEMENTS(tools); i-- > 0;)
        tools[i]->read_encodings(folder, found);
    GHashTableIter each;
    g_hash_table_iter_init(&each, found);
    for (gpointer path, encoding; g_hash_table_iter_next(&each, &path, &encoding);)
        if (path_is_within(path, folder) && *(const char *)encoding)
            properties_set(declared, path, encoding);
}

char *project_declared_encoding(const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&encodings_lock);
    if (!declared) {
        declared = properties_new();
        consulted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_autofree char *place = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = folder_above(place);
    if (folder)
        consult(folder);
    for (char *slash; (slash = strrchr(place, '/')); *slash = '\0') {
        const char *encoding = g_hash_table_lookup(declared, place);
        if (encoding)
            return g_strdup(encoding);
    }
    return NULL;
}
