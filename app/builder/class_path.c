#include "app/builder/class_path.h"

#include "app/program/folder.h"
#include "app/program/source.h"
#include "engine/classfile/jar.h"

void class_path_expand(Launch *launch)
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

char *class_path_find(const Launch *launch, const char *relative)
{
    g_auto(GStrv) entries = g_strsplit(launch->class_path ?: ".", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *path = g_build_filename(*entry, relative, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

struct ClassPath {
    GStrv entries;
    GPtrArray *jars; /* for the entries that have been searched; NULL where one is no jar */
};

ClassPath *class_path_open(const char *entries)
{
    ClassPath *path = g_new(ClassPath, 1);
    *path = (ClassPath){g_strsplit(entries ?: ".", ":", -1), g_ptr_array_new()};
    return path;
}

void class_path_close(ClassPath *path)
{
    for (guint i = 0; i < path->jars->len; i++)
        g_clear_pointer((Jar **)&path->jars->pdata[i], jar_close);
    g_ptr_array_unref(path->jars);
    g_strfreev(path->entries);
    g_free(path);
}

GBytes *class_path_read(ClassPath *path, const char *relative, char **jar)
{
    for (guint i = 0; path->entries[i]; i++) {
        const char *entry = path->entries[i];
        if (i == path->jars->len)
            g_ptr_array_add(path->jars, g_file_test(entry, G_FILE_TEST_IS_REGULAR)
                                            ? jar_open(entry, NULL)
                                            : NULL);
        Jar *archive = path->jars->pdata[i];
        g_autofree char *file = g_build_filename(entry, relative, NULL);
        GBytes *bytes = archive ? jar_read(archive, relative, NULL)
                                : source_read_bytes(file, JAR_MAX_ENTRY_SIZE, NULL);
        if (bytes && archive && jar)
            *jar = g_strdup(entry);
        if (bytes)
            return bytes;
    }
    return NULL;
}

void class_path_put_first(Launch *launch, const char *entry)
{
    g_autofree char *rest = launch->class_path;
    launch->class_path = g_strjoin(":", entry, rest, NULL);
}

char *class_path_join(const GPtrArray *entries)
{
    if (entries->len == 0)
        return NULL;
    GString *joined = g_string_new(entries->pdata[0]);
    for (guint i = 1; i < entries->len; i++)
        g_string_append_printf(joined, ":%s", (const char *)entries->pdata[i]);
    return g_string_free(joined, FALSE);
}
