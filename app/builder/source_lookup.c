/* Finding the source of a running class: among the program's files, in its jar, or in the JDK. */
#include "app/builder/build.h"
#include "app/builder/class_path.h"
#include "app/program/archive.h"
#include "app/program/source.h"

static char *find_source_file(const Build *build, const char *class_name, const char *relative)
{
    const char *compiled = g_hash_table_lookup(build->sources, class_name);
    if (compiled)
        return g_strdup(compiled);
    g_autofree char *tail = g_strconcat("/", relative, NULL);
    for (guint i = 0; i < build->source_files->len; i++)
        if (g_str_has_suffix(build->source_files->pdata[i], tail))
            return g_strdup(build->source_files->pdata[i]);
    return class_path_find(build->launch, relative);
}

static char *read_from_archives(const Build *build, const char *relative)
{
    if (build->launch->kind == LAUNCH_JAR) {
        char *text = archive_read_text(build->launch->program, relative);
        if (text)
            return text;
    }
    g_autofree char *library =
        build->jdk ? g_build_filename(build->jdk->home, "lib", "src.zip", NULL) : NULL;
    return library ? archive_read_text(library, relative) : NULL;
}

char *build_find_source(const Build *build, const char *class_name, const char *file_name,
                        char **path)
{
    if (build->generated_source && g_str_equal(class_name, build->launch->program)) {
        if (path)
            *path = NULL;
        return g_strdup(build->generated_source);
    }
    g_autofree char *package = g_strdelimit(g_strdup(class_name), ".", '/');
    char *last_slash = strrchr(package, '/');
    *(last_slash ? last_slash + 1 : package) = '\0';
    g_autofree char *base = g_path_get_basename(file_name ?: "");
    g_autofree char *relative = g_strconcat(package, base, NULL);

    g_autofree char *found = find_source_file(build, class_name, relative);
    char *text = found ? source_read(found, build->encoding, NULL, NULL)
                       : read_from_archives(build, relative);
    if (path)
        *path = text ? g_steal_pointer(&found) : NULL;
    return text;
}
