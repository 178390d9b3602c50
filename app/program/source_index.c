#include "app/program/source_index.h"

#include "app/program/folder.h"
#include "app/program/source.h"
#include "app/program/stamp.h"

struct SourceIndex {
    CompileRequest reading;
    char *first;  /* the program's first file */
    char *beside; /* its folder */
    GPtrArray *roots, *far_folders;
    GHashTable *outlines; /* by path */
    GHashTable *stamps;   /* by folder */
    GPtrArray *far;       /* paths, the nearest first; NULL until needed */
    char *far_stamp;
};

char *request_read(const CompileRequest *request, const char *path, GError **error)
{
    const char *edited = request->edits ? g_hash_table_lookup(request->edits, path) : NULL;
    return edited ? g_strdup(edited) : source_read(path, request->encoding, NULL, error);
}

SourceIndex *source_index_new(const char *encoding, GHashTable *edits)
{
    SourceIndex *source_index = g_new(SourceIndex, 1);
    *source_index = (SourceIndex){
        .reading = {.encoding = encoding, .edits = edits},
        .roots = g_ptr_array_new_with_free_func(g_free),
        .far_folders = g_ptr_array_new_with_free_func(g_free),
        .outlines =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)outline_free),
        .stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return source_index;
}

void source_index_free(SourceIndex *source_index)
{
    g_free(source_index->first);
    g_free(source_index->beside);
    g_ptr_array_unref(source_index->roots);
    g_ptr_array_unref(source_index->far_folders);
    g_hash_table_unref(source_index->outlines);
    g_hash_table_unref(source_index->stamps);
    g_clear_pointer(&source_index->far, g_ptr_array_unref);
    g_free(source_index->far_stamp);
    g_free(source_index);
}

/* A file in another encoding still shows its classes, so that using one reports what is wrong. */
static char *read_for_outline(const SourceIndex *source_index, const char *path)
{
    char *text = request_read(&source_index->reading, path, NULL);
    g_autoptr(GBytes) bytes = text ? NULL : source_read_bytes(path, SOURCE_MAX_BYTES, NULL);
    if (bytes && g_bytes_get_size(bytes) > 0)
        return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return text ?: g_strdup("");
}

const Outline *source_index_outline(SourceIndex *source_index, const char *path)
{
    Outline *outline = g_hash_table_lookup(source_index->outlines, path);
    if (!outline) {
        g_autofree char *text = read_for_outline(source_index, path);
        outline = outline_parse(text, path);
        g_hash_table_insert(source_index->outlines, g_strdup(path), outline);
    }
    return outline;
}

char *source_index_package_root(SourceIndex *source_index, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return folder_package_root(folder, source_index_outline(source_index, path)->package)
               ?: g_steal_pointer(&folder);
}

void source_index_start_at(SourceIndex *source_index, const char *path)
{
    source_index->first = g_strdup(path);
    source_index->beside = g_path_get_dirname(path);
    g_ptr_array_add(source_index->roots, source_index_package_root(source_index, path));
}

void source_index_add_root(SourceIndex *source_index, const char *root)
{
    strings_add(source_index->roots, root);
}

void source_index_add_far_folder(SourceIndex *source_index, const char *folder)
{
    strings_add(source_index->far_folders, folder);
}

static GPtrArray *near_folders(const SourceIndex *source_index, const char *package)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    strings_add(folders, source_index->beside);
    g_autofree char *relative = g_strdelimit(g_strdup(package), ".", '/');
    for (guint i = 0; i < source_index->roots->len; i++) {
        g_autofree char *folder = g_build_filename(source_index->roots->pdata[i], relative, NULL);
        strings_add(folders, folder);
    }
    return folders;
}

/* How many folders a path shares with the first file. */
static int nearness(const SourceIndex *source_index, const char *path)
{
    int shared = 0;
    for (const char *own = source_index->first; *own && *own == *path; own++, path++)
        shared += *own == '/';
    return shared;
}

static int compare_nearness(gconstpointer a, gconstpointer b, gpointer source_index)
{
    return nearness(source_index, *(char *const *)b) - nearness(source_index, *(char *const *)a);
}

static GPtrArray *far_sources(SourceIndex *source_index)
{
    if (!source_index->far) {
        source_index->far = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < source_index->far_folders->len; i++)
            folder_find_sources(source_index->far_folders->pdata[i], source_index->far, NULL, NULL);
        g_ptr_array_sort_with_data(source_index->far, compare_nearness, source_index);
    }
    return source_index->far;
}

/* Adds the package's classes among `paths` that `classes` lacks: first those that name their file,
 * then the helpers that share another's. */
static void add_classes(SourceIndex *source_index, const GPtrArray *paths, const char *package,
                        GHashTable *classes)
{
    for (int takes_helpers = 0; takes_helpers < 2; takes_helpers++) {
        for (guint i = 0; i < paths->len; i++) {
            const char *path = paths->pdata[i], *file = strrchr(path, '/') + 1;
            const Outline *outline = source_index_outline(source_index, path);
            for (guint j = 0; j < outline->classes->len && g_str_equal(outline->package, package);
                 j++) {
                const OutlineClass *class = outline->classes->pdata[j];
                char *name = class->name + strlen(package) + (*package != '\0');
                bool names_file =
                    g_str_has_prefix(file, name) && g_str_equal(file + strlen(name), ".java");
                if (!class->is_nested && (names_file || takes_helpers) &&
                    !g_hash_table_contains(classes, name))
                    g_hash_table_insert(classes, name, g_strdup(path));
            }
        }
    }
}

/* No loader but the JDK's may define these, so a source there can only get in the way. */
static bool is_reserved(const char *package)
{
    return g_str_equal(package, "java") || g_str_has_prefix(package, "java.");
}

static GHashTable *classes_of(SourceIndex *source_index, const char *package, bool looks_far)
{
    GHashTable *classes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    if (is_reserved(package))
        return classes;
    g_autoptr(GPtrArray) folders = near_folders(source_index, package);
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) paths = folder_list(folders->pdata[i], ".java");
        add_classes(source_index, paths, package, classes);
    }
    if (looks_far)
        add_classes(source_index, far_sources(source_index), package, classes);
    return classes;
}

GStrv source_index_in_package(SourceIndex *source_index, const char *package, bool looks_far)
{
    g_autoptr(GHashTable) classes = classes_of(source_index, package, looks_far);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(classes), (GCompareFunc)strcmp);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const GList *name = names; name; name = name->next)
        g_strv_builder_add_many(words, name->data, g_hash_table_lookup(classes, name->data), NULL);
    return g_strv_builder_end(words);
}

char *source_index_find_class(SourceIndex *source_index, const char *class_name)
{
    const char *dot = strrchr(class_name, '.'), *simple = dot ? dot + 1 : class_name;
    g_autofree char *package = g_strndup(class_name, dot ? dot - class_name : 0);
    g_autofree char *outermost = g_strndup(simple, strcspn(simple, "$"));
    char *path = NULL;
    for (int looks_far = 0; looks_far < 2 && !path; looks_far++) {
        g_autoptr(GHashTable) classes = classes_of(source_index, package, looks_far);
        path = g_strdup(g_hash_table_lookup(classes, outermost));
    }
    return path;
}

static char *stamp_sources(const SourceIndex *source_index, const GPtrArray *paths)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    GHashTable *edits = source_index->reading.edits;
    for (guint i = 0; i < paths->len; i++) {
        stamp_file(sum, paths->pdata[i]);
        stamp_word(sum, (edits ? g_hash_table_lookup(edits, paths->pdata[i]) : NULL) ?: "");
    }
    return g_strdup(g_checksum_get_string(sum));
}

void source_index_stamp(SourceIndex *source_index, const char *package, bool looks_far,
                        GChecksum *sum)
{
    g_autoptr(GPtrArray) folders = near_folders(source_index, package);
    for (guint i = 0; i < folders->len && !is_reserved(package); i++) {
        const char *folder = folders->pdata[i];
        if (!g_hash_table_contains(source_index->stamps, folder)) {
            g_autoptr(GPtrArray) paths = folder_list(folder, ".java");
            g_hash_table_insert(source_index->stamps, g_strdup(folder),
                                stamp_sources(source_index, paths));
        }
        stamp_word(sum, g_hash_table_lookup(source_index->stamps, folder));
    }
    if (looks_far && !source_index->far_stamp)
        source_index->far_stamp = stamp_sources(source_index, far_sources(source_index));
    stamp_word(sum, looks_far ? source_index->far_stamp : "");
}

GPtrArray *source_index_list_all(SourceIndex *source_index)
{
    GPtrArray *all = folder_list(source_index->beside, ".java");
    for (guint i = 0; i < source_index->roots->len; i++) {
        g_autoptr(GPtrArray) below = g_ptr_array_new_with_free_func(g_free);
        folder_find_sources(source_index->roots->pdata[i], below, NULL, NULL);
        for (guint j = 0; j < below->len; j++) {
            g_autofree char *root = source_index_package_root(source_index, below->pdata[j]);
            if (g_str_equal(root, source_index->roots->pdata[i]))
                g_ptr_array_add(all, g_strdup(below->pdata[j]));
        }
    }
    g_ptr_array_extend(all, far_sources(source_index), (GCopyFunc)(void *)g_strdup, NULL);
    return all;
}
