/* Gradle: settings.gradle and build.gradle, as far as they can be read without running them. */
#include "app/project/gradle_script.h"
#include "app/project/properties.h"
#include "app/project/resolver.h"

/* What holds for one project of a build. */
typedef struct {
    char *top;             /* the build's folder, with its settings */
    GPtrArray *statements; /* those that the top script gives it, then its own */
    GHashTable *variables;
} Script;

static void script_clear(Script *script)
{
    g_free(script->top);
    g_ptr_array_unref(script->statements);
    g_hash_table_unref(script->variables);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

static bool has_script(const char *folder, const char *name)
{
    g_autofree char *groovy = g_strconcat(name, ".gradle", NULL);
    g_autofree char *kotlin = g_strconcat(groovy, ".kts", NULL);
    return folder_has(folder, groovy) || folder_has(folder, kotlin);
}

static char *find_top(const char *project)
{
    for (char *folder = g_strdup(project), *above; folder; g_free(folder), folder = above) {
        if (has_script(folder, "settings"))
            return folder;
        above = folder_above(folder);
    }
    return g_strdup(project);
}

/* The folder of a project such as ":week1:lab". */
static char *project_folder(const char *top, const char *name)
{
    name += *name == ':';
    g_autoptr(GPtrArray) settings = gradle_script_read(top, "settings");
    for (guint i = 0; settings && i < settings->len; i++) {
        if (!strstr(settings->pdata[i], ".projectDir"))
            continue;
        g_autoptr(GPtrArray) strings = gradle_strings(settings->pdata[i], NULL);
        if (strings->len == 2 && *(char *)strings->pdata[0] == ':' &&
            g_str_equal((char *)strings->pdata[0] + 1, name))
            return g_canonicalize_filename(strings->pdata[1], top);
    }
    g_autofree char *relative = g_strdelimit(g_strdup(name), ":", '/');
    return g_canonicalize_filename(relative, top);
}

static void note_variable(Script *script, const char *statement)
{
    g_auto(GStrv) assignment =
        strchr(statement, '=')
            ? gradle_match("(?:^|[. ])(\\w+)\\s*=\\s*['\"]([^'\"]*)['\"]$", statement)
            : NULL;
    if (assignment)
        properties_set(script->variables, assignment[0], assignment[1]);
}

static void take_statements(Script *script, const char *folder, const char *project)
{
    properties_read(script->variables, folder, "gradle.properties");
    g_autoptr(GPtrArray) statements = gradle_script_read(folder, "build");
    bool is_own = g_str_equal(folder, project);
    for (guint i = 0; statements && i < statements->len; i++) {
        const char *statement = statements->pdata[i];
        note_variable(script, statement);
        g_auto(GStrv) shared =
            strstr(statement, "project")
                ? gradle_match("^(?:(all|sub)projects|project\\(['\"](.*?)['\"]\\))\\.(.*)",
                               statement)
                : NULL;
        g_autofree char *named = shared && *shared[1] ? project_folder(folder, shared[1]) : NULL;
        bool applies = !shared ? is_own
                       : named ? g_str_equal(named, project)
                               : g_str_equal(shared[0], "all") || !is_own;
        if (applies)
            g_ptr_array_add(script->statements, g_strdup(shared ? shared[2] : statement));
    }
}

static void script_read(Script *script, const char *folder)
{
    *script = (Script){find_top(folder), g_ptr_array_new_with_free_func(g_free), properties_new()};
    properties_set(script->variables, "projectDir", folder);
    properties_set(script->variables, "rootDir", script->top);
    if (!g_str_equal(script->top, folder))
        take_statements(script, script->top, folder);
    take_statements(script, folder, folder);
}

/* The rest of the last statement that sets one of these, or NULL. */
static char *script_setting(const Script *script, const char *name)
{
    for (guint i = script->statements->len; i-- > 0;) {
        const char *found = strstr(script->statements->pdata[i], name);
        if (found)
            return g_strdup(found + strlen(name));
    }
    return NULL;
}

static void add_source_set(Module *module, const Script *script, const char *statement)
{
    g_auto(GStrv) parts = gradle_match(
        "^sourceSets\\b.*?\\b(main|test)\\b.*?\\b(java|resources)\\.(?:setS|s)rcDirs?\\b(.*)",
        statement);
    if (!parts)
        return;
    bool is_java = g_str_equal(parts[1], "java");
    FolderRole role = g_str_equal(parts[0], "main") ? (is_java ? FOLDER_SOURCES : FOLDER_RESOURCES)
                      : is_java                     ? FOLDER_TESTS
                                                    : FOLDER_TEST_RESOURCES;
    if (*g_strchug(parts[2]) == '=' || strstr(statement, "setSrcDirs"))
        g_ptr_array_set_size(module->folders[role], 0);
    g_autoptr(GPtrArray) folders = gradle_strings(parts[2], script->variables);
    for (guint i = 0; i < folders->len; i++)
        module_add_folder(module, role, folders->pdata[i]);
}

static Module *read_module(const char *folder)
{
    g_auto(Script) script;
    script_read(&script, folder);
    g_autofree char *file = g_build_filename(folder, "build.gradle", NULL);
    Module *module = module_new(&gradle_tool, file, folder);
    module_add_folder(module, FOLDER_SOURCES, "src/main/java");
    module_add_folder(module, FOLDER_RESOURCES, "src/main/resources");
    module_add_folder(module, FOLDER_TESTS, "src/test/java");
    module_add_folder(module, FOLDER_TEST_RESOURCES, "src/test/resources");
    module_add_folder(module, FOLDER_OUTPUT, "build/classes/java/main");
    for (guint i = 0; i < script.statements->len; i++)
        if (g_str_has_prefix(script.statements->pdata[i], "sourceSets"))
            add_source_set(module, &script, script.statements->pdata[i]);
    g_autofree char *release = script_setting(&script, "sourceCompatibility")
                                   ?: script_setting(&script, "JavaLanguageVersion.of");
    module_set_release(module, release);
    return module;
}

/* An included project needs no script of its own, so the settings speak for those without one. */
static void read_modules(const char *folder, GPtrArray *modules)
{
    g_autoptr(GPtrArray) settings = gradle_script_read(folder, "settings");
    if (settings || has_script(folder, "build"))
        g_ptr_array_add(modules, read_module(folder));
    for (guint i = 0; settings && i < settings->len; i++) {
        if (!g_regex_match_simple("^include\\b", settings->pdata[i], G_REGEX_RAW, 0))
            continue;
        g_autoptr(GPtrArray) names = gradle_strings(settings->pdata[i], NULL);
        for (guint j = 0; j < names->len; j++) {
            g_autofree char *included = project_folder(folder, names->pdata[j]);
            if (folder_exists(included) && !has_script(included, "build"))
                g_ptr_array_add(modules, read_module(included));
        }
    }
}

/* Dependencies */

static char *named_argument(const Script *script, const char *arguments, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*[:=]\\s*(\\w*)(.*)", name);
    g_auto(GStrv) value = gradle_match(pattern, arguments);
    if (!value || *value[0])
        return value ? g_strdup(g_hash_table_lookup(script->variables, value[0])) : NULL;
    g_autoptr(GPtrArray) strings = gradle_strings(value[1], script->variables);
    return strings->len > 0 ? g_strdup(strings->pdata[0]) : NULL;
}

static GPtrArray *coordinates_in(const Script *script, const char *arguments)
{
    g_auto(GStrv) accessor = gradle_match("^[\\s(\\w]*?\\b(libs\\.[\\w.]+)", arguments);
    g_autofree char *group = named_argument(script, arguments, "group");
    if (!accessor && !group)
        return gradle_strings(arguments, script->variables);
    GPtrArray *coordinates = g_ptr_array_new_with_free_func(g_free);
    if (accessor) {
        gradle_catalog_look_up(script->top, accessor[0], coordinates);
    } else {
        g_autofree char *name = named_argument(script, arguments, "name");
        g_autofree char *version = named_argument(script, arguments, "version");
        g_ptr_array_add(coordinates, g_strjoin(":", group, name, version, NULL));
    }
    return coordinates;
}

static void add_coordinates(const Script *script, const char *arguments, bool is_platform,
                            DependencyRequest *request, Repository *repository)
{
    g_autoptr(GPtrArray) coordinates = coordinates_in(script, arguments);
    for (guint i = 0; i < coordinates->len; i++) {
        g_auto(GStrv) parts = g_strsplit(coordinates->pdata[i], ":", 4);
        guint count = g_strv_length(parts);
        if (count < 2)
            continue;
        const char *version = count > 2 && !strchr(parts[2], '$') ? parts[2] : NULL;
        Pom *bom = is_platform ? pom_find(repository, parts[0], parts[1], version ?: "") : NULL;
        if (bom)
            g_ptr_array_add(request->managers, bom);
        if (is_platform)
            continue;
        Dependency *dependency = dependency_new(parts[0], parts[1], version);
        dependency->classifier = count > 3 ? g_strdup(parts[3]) : NULL;
        g_ptr_array_add(request->wanted, dependency);
    }
}

static void add_declared(const Module *module, const Script *script, const char *arguments,
                         DependencyRequest *request, SearchPaths *paths)
{
    g_auto(GStrv) call = gradle_match("^[\\s(]*(\\w*)(?:\\.([\\w.]+))?", arguments);
    g_autoptr(GPtrArray) strings = gradle_strings(arguments, script->variables);
    const char *first = strings->len > 0 ? strings->pdata[0] : "";
    if (g_str_equal(call[0], "project") || g_str_equal(call[0], "projects")) {
        g_autofree char *folder =
            project_folder(script->top, *first ? first : g_strdelimit(call[1], ".", ':'));
        g_autoptr(Module) used = read_module(folder);
        search_paths_add_module(paths, used, false);
    } else if (g_str_equal(call[0], "fileTree")) {
        g_autofree char *named = named_argument(script, arguments, "dir");
        search_paths_add_jars(paths, module->root, named ?: first);
    } else if (g_str_equal(call[0], "files")) {
        for (guint i = 0; i < strings->len; i++)
            search_paths_add_library(paths, module, strings->pdata[i]);
    } else {
        add_coordinates(script, arguments, g_str_has_suffix(call[0], "latform"), request,
                        paths->repository);
    }
}

static void add_libraries(const Module *module, bool with_tests, SearchPaths *paths)
{
    g_auto(Script) script;
    script_read(&script, module->root);
    g_autoptr(GPtrArray) managers = g_ptr_array_new();
    g_autoptr(GPtrArray) wanted = g_ptr_array_new_with_free_func((GDestroyNotify)dependency_free);
    g_autoptr(GPtrArray) tools = g_ptr_array_new_with_free_func((GDestroyNotify)dependency_free);
    DependencyRequest libraries = {wanted, managers, true, false},
                      processors = {tools, managers, true, true};
    for (guint i = 0; i < script.statements->len; i++) {
        const char *statement = script.statements->pdata[i];
        if (strstr(statement, "io.freefair.lombok"))
            g_ptr_array_add(wanted, dependency_new("org.projectlombok", "lombok", NULL));
        if (!g_str_has_prefix(statement, "dependencies.") || strstr(statement, ")."))
            continue;
        g_auto(GStrv) parts = gradle_match(
            "(?i)^dependencies\\.\"?(test)?(?:implementation|api|compile(?:Only)?|runtime(?:Only)?|"
            "(annotationProcessor))\\b\"?(.*)",
            statement);
        if (parts && (with_tests || !*parts[0]))
            add_declared(module, &script, parts[2], *parts[1] ? &processors : &libraries, paths);
    }
    resolve_dependencies(&libraries, paths);
    resolve_dependencies(&processors, paths);
}

static void read_encodings(const char *folder, GHashTable *encodings)
{
    if (!has_script(folder, "build"))
        return;
    g_auto(Script) script;
    script_read(&script, folder);
    g_autofree char *setting =
        script_setting(&script, "options.encoding") ?: script_setting(&script, "options*.encoding");
    g_autoptr(GPtrArray) names = gradle_strings(setting ?: "", script.variables);
    if (names->len > 0 && !strchr(names->pdata[0], '$'))
        properties_set(encodings, folder, names->pdata[0]);
}

const Tool gradle_tool = {read_modules, add_libraries, read_encodings};
