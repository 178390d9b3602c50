/* The bytes as each file that we only glance at: a source for its outline, every tool's project
 * files, and a JDK's `release`. */
#include "app/program/cache.h"
#include "app/program/source_index.h"
#include "app/project/project.h"
#include "tests/fuzz/fuzz.h"

static char *put(const char *folder, const char *name, const uint8_t *bytes, size_t length)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    g_assert_true(g_file_set_contents_full(path, (const char *)bytes, (gssize)length,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

static void read_with(const Tool *tool, const char *folder)
{
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func((GDestroyNotify)module_free);
    tool->read_modules(folder, modules);
    g_autoptr(SearchPaths) paths = search_paths_new();
    for (guint i = 0; i < modules->len; i++)
        search_paths_add_module(paths, modules->pdata[i], true);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const char *const names[] = {"release",
                                        "a.iml",
                                        ".idea/encodings.xml",
                                        ".idea/modules.xml",
                                        "pom.xml",
                                        ".classpath",
                                        ".settings/org.eclipse.core.resources.prefs",
                                        "build.gradle",
                                        "settings.gradle",
                                        "gradle/libs.versions.toml",
                                        "nbproject/project.properties",
                                        "package.bluej"};
    static const Tool *const tools[] = {&maven_tool,    &gradle_tool,   &eclipse_tool,
                                        &intellij_tool, &netbeans_tool, &bluej_tool};
    g_autofree char *folder = g_dir_make_tmp("fuzz-XXXXXX", NULL);
    g_autofree char *source = put(folder, "A.java", bytes, length);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_free(put(folder, names[i], bytes, length));

    g_autoptr(SourceIndex) source_index = source_index_new(NULL, NULL);
    source_index_start_at(source_index, source);
    g_strfreev(source_index_in_package(source_index, "", false));
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
        read_with(tools[i], folder);
    g_free(project_declared_encoding(source));
    project_forget_encodings();

    g_autoptr(GError) error = NULL;
    g_assert_null(jdk_find(folder, &error)); /* It has no class library. */
    g_assert_nonnull(error);
    cache_remove(folder);
    return 0;
}
