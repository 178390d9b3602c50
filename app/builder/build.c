#include "app/builder/build.h"

#include "app/builder/steps.h"
#include "app/program/folder.h"
#include "engine/protocol/flag_table.h"

#include <glib/gi18n.h>

void build_free(Build *build)
{
    g_ptr_array_unref(build->source_files);
    g_hash_table_unref(build->sources);
    g_ptr_array_unref(build->diagnostics);
    g_ptr_array_unref(build->entry_points);
    g_ptr_array_unref(build->missing);
    g_free(build->root);
    g_clear_pointer(&build->lesson, lesson_free);
    g_clear_pointer(&build->jdk, jdk_free);
    g_free(build->encoding);
    g_free(build->main_name);
    g_free(build->generated_source);
    launch_free(build->launch);
    g_clear_error(&build->error);
    g_free(build);
}

/* `run Chain` means the class if there is one, even beside a folder of that name. */
static bool names_folder(const Launch *launch)
{
    if (!folder_exists(launch->program))
        return false;
    g_autofree char *class_file = g_strconcat(launch->program, ".class", NULL);
    g_autofree char *found = class_path_find(launch, class_file);
    return !found;
}

static bool open_jar(Builder *builder, const char *path, GError **error)
{
    builder->build->launch->kind = LAUNCH_JAR;
    if (builder->program->main_class) {
        class_path_put_first(builder->build->launch, path);
        builder_set_main_class(builder, builder->program->main_class);
    }
    return true;
}

static bool open_target(Builder *builder, GError **error)
{
    Launch *launch = builder->build->launch;
    if (launch->kind == LAUNCH_NOTHING) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("name a program to run; jvmscope --help shows how"));
        return false;
    }
    if (launch->kind == LAUNCH_MODULE)
        return true;
    g_autofree char *path = g_canonicalize_filename(launch->program, NULL);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (launch->kind == LAUNCH_CLASS && names_folder(launch))
        return open_folder(builder, path, error);
    if (launch->kind == LAUNCH_JAR || file_has_ending(path, "jar|war"))
        return open_jar(builder, path, error);
    if (file_has_ending(path, "java"))
        return open_source_file(builder, path, error);
    if (file_has_ending(path, "class"))
        return open_class_file(builder, path, error);
    if (file_has_ending(path, "jvmlesson"))
        return open_lesson(builder, path, error);
    if (g_path_is_absolute(launch->program) || launch->program[0] == '.') {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    exists ? _("%s is not a .java, .class, .jar or .jvmlesson file")
                           : _("%s does not exist"),
                    path);
        return false;
    }
    return true;
}

/* A loop that allocates for ever is a common mistake. With java's default, a quarter of the memory,
 * its error would take a minute to come, and the machine might be swapping by then. */
static void limit_default_heap(Launch *launch)
{
    if (!flags_size_heap(launch->options))
        g_ptr_array_add(launch->options, g_strdup(WINDOW_HEAP_LIMIT));
}

static Build *run_builder(const Program *program, bool compiles, const Cancellation *cancellation)
{
    Build *build = g_new(Build, 1);
    *build = (Build){
        .source_files = g_ptr_array_new_with_free_func(g_free),
        .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free),
        .entry_points = entry_points_new(),
        .encoding = g_strdup(program->encoding),
        .release = program->release,
        .launch = launch_copy(program->launch),
    };
    Launch *launch = build->launch;
    if (!launch->class_path)
        launch->class_path = g_strdup(g_getenv("CLASSPATH"));
    class_path_expand(launch);

    /* Without a JDK the sources are still found, so that the editor can show them. */
    build->jdk = jdk_find(launch->jdk, &build->error);
    project_forget_encodings();
    g_autoptr(SourceIndex) source_index = source_index_new(program->encoding, program->edits);
    g_autoptr(Workspace) workspace = workspace_new();
    g_autoptr(SearchPaths) paths = search_paths_new();
    Builder builder = {.program = program,
                       .build = build,
                       .compiles = compiles && build->jdk,
                       .cancellation = cancellation,
                       .source_index = source_index,
                       .workspace = workspace,
                       .paths = paths};
    open_target(&builder, build->jdk ? &build->error : NULL);
    if (program->is_interactive && !build->lesson)
        limit_default_heap(build->launch);
    build->missing = g_ptr_array_ref(paths->missing);
    if (builder.compiles && !build->error)
        builder_finish_launch(&builder, &build->error);
    if (build->jdk) {
        g_free(build->launch->jdk);
        build->launch->jdk = g_strdup(build->jdk->home);
    }
    return build;
}

Build *program_build(const Program *program, const Cancellation *cancellation)
{
    return run_builder(program, true, cancellation);
}

Build *program_scan(const Program *program)
{
    return run_builder(program, false, NULL);
}
