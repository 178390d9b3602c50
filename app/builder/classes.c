/* What a build needs to know of class files: their names, and which can start a program. */
#include "app/builder/steps.h"
#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/source.h"
#include "engine/classfile/classfile.h"

#include <glib/gi18n.h>

typedef struct {
    char *name; /* dotted */
    char *source_name;
    GBytes *bytes;
    bool is_public;
    bool has_main;
    bool may_inherit_main;
} ClassSummary;

static void summary_clear(ClassSummary *summary)
{
    g_free(summary->name);
    g_free(summary->source_name);
    g_clear_pointer(&summary->bytes, g_bytes_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassSummary, summary_clear)

/* Newer JDKs accept more forms of main. The launcher explains a form that its JDK refuses. */
static bool is_main(const MethodInfo *method, bool any_form)
{
    if (!g_str_equal(method->name, "main"))
        return false;
    bool takes_arguments = g_str_equal(method->descriptor, "([Ljava/lang/String;)V");
    if (any_form)
        return !(method->access & ACC_PRIVATE) &&
               (takes_arguments || g_str_equal(method->descriptor, "()V"));
    return takes_arguments && (method->access & ACC_PUBLIC) && (method->access & ACC_STATIC);
}

bool build_accepts_new_mains(const Build *build)
{
    return build->jdk && (build->jdk->release >= 25 ||
                          (build->jdk->release >= 21 &&
                           strings_have(build->launch->options, "--enable-preview")));
}

static bool summarise(const char *path, bool any_main, ClassSummary *summary, GError **error)
{
    *summary = (ClassSummary){.bytes = source_read_bytes(path, CLASS_FILE_MAX_BYTES, error)};
    if (!summary->bytes)
        return false;
    g_autoptr(GError) cause = NULL;
    ClassFile *file =
        classfile_parse(g_bytes_get_data(summary->bytes, NULL), g_bytes_get_size(summary->bytes),
                        &(ParseOptions){.newest_major = G_MAXUINT16}, &cause);
    if (!file) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s is not a valid class file: %s"),
                    path, cause->message);
        return false;
    }
    summary->name = g_strdelimit(g_strdup(file->name), "/", '.');
    summary->source_name = file->source_file ? g_path_get_basename(file->source_file) : NULL;
    summary->is_public = file->access & ACC_PUBLIC;
    summary->may_inherit_main =
        file->super_class && !g_str_has_prefix(file->constants[file->super_class].text, "java/");
    for (int i = 0; i < file->method_count; i++)
        summary->has_main = summary->has_main || is_main(&file->methods[i], any_main);
    classfile_free(file);
    return true;
}

void builder_show_first(Builder *builder, const char *source)
{
    GPtrArray *files = builder->build->source_files;
    guint index;
    if (source && g_ptr_array_find_with_equal_func(files, source, g_str_equal, &index))
        g_ptr_array_insert(files, 0, g_ptr_array_steal_index(files, index));
}

void builder_set_main_class(Builder *builder, const char *name)
{
    Build *build = builder->build;
    g_free(build->launch->program);
    build->launch->program = g_strdup(entry_point_class_in(name));
    build->launch->kind = LAUNCH_CLASS;
    builder_show_first(builder, g_hash_table_lookup(build->sources, build->launch->program));
}

/* How well a class suits as the program of the opened file; 0 if it does not. */
static int rank_in_file(const ClassSummary *class, const char *source)
{
    const char *dot = strrchr(class->name, '.');
    g_autofree char *own_file = g_strconcat("/", dot ? dot + 1 : class->name, ".java", NULL);
    bool is_primary =
        g_str_has_suffix(source, own_file) || (class->is_public && !strchr(class->name, '$'));
    if (class->has_main)
        return is_primary ? 3 : 2;
    return is_primary && class->may_inherit_main;
}

static bool add_best_mains(const Build *build, const char *classes, const char *source,
                           GPtrArray *best, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(classes, ".class", paths, error))
        return false;
    bool has_tests = false;
    for (guint i = 0; i < build->entry_points->len; i++)
        has_tests |= ((EntryPoint *)build->entry_points->pdata[i])->kind == ENTRY_TESTS;
    int best_rank =
        has_tests && source ? 2 : 1; /* a test's superclass is no sign of a main method */
    for (guint i = 0; i < paths->len; i++) {
        g_auto(ClassSummary) class;
        if (!summarise(paths->pdata[i], build_accepts_new_mains(build), &class, error))
            return false;
        int rank = !source ? class.has_main
                   : g_strcmp0(g_hash_table_lookup(build->sources, class.name), source) == 0
                       ? rank_in_file(&class, source)
                       : 0;
        if (rank > best_rank)
            g_ptr_array_set_size(best, 0);
        if (rank >= best_rank) {
            best_rank = rank;
            entry_points_add(best, class.name, paths->pdata[i], 0, ENTRY_MAIN);
        }
    }
    return true;
}

bool builder_pick_main_class(Builder *builder, const char *classes, const char *chosen,
                             const char *source, GError **error)
{
    Build *build = builder->build;
    g_autoptr(GPtrArray) mains = entry_points_new();
    if (!chosen && !add_best_mains(build, classes, source, mains, error))
        return false;
    const GPtrArray *best = mains->len > 0 ? mains : build->entry_points;
    if (!chosen && best->len != 1)
        return entry_points_refuse(best, builder->program->launch->program, error);
    builder_set_main_class(builder, chosen ?: ((EntryPoint *)best->pdata[0])->class_name);
    return true;
}

/* Copies a folder's classes to where their own names say that they belong. */
static char *file_by_name(const char *folder, const ClassSummary *opened, GError **error)
{
    g_autoptr(GTree) files = cache_files_new();
    g_autoptr(GPtrArray) paths = folder_list(folder, ".class");
    for (guint i = 0; i < paths->len; i++) {
        g_auto(ClassSummary) class;
        if (summarise(paths->pdata[i], false, &class, NULL))
            g_tree_insert(files, class_file_name(class.name), g_bytes_ref(class.bytes));
    }
    g_tree_insert(files, class_file_name(opened->name), g_bytes_ref(opened->bytes));
    return cache_store("classes", files, error);
}

/* The class runs from where its package's folders start, with the libraries of its project. */
static bool start_in_class(Builder *builder, const char *path, const ClassSummary *class,
                           const char *main_class, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *relative = class_file_name(class->name);
    g_autofree char *tail = g_strconcat("/", relative, NULL);
    bool is_in_place = g_str_has_suffix(path, tail) && !strchr(path, ':');
    g_autofree char *root = is_in_place ? g_strndup(path, MAX(strlen(path) - strlen(tail), 1))
                                        : file_by_name(folder, class, error);
    if (!root)
        return false;
    const Module *module = workspace_find_module(builder->workspace, path);
    if (module || builder->folder) {
        builder_join_module(builder, module, path);
        builder_add_resources(builder);
    }
    class_path_put_first(builder->build->launch, root);
    builder_set_main_class(builder, main_class ?: class->name);
    return true;
}

bool open_class_file(Builder *builder, const char *path, GError **error)
{
    g_auto(ClassSummary) class;
    if (!summarise(path, false, &class, error))
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *source = g_build_filename(folder, class.source_name, NULL);
    if (class.source_name && g_file_test(source, G_FILE_TEST_IS_REGULAR)) {
        g_hash_table_insert(builder->build->sources, g_strdup(class.name), g_strdup(source));
        g_ptr_array_add(builder->build->source_files, g_strdup(source));
    }
    return start_in_class(builder, path, &class, builder->program->main_class, error);
}

/* A damaged class matters only if nothing else can run. */
static void list_class_files(Build *build, const GPtrArray *paths, GPtrArray *all, GError **damage)
{
    for (guint i = 0; i < paths->len; i++) {
        g_auto(ClassSummary) class;
        if (!summarise(paths->pdata[i], build_accepts_new_mains(build), &class,
                       *damage ? NULL : damage))
            continue;
        entry_points_add(all, class.name, paths->pdata[i], 0, ENTRY_MAIN);
        if (class.has_main)
            entry_points_add(build->entry_points, class.name, paths->pdata[i], 0, ENTRY_MAIN);
    }
}

bool open_folder_of_classes(Builder *builder, const char *path, GError **error)
{
    Build *build = builder->build;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(path, ".class", paths, error))
        return false;
    if (paths->len == 0) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("%s holds no .java or .class file"),
                    path);
        return false;
    }
    g_autoptr(GPtrArray) all = entry_points_new();
    g_autoptr(GError) damage = NULL;
    list_class_files(build, paths, all, &damage);
    entry_points_tell_apart(build->entry_points, path);
    entry_points_tell_apart(all, path);
    const char *requested = builder->program->main_class;
    g_autoptr(GPtrArray) candidates =
        requested ? entry_points_match(all, requested, path) : g_ptr_array_ref(build->entry_points);
    if (candidates->len == 1) {
        const char *chosen = ((EntryPoint *)candidates->pdata[0])->path;
        g_auto(ClassSummary) class;
        search_paths_add_jars(builder->paths, path, "lib");
        return summarise(chosen, false, &class, error) &&
               start_in_class(builder, chosen, &class, NULL, error);
    }
    if (candidates->len == 0 && requested) {
        class_path_put_first(build->launch, path);
        builder_set_main_class(builder, requested);
        return true;
    }
    if (candidates->len == 0 && damage) {
        g_propagate_error(error, g_steal_pointer(&damage));
        return false;
    }
    return !builder->compiles ||
           entry_points_refuse(candidates, builder->program->launch->program, error);
}
