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

GBytes *class_path_read(const Launch *launch, const char *relative, char **jar)
{
    g_auto(GStrv) entries = g_strsplit(launch->class_path ?: ".", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *path = g_build_filename(*entry, relative, NULL);
        g_autoptr(Jar) archive =
            g_file_test(*entry, G_FILE_TEST_IS_REGULAR) ? jar_open(*entry, NULL) : NULL;
        GBytes *bytes = archive ? jar_read(archive, relative, NULL)
                                : source_read_bytes(path, JAR_MAX_ENTRY_SIZE, NULL);
        if (bytes && archive && jar)
            *jar = g_strdup(*entry);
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
