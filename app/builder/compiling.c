/* Asking the compiler for a build: its options, its class path, and the question of trust. */
#include "app/builder/processors.h"
#include "app/builder/steps.h"
#include "app/program/folder.h"

#include <glib/gi18n.h>

static bool is_about_modules(const char *option)
{
    return g_str_has_prefix(option, "--module-path=") ||
           g_str_has_prefix(option, "--add-modules=") || g_str_has_prefix(option, "--add-exports=");
}

/* The options that the compiler must share with the machine. */
static GStrv shared_options(const Build *build, GError **error)
{
    int release = build->release ?: build->lesson ? build->lesson->release : 0;
    int oldest = build->jdk->release == 17 ? 7 : 8;
    if (release && (release < oldest || release > build->jdk->release)) {
        g_set_error(
            error, PROGRAM_ERROR, PROGRAM_ERROR_JDK,
            _("JDK %d cannot compile for release %d; choose one from %d to %d, or another JDK"),
            build->jdk->release, release, oldest, build->jdk->release);
        return NULL;
    }
    bool previews = strings_have(build->launch->options, "--enable-preview");
    bool knows_modules = release == 0 || release > 8;
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (guint i = 0; knows_modules && i < build->launch->options->len; i++)
        if (is_about_modules(build->launch->options->pdata[i]))
            g_strv_builder_add(options, build->launch->options->pdata[i]);
    if (previews)
        g_strv_builder_add(options, "--enable-preview");
    if (release || previews) {
        g_autofree char *number = g_strdup_printf("%d", release ?: build->jdk->release);
        g_strv_builder_add_many(options, "--release", number, NULL);
    }
    return g_strv_builder_end(options);
}

static void add_entries(GPtrArray *entries, const char *list, bool names_folders_of_jars)
{
    g_auto(GStrv) parts = g_strsplit(list ?: "", ":", -1);
    for (char **part = parts; *part; part++) {
        if (names_folders_of_jars)
            g_ptr_array_extend_and_steal(entries, folder_list(*part, ".jar"));
        else
            g_ptr_array_add(entries, g_canonicalize_filename(*part, NULL));
    }
}

/* What the Bootstrap, Platform and application loaders will find, in the order of delegation. */
static GPtrArray *visible_libraries(const Launch *launch)
{
    static const char boot[] = "-Xbootclasspath/a:", extensions[] = "-Djava.ext.dirs=";
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    const char *extension_folders = NULL;
    for (guint i = 0; i < launch->options->len; i++) {
        const char *option = launch->options->pdata[i];
        if (g_str_has_prefix(option, boot))
            add_entries(entries, option + strlen(boot), false);
        else if (g_str_has_prefix(option, extensions))
            extension_folders = option + strlen(extensions);
    }
    add_entries(entries, launch->ext_dir ?: extension_folders, true);
    add_entries(entries, launch->class_path, false);
    return entries;
}

static char *processor_path_of(const Builder *builder)
{
    g_autoptr(GPtrArray) entries = visible_libraries(builder->build->launch);
    const GPtrArray *own = builder->paths->processors;
    for (guint i = 0; i < own->len; i++)
        g_ptr_array_insert(entries, (int)i, g_strdup(own->pdata[i]));
    return class_path_join(entries);
}

Processors *builder_processors(const Builder *builder)
{
    g_autofree char *path = processor_path_of(builder);
    return processors_new(path);
}

/* Some code compiles without its processor and then does the wrong thing, so success is no proof.
 */
static void check_trust(Builder *builder, Processors *processors, Compilation *result,
                        GError **error)
{
    const char *library = NULL;
    for (guint i = 0; !library && i < result->read->len; i++)
        library = processors_needed_by(
            processors, source_index_outline(builder->source_index, result->read->pdata[i]),
            !result->classes);
    if (!library)
        return;
    g_clear_pointer(&result->classes, g_free);
    g_ptr_array_set_size(result->diagnostics, 0);
    g_clear_error(error);
    g_autofree char *name = g_filename_display_basename(library);
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_TRUST,
                _("the program needs the annotation processor in %s, which would run while it "
                  "compiles; if you trust the project, add --trust"),
                name);
}

bool builder_run_compiler(Builder *builder, const GPtrArray *files, CompileRequest request,
                          Compilation *result, GError **error)
{
    const Build *build = builder->build;
    g_auto(GStrv) options = shared_options(build, error);
    if (!options)
        return false;
    g_autofree const char **names = g_new0(const char *, files->len + 1);
    for (guint i = 0; i < files->len; i++)
        names[i] = files->pdata[i];
    g_autoptr(GPtrArray) libraries = visible_libraries(build->launch);
    if (request.class_path)
        g_ptr_array_insert(libraries, 0, g_strdup(request.class_path));
    g_autofree char *class_path = class_path_join(libraries);
    g_autofree char *processor_path = processor_path_of(builder);
    g_autoptr(Processors) processors = processors_new(processor_path);
    bool trusts = builder->program->trusts;

    request.jdk = build->jdk;
    request.files = names;
    request.options = (const char *const *)options;
    request.class_path = class_path;
    request.encoding = build->encoding;
    request.edits = builder->program->edits;
    request.processor_path = trusts && processors_exist(processors) ? processor_path : NULL;
    g_autoptr(GError) failure = NULL;
    compiler_compile(&request, result, builder->cancellation, &failure);
    if (!trusts && processor_path && !request.is_optional &&
        (!failure || g_error_matches(failure, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE)))
        check_trust(builder, processors, result, &failure);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return result->classes != NULL;
}

void builder_keep_compilation(Builder *builder, const Compilation *compilation)
{
    Build *build = builder->build;
    if (!compilation->sources)
        return;
    string_map_copy(build->sources, compilation->sources);
    for (guint i = 0; i < compilation->internal_packages->len; i++) {
        g_autofree char *option = g_strconcat(
            "--add-exports=", compilation->internal_packages->pdata[i], "=ALL-UNNAMED", NULL);
        strings_add(build->launch->options, option);
    }
    while (compilation->diagnostics->len > 0)
        g_ptr_array_add(build->diagnostics, g_ptr_array_steal_index(compilation->diagnostics, 0));
}

char *builder_compile(Builder *builder, GPtrArray *files, GError **error)
{
    g_auto(Compilation) compilation = {0};
    builder_run_compiler(builder, files, (CompileRequest){0}, &compilation, error);
    builder_keep_compilation(builder, &compilation);
    return g_steal_pointer(&compilation.classes);
}

bool builder_compile_program(Builder *builder, GPtrArray *files, GPtrArray *extras,
                             const char *main_class, GError **error)
{
    builder_list_entry_points(builder, files, "/");
    for (guint i = extras->len; i-- > 0;)
        if (!folder_exists(extras->pdata[i]))
            class_path_put_first(builder->build->launch, extras->pdata[i]);
    g_autofree char *classes = builder_compile(builder, files, error);
    if (!classes)
        return false;
    for (guint i = extras->len; i-- > 0;)
        if (folder_exists(extras->pdata[i]))
            class_path_put_first(builder->build->launch, extras->pdata[i]);
    class_path_put_first(builder->build->launch, classes);
    return builder_pick_main_class(builder, classes, main_class, NULL, error);
}
