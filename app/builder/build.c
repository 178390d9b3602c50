#include "app/builder/build.h"

#include "app/builder/steps.h"
#include "app/program/archive.h"
#include "app/program/folder.h"
#include "app/program/source.h"

#include <glib/gi18n.h>

void build_free(Build *build)
{
    g_ptr_array_unref(build->source_files);
    g_hash_table_unref(build->sources);
    g_ptr_array_unref(build->diagnostics);
    g_ptr_array_unref(build->main_classes);
    g_clear_pointer(&build->lesson, lesson_free);
    g_clear_pointer(&build->jdk, jdk_free);
    g_free(build->encoding);
    launch_free(build->launch);
    g_clear_error(&build->error);
    g_free(build);
}

/* As in java's launcher, an entry that ends in a star stands for the jars in that folder. */
static void expand_class_path(Launch *launch)
{
    if (!launch->class_path || !strchr(launch->class_path, '*'))
        return;
    g_auto(GStrv) entries = g_strsplit(launch->class_path, ":", -1);
    for (char **entry = entries; *entry; entry++) {
        if (!g_str_equal(*entry, "*") && !g_str_has_suffix(*entry, "/*"))
            continue;
        g_autofree char *folder = g_path_get_dirname(*entry);
        g_autoptr(GPtrArray) jars = folder_list(folder, ".jar");
        if (jars->len == 0)
            continue;
        g_ptr_array_add(jars, NULL);
        g_free(*entry);
        *entry = g_strjoinv(":", (char **)jars->pdata);
    }
    g_free(launch->class_path);
    launch->class_path = g_strjoinv(":", entries);
}

static char *find_on_class_path(const Launch *launch, const char *relative)
{
    g_auto(GStrv) entries = g_strsplit(launch->class_path ?: ".", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *path = g_build_filename(*entry, relative, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

/* `run Chain` means the class if there is one, even beside a folder of that name. */
static bool names_folder(const Launch *launch)
{
    if (!folder_exists(launch->program))
        return false;
    g_autofree char *class_file = g_strconcat(launch->program, ".class", NULL);
    g_autofree char *found = find_on_class_path(launch, class_file);
    return !found;
}

static bool has_suffix(const char *name, const char *suffix)
{
    size_t length = strlen(name), tail = strlen(suffix);
    return length >= tail && g_ascii_strcasecmp(name + length - tail, suffix) == 0;
}

static bool open_jar(Builder *builder, const char *path, GError **error)
{
    builder->build->launch->kind = LAUNCH_JAR;
    if (builder->program->main_class) {
        builder_put_first_on_class_path(builder, path);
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
    if (launch->kind == LAUNCH_JAR || has_suffix(path, ".jar") || has_suffix(path, ".war"))
        return open_jar(builder, path, error);
    if (has_suffix(path, ".java"))
        return open_source_file(builder, path, error);
    if (has_suffix(path, ".class"))
        return open_class_file(builder, path, error);
    if (has_suffix(path, LESSON_SUFFIX))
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

static Build *run_builder(const Program *program, bool compiles, GCancellable *cancellable)
{
    Build *build = g_new(Build, 1);
    *build = (Build){
        .source_files = g_ptr_array_new_with_free_func(g_free),
        .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free),
        .main_classes = g_ptr_array_new_with_free_func(g_free),
        .encoding = g_strdup(program->encoding),
        .launch = launch_copy(program->launch),
    };
    Launch *launch = build->launch;
    if (!launch->class_path)
        launch->class_path = g_strdup(g_getenv("CLASSPATH"));
    expand_class_path(launch);

    /* Without a JDK the sources are still found, so that the editor can show them. */
    build->jdk = jdk_find(launch->jdk, &build->error);
    Builder builder = {program, build, compiles && build->jdk, cancellable};
    open_target(&builder, build->jdk ? &build->error : NULL);
    if (build->jdk) {
        g_free(build->launch->jdk);
        build->launch->jdk = g_strdup(build->jdk->home);
    }
    return build;
}

Build *program_build(const Program *program, GCancellable *cancellable)
{
    return run_builder(program, true, cancellable);
}

Build *program_survey(const Program *program)
{
    return run_builder(program, false, NULL);
}

static char *find_source_file(const Build *build, const char *class_name, const char *relative)
{
    const char *compiled = g_hash_table_lookup(build->sources, class_name);
    if (compiled)
        return g_strdup(compiled);
    g_autofree char *tail = g_strconcat("/", relative, NULL);
    for (guint i = 0; i < build->source_files->len; i++)
        if (g_str_has_suffix(build->source_files->pdata[i], tail))
            return g_strdup(build->source_files->pdata[i]);
    return find_on_class_path(build->launch, relative);
}

static char *read_from_archives(const Build *build, const char *relative)
{
    if (build->launch->kind == LAUNCH_JAR) {
        char *text = archive_read_text(build->launch->program, relative);
        if (text)
            return text;
    }
    g_autofree char *library =
        build->jdk ? g_build_filename(build->jdk->home, "lib", "src.zip", NULL) : NULL;
    return library ? archive_read_text(library, relative) : NULL;
}

char *build_find_source(const Build *build, const char *class_name, const char *file_name,
                        char **path)
{
    g_autofree char *package = g_strdelimit(g_strdup(class_name), ".", '/');
    char *last_slash = strrchr(package, '/');
    *(last_slash ? last_slash + 1 : package) = '\0';
    g_autofree char *base = g_path_get_basename(file_name ?: "");
    g_autofree char *relative = g_strconcat(package, base, NULL);

    g_autofree char *found = find_source_file(build, class_name, relative);
    char *text = found ? source_read(found, build->encoding, NULL, NULL)
                       : read_from_archives(build, relative);
    if (path)
        *path = text ? g_steal_pointer(&found) : NULL;
    return text;
}
