/* The bytes as each file that we only glance at: a source for its package, an IntelliJ module for
 * its source folders, and a JDK's `release`. */
#include "app/program/cache.h"
#include "app/program/layout.h"
#include "app/program/neighbours.h"
#include "tests/fuzz/fuzz.h"

static char *put(const char *folder, const char *name, const uint8_t *bytes, size_t length)
{
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents_full(path, (const char *)bytes, (gssize)length,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (memmem(bytes, length, "..", 2) || memmem(bytes, length, "$//", 3))
        return -1; /* It could name a folder outside this one. */
    g_autofree char *folder = g_dir_make_tmp("fuzz-XXXXXX", NULL);
    g_autofree char *source = put(folder, "A.java", bytes, length);
    g_free(put(folder, "a.iml", bytes, length));
    g_free(put(folder, "release", bytes, length));

    CompileRequest request = {.files = (const char *[]){source, NULL}, .finds_neighbours = true};
    g_autoptr(Neighbours) neighbours = neighbours_new(&request);
    g_strfreev(neighbours_in_package(neighbours, ""));

    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) class_path = g_ptr_array_new_with_free_func(g_free);
    g_assert_true(layout_read(folder, sources, class_path, NULL));
    g_assert_cmpuint(sources->len, ==, 1);

    g_autoptr(GError) error = NULL;
    g_assert_null(jdk_find(folder, &error)); /* It has no class library. */
    g_assert_nonnull(error);
    cache_remove(folder);
    return 0;
}
