/* The last step of a build: the method or tests to run, the jars to fold, the working directory
 * and the input. */
#include "app/builder/junit.h"
#include "app/builder/steps.h"
#include "app/program/folder.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

/* NULL is jvmscope's own, as it would be java's. */
static char *default_directory(const Builder *builder)
{
    const Build *build = builder->build;
    const char *opened = builder->program->launch->program;
    bool is_folder = folder_exists(opened) && (build->root || build->entry_points->len > 0);
    if (!is_folder && !builder->program->runs_in_root)
        return NULL;
    g_autofree char *path = g_canonicalize_filename(opened, NULL);
    return build->root ? g_strdup(build->root)
           : is_folder ? g_steal_pointer(&path)
                       : g_path_get_dirname(path);
}

static bool check_directory_and_input(const Launch *launch, GError **error)
{
    if (launch->directory && !folder_exists(launch->directory))
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("cannot run in %s: there is no such folder"), launch->directory);
    else if (launch->input && (folder_exists(launch->input) || access(launch->input, R_OK) != 0))
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_USAGE,
                    _("cannot read the input from %s: %s"), launch->input,
                    g_strerror(folder_exists(launch->input) ? EISDIR : errno));
    else
        return true;
    return false;
}

/* Where the program is itself a jar, nothing tells its other jars from libraries, and none is
 * folded unless JUnit is among them. A lesson says which way it was made. */
static void choose_start(Builder *builder)
{
    Build *build = builder->build;
    Launch *launch = build->launch;
    if (builder->program->main_method) {
        g_free(launch->method);
        launch->method = g_strdup(builder->program->main_method);
    }
    build->main_name = g_strjoin("#", launch->program, launch->method, NULL);

    g_autofree char *class_file = class_file_name(launch->program), *own_jar = NULL;
    g_autoptr(ClassPath) class_path = class_path_open(launch->class_path);
    g_autoptr(GBytes) main_class = class_path_read(class_path, class_file, &own_jar);
    if (!main_class)
        return;
    build->runs_tests =
        !main_method_is_expression(launch->method) && junit_prepare(launch, class_path);
    launch->folds_jars |=
        build->runs_tests || (build->lesson ? build->lesson->folds_jars : !own_jar);
    if (launch->folds_jars && !launch->own_jar)
        launch->own_jar = g_steal_pointer(&own_jar);
}

bool builder_finish_launch(Builder *builder, GError **error)
{
    Launch *launch = builder->build->launch;
    if (!launch->directory)
        launch->directory = default_directory(builder);
    if (launch->kind == LAUNCH_CLASS)
        choose_start(builder);
    if (main_method_is_expression(launch->method) && !builder_start_in_expression(builder, error))
        return false;
    builder_add_expression_compiler(builder);
    return check_directory_and_input(launch, error);
}
