/* Opening sources: one file with its neighbours, or a whole folder. */
#include "app/builder/steps.h"
#include "app/program/folder.h"
#include "app/program/layout.h"
#include "app/program/neighbours.h"

#include <glib/gi18n.h>

/* The options that the compiler must share with the machine. */
static GStrv shared_options(const Builder *builder, GError **error)
{
    const Build *build = builder->build;
    int release = builder->program->release ?: build->lesson ? build->lesson->release : 0;
    int oldest = build->jdk->release == 17 ? 7 : 8;
    if (release && (release < oldest || release > build->jdk->release)) {
        g_set_error(
            error, PROGRAM_ERROR, PROGRAM_ERROR_JDK,
            _("JDK %d cannot compile for release %d; choose one from %d to %d, or another JDK"),
            build->jdk->release, release, oldest, build->jdk->release);
        return NULL;
    }
    bool previews = false;
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (guint i = 0; i < build->launch->options->len; i++) {
        const char *option = build->launch->options->pdata[i];
        previews = previews || g_str_equal(option, "--enable-preview");
        if (g_str_has_prefix(option, "--module-path=") ||
            g_str_has_prefix(option, "--add-modules=") ||
            g_str_has_prefix(option, "--add-exports=") || g_str_equal(option, "--enable-preview"))
            g_strv_builder_add(options, option);
    }
    if (release || previews) {
        g_autofree char *number = g_strdup_printf("%d", release ?: build->jdk->release);
        g_strv_builder_add_many(options, "--release", number, NULL);
    }
    return g_strv_builder_end(options);
}

static void list_source_file(Build *build, const char *path)
{
    if (!g_ptr_array_find_with_equal_func(build->source_files, path, g_str_equal, NULL))
        g_ptr_array_add(build->source_files, g_strdup(path));
}

/* Classes and errors may come from neighbours that nobody had named. */
static void keep_compilation(Build *build, Compilation *compilation, bool finds_neighbours)
{
    GHashTableIter sources;
    g_hash_table_iter_init(&sources, compilation->sources);
    for (gpointer name, path; g_hash_table_iter_next(&sources, &name, &path);) {
        g_hash_table_insert(build->sources, g_strdup(name), g_strdup(path));
        if (finds_neighbours)
            list_source_file(build, path);
    }
    for (guint i = 0; i < compilation->diagnostics->len; i++) {
        const Diagnostic *diagnostic = compilation->diagnostics->pdata[i];
        if (diagnostic->path && finds_neighbours)
            list_source_file(build, diagnostic->path);
    }
    g_ptr_array_extend_and_steal(build->diagnostics, g_steal_pointer(&compilation->diagnostics));
}

char *builder_compile(Builder *builder, GPtrArray *files, bool finds_neighbours, GError **error)
{
    Build *build = builder->build;
    g_auto(GStrv) options = shared_options(builder, error);
    if (!options)
        return NULL;
    g_autofree const char **names = g_new0(const char *, files->len + 1);
    for (guint i = 0; i < files->len; i++)
        names[i] = files->pdata[i];
    CompileRequest request = {.jdk = build->jdk,
                              .files = names,
                              .options = (const char *const *)options,
                              .class_path = build->launch->class_path,
                              .encoding = build->encoding,
                              .edits = builder->program->edits,
                              .finds_neighbours = finds_neighbours};
    g_auto(Compilation) compilation;
    compiler_compile(&request, &compilation, builder->cancellable, error);
    keep_compilation(build, &compilation, finds_neighbours);
    return g_steal_pointer(&compilation.classes);
}

bool open_source_file(Builder *builder, const char *path, GError **error)
{
    Build *build = builder->build;
    CompileRequest reading = {.encoding = build->encoding, .edits = builder->program->edits};
    g_autofree char *text = request_read(&reading, path, error);
    if (text || g_file_test(path, G_FILE_TEST_IS_REGULAR))
        list_source_file(build, path);
    if (!text || !builder->compiles)
        return text != NULL;

    g_autofree char *classes = builder_compile(builder, build->source_files, true, error);
    if (!classes)
        return false;
    class_path_put_first(builder->build->launch, classes);
    return builder_pick_main_class(builder, classes, builder->program->main_class, path, error);
}

bool builder_compile_program(Builder *builder, GPtrArray *files, GPtrArray *extras,
                             const char *main_class, GError **error)
{
    /* Resource folders join afterwards: stale class files in them must not be compiled against. */
    for (guint i = extras->len; i-- > 0;)
        if (!folder_exists(extras->pdata[i]))
            class_path_put_first(builder->build->launch, extras->pdata[i]);
    g_autofree char *classes = builder_compile(builder, files, false, error);
    if (!classes)
        return false;
    for (guint i = extras->len; i-- > 0;)
        if (folder_exists(extras->pdata[i]))
            class_path_put_first(builder->build->launch, extras->pdata[i]);
    class_path_put_first(builder->build->launch, classes);
    return builder_pick_main_class(builder, classes, main_class, NULL, error);
}

static bool open_folder_of_classes(Builder *builder, const char *path, GError **error)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(path, ".class", classes, error))
        return false;
    if (classes->len == 0) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s holds no .java or .class file"),
                    path);
        return false;
    }
    class_path_put_first(builder->build->launch, path);
    return !builder->compiles ||
           builder_pick_main_class(builder, path, builder->program->main_class, NULL, error);
}

bool open_folder(Builder *builder, const char *path, GError **error)
{
    g_autofree char *lesson = g_build_filename(path, "lesson" LESSON_SUFFIX, NULL);
    if (g_file_test(lesson, G_FILE_TEST_IS_REGULAR))
        return open_lesson(builder, lesson, error);

    builder->build->root = g_strdup(path);
    GPtrArray *files = builder->build->source_files;
    g_autoptr(GPtrArray) extras = g_ptr_array_new_with_free_func(g_free);
    if (!layout_read(path, files, extras, error))
        return false;
    if (files->len == 0)
        return open_folder_of_classes(builder, path, error);
    return !builder->compiles ||
           builder_compile_program(builder, files, extras, builder->program->main_class, error);
}
