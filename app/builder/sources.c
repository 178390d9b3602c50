/* From a source file to a program: its module's sources, libraries and resources are found, and
 * only what it needs of them is compiled. */
#include "app/builder/by_name.h"
#include "app/program/folder.h"
#include "app/project/junit.h"

#include <glib/gi18n.h>

enum {
    MOST_MISSING_IN_MESSAGE = 8
};

const Module *builder_find_module(Builder *builder, const char *path)
{
    const Module *module = workspace_find_module(builder->workspace, path);
    if (module)
        return module;
    g_autofree char *package_root = source_index_package_root(builder->source_index, path);
    return workspace_guess_module(builder->workspace, package_root, builder->folder);
}

void builder_join_module(Builder *builder, const Module *module, const char *path)
{
    Launch *launch = builder->build->launch;
    SearchPaths *paths = builder->paths;
    if (module) {
        builder->module = module;
        g_free(builder->build->root);
        builder->build->root = g_strdup(module->root);
        search_paths_add_module(paths, module,
                                !module_holds(module, FOLDER_SOURCES, path) ||
                                    module_holds(module, FOLDER_TESTS, path));
    }
    g_auto(GStrv) users = g_strsplit(launch->class_path ?: "", ":", -1);
    for (char **entry = users; *entry; entry++)
        strings_add(paths->libraries, *entry);
    g_free(launch->class_path);
    launch->class_path = class_path_join(paths->libraries);
}

void builder_add_resources(Builder *builder)
{
    const GPtrArray *folders = builder->paths->resources;
    for (guint i = folders->len; i-- > 0;) {
        const char *folder = folders->pdata[i];
        bool is_known_empty = builder->has_only_sources && path_is_within(folder, builder->folder);
        if (!is_known_empty && folder_has_resources(folder) && !strchr(folder, ':'))
            class_path_put_first(builder->build->launch, folder);
    }
}

static bool starts_with_any(const char *name, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(name, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

static bool is_in_any(const char *import, GHashTable *packages)
{
    g_autofree char *package = g_strdup(import);
    for (char *dot; (dot = strrchr(package, '.'));) {
        *dot = '\0';
        if (g_hash_table_contains(packages, package))
            return true;
    }
    return false;
}

bool builder_imports_library(Builder *builder, const GPtrArray *sources, const char *const *ignored)
{
    static const char *const jdk[] = {"java.",    "jdk.",     "sun.", "com.sun.",
                                      "org.w3c.", "org.xml.", NULL};
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sources->len; i++)
        g_hash_table_add(own,
                         source_index_outline(builder->source_index, sources->pdata[i])->package);
    for (guint i = 0; i < sources->len; i++) {
        const GPtrArray *imports =
            source_index_outline(builder->source_index, sources->pdata[i])->imports;
        for (guint j = 0; j < imports->len; j++)
            if (!starts_with_any(imports->pdata[j], jdk) &&
                !starts_with_any(imports->pdata[j], ignored) && !is_in_any(imports->pdata[j], own))
                return true;
    }
    return false;
}

static void start_at(Builder *builder, const char *path)
{
    const Module *module = builder_find_module(builder, path);
    builder_join_module(builder, module, path);
    source_index_start_at(builder->source_index, path);
    const GPtrArray *roots = builder->paths->sources;
    bool is_bounded = !builder->folder || (module && module->tool);
    for (guint i = 0; i < roots->len; i++) {
        source_index_add_root(builder->source_index, roots->pdata[i]);
        if (is_bounded)
            source_index_add_far_folder(builder->source_index, roots->pdata[i]);
    }
    if (!is_bounded)
        source_index_add_far_folder(builder->source_index, builder->folder);
}

static void add_junit_for_names(SearchPaths *paths, const GPtrArray *names, bool added[2])
{
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!g_str_has_prefix(name, "org.junit.") && !g_str_has_prefix(name, "junit."))
            continue;
        bool is_5 = g_str_has_prefix(name, "org.junit.jupiter.") ||
                    g_str_has_prefix(name, "org.junit.platform.");
        if (!added[is_5])
            junit_add(paths, is_5 ? JUNIT_5 : JUNIT_4);
        added[is_5] = true;
    }
}

/* Returns whether the class path grew. */
static bool add_junit(Builder *builder, const GPtrArray *sources, bool added[2])
{
    GPtrArray *libraries = builder->paths->libraries;
    guint before = libraries->len;
    for (guint i = 0; i < sources->len; i++) {
        const Outline *outline = source_index_outline(builder->source_index, sources->pdata[i]);
        add_junit_for_names(builder->paths, outline->imports, added);
        add_junit_for_names(builder->paths, outline->annotations, added);
    }
    g_free(builder->build->launch->class_path);
    builder->build->launch->class_path = class_path_join(libraries);
    return libraries->len > before;
}

static bool compile_needed(Builder *builder, GPtrArray *files, Compilation *result, GError **error)
{
    bool has_junit[2] = {false, false};
    by_name_add_needed(builder, files, files);
    add_junit(builder, files, has_junit);
    for (;; compilation_clear(result)) {
        g_autoptr(GError) failure = NULL;
        CompileRequest request = {.source_index = builder->source_index};
        if (builder_run_compiler(builder, files, request, result, &failure)) {
            if (!by_name_add_needed(builder, result->read, files))
                return true;
        } else if (!result->read || !add_junit(builder, result->read, has_junit)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
    }
}

static bool seems_made_for_java_8(Builder *builder, const GPtrArray *sources)
{
    if (!builder->module)
        return false;
    for (guint i = 0; !builder->module->release && i < sources->len; i++) {
        const Outline *outline = source_index_outline(builder->source_index, sources->pdata[i]);
        if (outline_imports(outline, "sun.") || outline_imports(outline, "com.sun.") ||
            outline_imports(outline, "jdk.internal."))
            return true;
    }
    return builder->module->release && builder->module->release <= 8;
}

/* A project made for Java 8 may use what later releases refuse, such as a method named yield. Yet
 * many that say 8 use newer classes, which their IDE allows, so 8 is the second try. */
static bool retry_as_java_8(Builder *builder, GPtrArray *files, Compilation *result)
{
    Build *build = builder->build;
    if (build->release || !seems_made_for_java_8(builder, result->read))
        return false;
    build->release = 8;
    g_auto(Compilation) older = {0};
    if (!compile_needed(builder, files, &older, NULL)) {
        build->release = 0;
        return false;
    }
    compilation_clear(result);
    *result = older;
    older = (Compilation){0};
    return true;
}

static void name_missing(const GPtrArray *missing, GError *error)
{
    if (missing->len == 0)
        return;
    g_autofree char *names = strings_list(missing, MOST_MISSING_IN_MESSAGE);
    g_autofree char *message = error->message;
    /* Translators: the first %s is "the program has 3 compile errors". */
    error->message = g_strdup_printf(
        _("%s, and these libraries are not on this machine: %s; build the project once with its "
          "own tools, or put their jars in its lib folder"),
        message, names);
}

/* Classes and errors may come from sources that nobody had named. */
static void list_sources_used(Build *build, const GPtrArray *read)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) compiled =
        g_list_sort(g_hash_table_get_values(build->sources), (GCompareFunc)strcmp);
    for (guint i = read ? read->len : 0; i-- > 0;)
        compiled = g_list_prepend(compiled, read->pdata[i]);
    for (guint i = 0; i < build->source_files->len; i++)
        g_hash_table_add(listed, build->source_files->pdata[i]);
    for (const GList *path = compiled; path; path = path->next)
        if (g_hash_table_add(listed, path->data))
            g_ptr_array_add(build->source_files, g_strdup(path->data));
}

/* Gives the folder of classes, which is then first on the class path. */
static char *compile_from(Builder *builder, GPtrArray *files, bool takes_all, GError **error)
{
    Build *build = builder->build;
    g_auto(Compilation) result = {0};
    g_autoptr(GError) failure = NULL;
    compile_needed(builder, files, &result, &failure);
    bool has_errors = g_error_matches(failure, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE);
    if (has_errors && retry_as_java_8(builder, files, &result))
        g_clear_error(&failure);
    else if (has_errors && builder_imports_library(builder, result.read, (const char *[]){NULL}))
        name_missing(builder->paths->missing, failure);
    builder_keep_compilation(builder, &result);
    if (!failure)
        by_name_add_possible(builder, takes_all, &result, &failure);
    list_sources_used(build, result.read);
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    build->can_add_classes = builder->program->is_interactive && build->root;
    char *classes = build->can_add_classes ? by_name_copy_classes(result.classes, error)
                                           : g_steal_pointer(&result.classes);
    builder_add_resources(builder);
    if (classes)
        class_path_put_first(build->launch, classes);
    return classes;
}

bool builder_start_in_source(Builder *builder, const char *path, const char *class_name,
                             GError **error)
{
    start_at(builder, path);
    builder_show_first(builder, path);
    if (!builder->compiles)
        return true;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    strings_add(files, path);
    const Outline *outline = source_index_outline(builder->source_index, path);
    bool is_here = !class_name || outline_declares(outline, class_name);
    g_autofree char *own =
        is_here ? NULL : source_index_find_class(builder->source_index, class_name);
    if (own)
        strings_add(files, own);
    /* A library's main class, such as a test runner, finds the program's classes by name. */
    g_autofree char *classes = compile_from(builder, files, !is_here && !own, error);
    return classes && builder_pick_main_class(builder, classes, class_name, path, error);
}

bool open_source_file(Builder *builder, const char *opened, GError **error)
{
    Build *build = builder->build;
    CompileRequest reading = {.encoding = build->encoding, .edits = builder->program->edits};
    g_autoptr(GError) unreadable = NULL;
    g_autofree char *text = request_read(&reading, opened, &unreadable);
    if (text || g_file_test(opened, G_FILE_TEST_IS_REGULAR))
        strings_add(build->source_files, opened);
    if (!text) {
        g_propagate_error(error, g_steal_pointer(&unreadable));
        return false;
    }
    const char *requested = builder->program->main_class;
    const char *class_name = requested ? entry_point_class_in(requested) : NULL;
    g_autofree char *place = requested ? entry_point_place_in(requested) : NULL;
    bool starts_elsewhere = place && *place == '/' && g_file_test(place, G_FILE_TEST_IS_REGULAR);
    g_autofree char *folder = g_path_get_dirname(opened);
    builder_list_entry_points(builder, build->source_files, folder);
    bool succeeded =
        builder_start_in_source(builder, starts_elsewhere ? place : opened, class_name, error);
    builder_list_entry_points(builder, build->source_files, folder);
    return succeeded;
}
