#include "app/builder/library.h"

#include "app/lesson/rules.h"
#include "app/program/archive.h"
#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/source.h"
#include "app/program/source_index.h"

#include <glib/gi18n.h>

static bool add_files(GTree *files, const char *root, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(root, "", paths, error))
        return false;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_str_has_suffix(path, ".java") || g_str_has_suffix(path, ".c"))
            continue;
        GBytes *contents = source_read_bytes(path, SOURCE_MAX_BYTES, error);
        if (!contents)
            return false;
        g_tree_insert(files, g_strdup(path + strlen(root) + 1), contents);
    }
    return true;
}

static GBytes *build_jar(const char *folder, GPtrArray *sources, Builder *builder, GError **error)
{
    g_autofree char *classes = builder_compile(builder, sources, error);
    g_autoptr(GTree) files = cache_files_new();
    if (!classes || !add_files(files, classes, error) || !add_files(files, folder, error))
        return NULL;
    return archive_pack(files, error);
}

static char *join_c_sources(GPtrArray *sources, const CompileRequest *request, GError **error)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *text = request_read(request, sources->pdata[i], error);
        if (!text)
            return NULL;
        g_string_append_printf(joined, "#line 1 \"library.c\"\n%s\n", text);
    }
    return g_strdup(joined->str);
}

static bool run_c_compiler(const char *text, const Jdk *jdk, const char *output, GError **error)
{
    g_autofree char *source = g_strconcat(output, ".c", NULL);
    if (!g_file_set_contents_full(source, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
        return false;
    g_autofree char *include = g_strdup_printf("-I%s/include", jdk->home);
    g_autofree char *include_linux = g_strconcat(include, "/linux", NULL);
    const char *command[] = {"cc",          "-shared", "-fPIC", "-O1",  include,
                             include_linux, source,    "-o",    output, NULL};
    g_autofree char *complaints = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                      &complaints, &status, NULL))
        return lesson_refuse(error, _("this lesson has C code; install a C compiler, such as gcc"));
    return g_spawn_check_wait_status(status, NULL) ||
           lesson_refuse(error, _("the lesson's C code does not compile: %s"),
                         g_strstrip(complaints));
}

static GBytes *build_shared_object(GPtrArray *sources, const CompileRequest *request,
                                   GError **error)
{
    g_autofree char *text = join_c_sources(sources, request, error);
    g_autofree char *scratch = text ? g_dir_make_tmp("jvmscope-XXXXXX", error) : NULL;
    if (!scratch)
        return NULL;
    g_autofree char *output = g_build_filename(scratch, "library.so", NULL);
    GBytes *library = run_c_compiler(text, request->jdk, output, error)
                          ? source_read_bytes(output, SOURCE_MAX_BYTES, error)
                          : NULL;
    cache_remove(scratch);
    return library;
}

char *library_build(Builder *builder, const char *folder, GError **error)
{
    g_autofree char *name = g_path_get_basename(folder);
    g_autoptr(GPtrArray) c_sources = folder_list(folder, ".c");
    g_autoptr(GPtrArray) java_sources = g_ptr_array_new_with_free_func(g_free);
    if (!folder_search(folder, ".java", java_sources, error))
        return NULL;

    g_autoptr(GTree) products = cache_files_new();
    if (java_sources->len > 0) {
        GBytes *jar = build_jar(folder, java_sources, builder, error);
        if (!jar)
            return NULL;
        g_tree_insert(products, g_strconcat(name, ".jar", NULL), jar);
    }
    if (c_sources->len > 0) {
        CompileRequest request = {.jdk = builder->build->jdk, .edits = builder->program->edits};
        GBytes *library = build_shared_object(c_sources, &request, error);
        if (!library)
            return NULL;
        g_tree_insert(products, g_strconcat("lib", name, ".so", NULL), library);
    }
    return cache_store("classes", products, error);
}
