#include "app/desktop/running/line_tables.h"

#include "app/program/folder.h"
#include "app/program/source.h"
#include "engine/classfile/classfile.h"

static ClassFile *read_class(const char *path)
{
    g_autoptr(GBytes) bytes = source_read_bytes(path, CLASS_FILE_MAX_BYTES, NULL);
    return bytes ? classfile_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                   &(ParseOptions){.newest_major = G_MAXUINT16}, NULL)
                 : NULL;
}

static void add_lines(GHashTable *lines, const ClassFile *file, const MethodInfo *method)
{
    for (Attribute each = {0};
         method->code && attribute_next(file, method->code_attributes, &each);)
        if (each.name == SYMBOL("LineNumberTable"))
            for (uint32_t at = 2; at < each.body.length; at += 4)
                g_hash_table_add(lines, GINT_TO_POINTER(read_u2(each.body.bytes + at + 2)));
}

static void add_package(GHashTable *lines, const char *folder, const char *source)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, ".class");
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(ClassFile) file = read_class(paths->pdata[i]);
        if (file && g_strcmp0(file->source_file, source) == 0)
            for (int j = 0; j < file->method_count; j++)
                add_lines(lines, file, &file->methods[j]);
    }
}

/* A build puts the program's own classes first on the class path. */
static GHashTable *lines_with_code(const Build *build, const char *source)
{
    GHashTable *lines = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *class_path = build->launch->class_path ?: "";
    g_autofree char *root = g_strndup(class_path, strcspn(class_path, ":"));
    GHashTableIter classes;
    gpointer class, path;
    g_hash_table_iter_init(&classes, build->sources);
    while (g_hash_table_iter_next(&classes, &class, &path)) {
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *relative = class_file_name(class);
        g_autofree char *file = g_build_filename(root, relative, NULL);
        g_autofree char *folder = g_path_get_dirname(file);
        if (g_str_equal(name, source) && g_hash_table_add(packages, g_strdup(folder)))
            add_package(lines, folder, source);
    }
    return lines;
}

int line_tables_find_code(const char *source, int line, gpointer context)
{
    g_autoptr(GHashTable) lines = lines_with_code(((WindowContext *)context)->build, source);
    if (g_hash_table_size(lines) == 0)
        return line;
    for (int next = line; next <= G_MAXUINT16; next++)
        if (g_hash_table_contains(lines, GINT_TO_POINTER(next)))
            return next;
    return 0;
}
