#include "app/builder/by_name.h"

#include "app/builder/processors.h"
#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/source.h"

static void add_source_of(Builder *builder, const char *class_name, GPtrArray *files)
{
    g_autofree char *path = source_index_find_class(builder->source_index, class_name);
    if (path)
        strings_add(files, path);
}

bool by_name_add_needed(Builder *builder, const GPtrArray *used, GPtrArray *files)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < used->len; i++) {
        const GPtrArray *names =
            source_index_outline(builder->source_index, used->pdata[i])->loaded_names;
        for (guint j = 0; j < names->len; j++)
            add_source_of(builder, names->pdata[j], named);
    }
    guint before = files->len;
    for (guint i = 0; i < named->len; i++)
        if (!strings_have((GPtrArray *)used, named->pdata[i]))
            strings_add(files, named->pdata[i]);
    return files->len > before;
}

/* A framework finds classes through annotations and settings files. These libraries do not. */
static bool may_load_any(Builder *builder, const GPtrArray *used)
{
    static const char *const harmless[] = {"javax.",        "org.junit.", "junit.",
                                           "org.hamcrest.", "lombok.",    NULL};
    for (guint i = 0; i < used->len; i++)
        if (source_index_outline(builder->source_index, used->pdata[i])->loads_any_name)
            return true;
    return builder->build->root && builder->build->launch->class_path &&
           builder_imports_library(builder, used, harmless);
}

static void add_providers(Builder *builder, const char *resources, GPtrArray *files)
{
    g_autofree char *folder = g_build_filename(resources, "META-INF", "services", NULL);
    g_autoptr(GPtrArray) services = folder_list(folder, "");
    for (guint i = 0; i < services->len; i++) {
        g_autoptr(GBytes) list = source_read_bytes(services->pdata[i], SOURCE_MAX_BYTES, NULL);
        g_auto(GStrv) names = service_providers(list);
        for (char **name = names; *name; name++)
            add_source_of(builder, *name, files);
    }
}

/* Providers of services, classes that options name (-Djava.system.class.loader=Mine), and those
 * that the user has asked for in the window. */
static GPtrArray *list_mentioned(Builder *builder)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < builder->paths->resources->len; i++)
        add_providers(builder, builder->paths->resources->pdata[i], files);
    const GPtrArray *options = builder->build->launch->options;
    for (guint i = 0; i < options->len; i++)
        if (g_str_has_prefix(options->pdata[i], "-D") && strchr(options->pdata[i], '='))
            add_source_of(builder, strchr(options->pdata[i], '=') + 1, files);
    const GPtrArray *asked = builder->program->loaded_classes;
    for (guint i = 0; i < asked->len; i++)
        add_source_of(builder, asked->pdata[i], files);
    return files;
}

/* Of several sources with a class of one name, only the first can be in the program. */
static GPtrArray *choose_compatible(Builder *builder, const GPtrArray *paths, GHashTable *compiled)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Processors) processors = builder_processors(builder);
    for (guint i = 0; i < paths->len; i++) {
        const Outline *outline = source_index_outline(builder->source_index, paths->pdata[i]);
        bool fits = outline->classes->len > 0 && !g_str_has_prefix(outline->package, "java.") &&
                    (builder->program->trusts || !processors_needed_by(processors, outline, false));
        for (guint j = 0; fits && j < outline->classes->len; j++) {
            const char *name = ((const OutlineClass *)outline->classes->pdata[j])->name;
            fits = !g_hash_table_contains(compiled, name) && !g_hash_table_contains(taken, name);
        }
        for (guint j = 0; fits && j < outline->classes->len; j++)
            g_hash_table_add(taken, ((OutlineClass *)outline->classes->pdata[j])->name);
        if (fits)
            g_ptr_array_add(chosen, paths->pdata[i]);
    }
    return chosen;
}

/* They are compiled apart, against the program's classes, so that they cannot change those. */
bool by_name_add_possible(Builder *builder, bool takes_all, Compilation *program, GError **error)
{
    g_autoptr(GPtrArray) paths = takes_all || may_load_any(builder, program->read)
                                     ? source_index_list_all(builder->source_index)
                                     : list_mentioned(builder);
    g_autoptr(GPtrArray) files = choose_compatible(builder, paths, program->sources);
    if (files->len == 0)
        return true;
    CompileRequest request = {.class_path = program->classes,
                              .source_index = builder->source_index,
                              .compiled = program->sources,
                              .is_optional = true};
    g_auto(Compilation) others = {0};
    if (!builder_run_compiler(builder, files, request, &others, NULL))
        return !cancellation_is_requested(builder->cancellation, error);
    g_ptr_array_set_size(others.diagnostics, 0);
    builder_keep_compilation(builder, &others);

    g_autoptr(GTree) classes = cache_files_new();
    if (!cache_files_add(classes, program->classes, error) ||
        !cache_files_add(classes, others.classes, error))
        return false;
    g_free(program->classes);
    program->classes = cache_store("classes", classes, error);
    return program->classes != NULL;
}

/* Its name follows from the original's, so that a restart repeats the run exactly. */
char *by_name_copy_classes(const char *classes, GError **error)
{
    const char *original = strrchr(classes, '/') + 1;
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, original, -1);
    name[strlen(original)] = '\0';
    g_autofree char *folder = cache_path("classes", name);
    g_autoptr(GTree) files = cache_files_new();
    g_autoptr(GPtrArray) present = g_ptr_array_new_with_free_func(g_free);
    if (!cache_files_add(files, classes, error) || !folder_search(folder, "", present, error))
        return NULL;
    for (guint i = 0; i < present->len; i++)
        if (!g_tree_lookup(files, (char *)present->pdata[i] + strlen(folder) + 1))
            cache_remove(present->pdata[i]);
    cache_touch(folder);
    return cache_write(folder, files, error) ? g_steal_pointer(&folder) : NULL;
}

static char *first_entry(const Build *build)
{
    return g_strndup(build->launch->class_path, strcspn(build->launch->class_path, ":"));
}

bool build_may_gain_class(const Build *build, const char *class_name)
{
    return build->can_add_classes && !g_hash_table_contains(build->sources, class_name);
}

Build *program_build_with_class(const Program *program, const char *class_name,
                                const Cancellation *cancellation)
{
    g_autoptr(Program) wider = program_copy(program);
    wider->is_interactive = false;
    strings_add(wider->loaded_classes, class_name);
    return program_build(wider, cancellation);
}

void build_add_classes(Build *build, const Build *fresh)
{
    if (fresh->error)
        return;
    g_autofree char *running = first_entry(build), *classes = first_entry(fresh);
    g_autoptr(GTree) files = cache_files_new();
    if (!cache_files_add(files, running, NULL) || !cache_files_add(files, classes, NULL) ||
        !cache_write(running, files, NULL))
        return;
    GHashTableIter sources;
    g_hash_table_iter_init(&sources, fresh->sources);
    for (gpointer name, path; g_hash_table_iter_next(&sources, &name, &path);)
        if (!g_hash_table_contains(build->sources, name)) {
            g_hash_table_insert(build->sources, g_strdup(name), g_strdup(path));
            strings_add(build->source_files, path);
        }
}
