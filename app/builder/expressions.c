/* Gives a launch its compiler for expressions, which outlives the build. */
#include "app/builder/steps.h"
#include "app/program/expression_compiler.h"
#include "app/program/folder.h"

typedef struct {
    Build build; /* only what build_find_source() reads */
    Program *program;
} Sources;

static char *read_source(const char *class, const char *file_name, gpointer data)
{
    const Sources *sources = data;
    const char *path = g_hash_table_lookup(sources->build.sources, class);
    const char *unsaved = path ? g_hash_table_lookup(sources->program->edits, path) : NULL;
    return g_strdup(unsaved) ?: build_find_source(&sources->build, class, file_name, NULL);
}

static void sources_free(gpointer data)
{
    Sources *sources = data;
    g_hash_table_unref(sources->build.sources);
    g_ptr_array_unref(sources->build.source_files);
    g_free(sources->build.encoding);
    jdk_free(sources->build.jdk);
    launch_free(sources->build.launch);
    program_free(sources->program);
    g_free(sources);
}

static Sources *copy_sources(const Builder *builder)
{
    const Build *build = builder->build;
    Sources *copy = g_new(Sources, 1);
    *copy = (Sources){{.sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .source_files = g_ptr_array_new_with_free_func(g_free),
                       .encoding = g_strdup(build->encoding),
                       .jdk = jdk_copy(build->jdk),
                       .launch = launch_copy(build->launch)},
                      program_copy(builder->program)};
    string_map_copy(copy->build.sources, build->sources);
    strings_append(copy->build.source_files, build->source_files);
    return copy;
}

void builder_add_expression_compiler(Builder *builder)
{
    Launch *launch = builder->build->launch;
    g_auto(GStrv) entries = g_strsplit(
        launch->kind == LAUNCH_JAR ? launch->program : launch->class_path ?: ".", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *relative = *entry;
        g_autofree char *absolute = g_canonicalize_filename(relative, NULL);
        *entry = path_to_utf8(absolute);
    }
    launch->compiler = expression_compiler_new(builder->build->jdk, (const char *const *)entries,
                                               read_source, copy_sources(builder), sources_free);
}
