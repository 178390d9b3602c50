/* Opening a folder, which may hold one program or thousands: the first step is to choose one. */
#include "app/builder/steps.h"
#include "app/program/folder.h"

#include <glib/gi18n.h>

void builder_list_entry_points(Builder *builder, const GPtrArray *sources, const char *top)
{
    Build *build = builder->build;
    g_ptr_array_set_size(build->entry_points, 0);
    for (guint i = 0; i < sources->len; i++)
        entry_points_add_outline(build->entry_points,
                                 source_index_outline(builder->source_index, sources->pdata[i]),
                                 sources->pdata[i], build_accepts_new_mains(build));
    entry_points_tell_apart(build->entry_points, top);
}

/* Whether a source is named after a part of the class's name. */
static bool is_likely_home(const char *path, const char *class_name)
{
    const char *file = strrchr(path, '/') + 1;
    size_t length = strlen(file) - strlen(".java");
    for (const char *part = class_name; *part; part += strspn(part, "./$")) {
        size_t part_length = strcspn(part, "./$");
        if (part_length == length && strncmp(part, file, length) == 0)
            return true;
        part += part_length;
    }
    return false;
}

/* Any class can be chosen, for the sake of its other methods. */
static GPtrArray *list_classes(Builder *builder, const char *requested, bool only_likely)
{
    GPtrArray *classes = entry_points_new();
    const GPtrArray *sources = builder->build->source_files;
    for (guint i = 0; i < sources->len; i++) {
        const char *path = sources->pdata[i];
        if (only_likely && !(is_likely_home(path, entry_point_class_in(requested)) &&
                             entry_point_rate_place(path, requested, builder->folder)))
            continue;
        const GPtrArray *declared = source_index_outline(builder->source_index, path)->classes;
        for (guint j = 0; j < declared->len; j++)
            entry_points_add(classes, ((OutlineClass *)declared->pdata[j])->name, path, 0,
                             ENTRY_MAIN);
    }
    return classes;
}

static bool start_with_only(Builder *builder, const GPtrArray *candidates, GError **error)
{
    if (candidates->len != 1)
        return !builder->compiles ||
               entry_points_refuse(candidates, builder->program->launch->program, error);
    const EntryPoint *chosen = candidates->pdata[0];
    return builder_start_in_source(builder, chosen->path, chosen->class_name, error);
}

static bool start_in_library(Builder *builder, const char *class_name, GError **error)
{
    Build *build = builder->build;
    g_autofree char *first = g_strdup(build->source_files->pdata[0]);
    g_autoptr(SearchPaths) paths = search_paths_new();
    search_paths_add_module(paths, builder_find_module(builder, first), true);
    strings_add(paths->libraries, build->launch->class_path ?: builder->folder);
    g_autofree char *libraries = class_path_join(paths->libraries),
                    *file = class_file_name(class_name);
    g_autoptr(ClassPath) class_path = class_path_open(libraries);
    g_autoptr(GBytes) class = class_path_read(class_path, file, NULL);
    if (class)
        return builder_start_in_source(builder, first, class_name, error);
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_NO_MAIN, _("%s has no class %s"),
                builder->program->launch->program, builder->program->main_class);
    return false;
}

/* A class is nearly always in the file of its name, and then no other file has to be read. */
static bool start_with_requested(Builder *builder, const char *requested, GError **error)
{
    Build *build = builder->build;
    g_autoptr(GPtrArray) likely = list_classes(builder, requested, true);
    g_autoptr(GPtrArray) quick = entry_points_match(likely, requested, builder->folder);
    if (quick->len == 1 &&
        g_str_equal(((EntryPoint *)quick->pdata[0])->class_name, entry_point_class_in(requested)))
        return start_with_only(builder, quick, error);

    builder_list_entry_points(builder, build->source_files, builder->folder);
    g_autoptr(GPtrArray) entries =
        entry_points_match(build->entry_points, requested, builder->folder);
    if (entries->len > 0)
        return start_with_only(builder, entries, error);
    g_autoptr(GPtrArray) all = list_classes(builder, requested, false);
    entry_points_tell_apart(all, builder->folder);
    g_autoptr(GPtrArray) classes = entry_points_match(all, requested, builder->folder);
    if (classes->len > 0 || !builder->compiles)
        return start_with_only(builder, classes, error);
    return start_in_library(builder, entry_point_class_in(requested), error);
}

/* A project's own main method comes before those among its tests, and those before the tests. One
 * that lies outside the source folders of the project that was opened comes last. */
static int rank(Builder *builder, const EntryPoint *entry, bool is_project)
{
    const Module *module = builder_find_module(builder, entry->path);
    if (is_project && !module->tool)
        return 0;
    return entry->kind == ENTRY_TESTS ? 1 : module_holds(module, FOLDER_TESTS, entry->path) ? 2 : 3;
}

static bool start_with_best(Builder *builder, GError **error)
{
    const GPtrArray *entries = builder->build->entry_points;
    bool is_project = false;
    for (guint i = 0; !is_project && i < entries->len; i++) {
        const Module *module =
            builder_find_module(builder, ((EntryPoint *)entries->pdata[i])->path);
        is_project = module->tool && g_str_equal(module->root, builder->folder);
    }
    g_autoptr(GPtrArray) best = g_ptr_array_new();
    int best_rank = 0;
    for (guint i = 0; i < entries->len; i++) {
        int own = rank(builder, entries->pdata[i], is_project);
        if (own > best_rank)
            g_ptr_array_set_size(best, 0);
        best_rank = MAX(best_rank, own);
        if (own == best_rank)
            g_ptr_array_add(best, entries->pdata[i]);
    }
    return start_with_only(builder, best, error);
}

bool open_folder(Builder *builder, const char *path, GError **error)
{
    g_autofree char *lesson = g_build_filename(path, "lesson" LESSON_SUFFIX, NULL);
    if (g_file_test(lesson, G_FILE_TEST_IS_REGULAR))
        return open_lesson(builder, lesson, error);

    Build *build = builder->build;
    builder->folder = path;
    build->root = g_strdup(path);
    if (!folder_find_sources(path, build->source_files, &builder->has_only_sources, error))
        return false;
    if (build->source_files->len == 0)
        return open_folder_of_classes(builder, path, error);
    const char *requested = builder->program->main_class;
    if (!requested || builder->program->is_interactive || !builder->compiles)
        builder_list_entry_points(builder, build->source_files, path);
    if (requested)
        return start_with_requested(builder, requested, error);
    /* A syntax error may hide a main method, and the compiler explains that best. */
    if (build->entry_points->len == 0 && build->source_files->len == 1)
        return builder_start_in_source(builder, build->source_files->pdata[0], NULL, error);
    return start_with_best(builder, error);
}
