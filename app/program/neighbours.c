#include "app/program/neighbours.h"

#include "app/program/folder.h"
#include "app/program/source.h"
#include "app/program/stamp.h"

struct Neighbours {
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

Neighbours *neighbours_new(const char *encoding, GHashTable *edits)
{
    Neighbours *neighbours = g_new(Neighbours, 1);
    *neighbours = (Neighbours){
        .reading = {.encoding = encoding, .edits = edits},
        .roots = g_ptr_array_new_with_free_func(g_free),
        .far_folders = g_ptr_array_new_with_free_func(g_free),
        .outlines =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)outline_free),
        .stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return neighbours;
}

void neighbours_free(Neighbours *neighbours)
{
    g_free(neighbours->first);
    g_free(neighbours->beside);
    g_ptr_array_unref(neighbours->roots);
    g_ptr_array_unref(neighbours->far_folders);
    g_hash_table_unref(neighbours->outlines);
    g_hash_table_unref(neighbours->stamps);
    g_clear_pointer(&neighbours->far, g_ptr_array_unref);
    g_free(neighbours->far_stamp);
    g_free(neighbours);
}

/* A file in another encoding still shows its classes, so that using one reports what is wrong. */
static char *read_for_outline(const Neighbours *neighbours, const char *path)
{
    char *text = request_read(&neighbours->reading, path, NULL);
    g_autoptr(GBytes) bytes = text ? NULL : source_read_bytes(path, SOURCE_MAX_BYTES, NULL);
    if (bytes && g_bytes_get_size(bytes) > 0)
        return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return text ?: g_strdup("");
}

const Outline *neighbours_outline(Neighbours *neighbours, const char *path)
{
    Outline *outline = g_hash_table_lookup(neighbours->outlines, path);
    if (!outline) {
        g_autofree char *text = read_for_outline(neighbours, path);
        outline = outline_parse(text, path);
        g_hash_table_insert(neighbours->outlines, g_strdup(path), outline);
    }
    return outline;
}

char *neighbours_package_root(Neighbours *neighbours, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return folder_package_root(folder, neighbours_outline(neighbours, path)->package)
               ?: g_steal_pointer(&folder);
}

void neighbours_start_at(Neighbours *neighbours, const char *path)
{
    neighbours->first = g_strdup(path);
    neighbours->beside = g_path_get_dirname(path);
    g_ptr_array_add(neighbours->roots, neighbours_package_root(neighbours, path));
}

void neighbours_add_root(Neighbours *neighbours, const char *root)
{
    strings_add(neighbours->roots, root);
}

void neighbours_add_far_folder(Neighbours *neighbours, const char *folder)
{
    strings_add(neighbours->far_folders, folder);
}

static GPtrArray *near_folders(const Neighbours *neighbours, const char *package)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    strings_add(folders, neighbours->beside);
    g_autofree char *relative = g_strdelimit(g_strdup(package), ".", '/');
    for (guint i = 0; i < neighbours->roots->len; i++) {
        g_autofree char *folder = g_build_filename(neighbours->roots->pdata[i], relative, NULL);
        strings_add(folders, folder);
    }
    return folders;
}

/* How many folders a path shares with the first file. */
static int nearness(const Neighbours *neighbours, const char *path)
{
    int shared = 0;
    for (const char *own = neighbours->first; *own && *own == *path; own++, path++)
        shared += *own == '/';
    return shared;
}

static int compare_nearness(gconstpointer a, gconstpointer b, gpointer neighbours)
{
    return nearness(neighbours, *(char *const *)b) - nearness(neighbours, *(char *const *)a);
}

static GPtrArray *far_sources(Neighbours *neighbours)
{
    if (!neighbours->far) {
        neighbours->far = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < neighbours->far_folders->len; i++)
            folder_find_sources(neighbours->far_folders->pdata[i], neighbours->far, NULL, NULL);
        g_ptr_array_sort_with_data(neighbours->far, compare_nearness, neighbours);
    }
    return neighbours->far;
}

/* Adds the package's classes among `paths` that `classes` lacks: first those that name their file,
 * then the helpers that share another's. */
static void add_classes(Neighbours *neighbours, const GPtrArray *paths, const char *package,
                        GHashTable *classes)
{
    for (int takes_helpers = 0; takes_helpers < 2; takes_helpers++) {
        for (guint i = 0; i < paths->len; i++) {
            const char *path = paths->pdata[i], *file = strrchr(path, '/') + 1;
            const Outline *outline = neighbours_outline(neighbours, path);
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

static GHashTable *classes_of(Neighbours *neighbours, const char *package, bool looks_far)
{
    GHashTable *classes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    if (is_reserved(package))
        return classes;
    g_autoptr(GPtrArray) folders = near_folders(neighbours, package);
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) paths = folder_list(folders->pdata[i], ".java");
        add_classes(neighbours, paths, package, classes);
    }
    if (looks_far)
        add_classes(neighbours, far_sources(neighbours), package, classes);
    return classes;
}

GStrv neighbours_in_package(Neighbours *neighbours, const char *package, bool looks_far)
{
    g_autoptr(GHashTable) classes = classes_of(neighbours, package, looks_far);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(classes), (GCompareFunc)strcmp);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const GList *name = names; name; name = name->next)
        g_strv_builder_add_many(words, name->data, g_hash_table_lookup(classes, name->data), NULL);
    return g_strv_builder_end(words);
}

char *neighbours_find_class(Neighbours *neighbours, const char *class_name)
{
    const char *dot = strrchr(class_name, '.'), *simple = dot ? dot + 1 : class_name;
    g_autofree char *package = g_strndup(class_name, dot ? dot - class_name : 0);
    g_autofree char *outermost = g_strndup(simple, strcspn(simple, "$"));
    char *path = NULL;
    for (int looks_far = 0; looks_far < 2 && !path; looks_far++) {
        g_autoptr(GHashTable) classes = classes_of(neighbours, package, looks_far);
        path = g_strdup(g_hash_table_lookup(classes, outermost));
    }
    return path;
}

static char *stamp_sources(const Neighbours *neighbours, const GPtrArray *paths)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    GHashTable *edits = neighbours->reading.edits;
    for (guint i = 0; i < paths->len; i++) {
        stamp_file(sum, paths->pdata[i]);
        stamp_word(sum, (edits ? g_hash_table_lookup(edits, paths->pdata[i]) : NULL) ?: "");
    }
    return g_strdup(g_checksum_get_string(sum));
}

void neighbours_stamp(Neighbours *neighbours, const char *package, bool looks_far, GChecksum *sum)
{
    g_autoptr(GPtrArray) folders = near_folders(neighbours, package);
    for (guint i = 0; i < folders->len && !is_reserved(package); i++) {
        const char *folder = folders->pdata[i];
        if (!g_hash_table_contains(neighbours->stamps, folder)) {
            g_autoptr(GPtrArray) paths = folder_list(folder, ".java");
            g_hash_table_insert(neighbours->stamps, g_strdup(folder),
                                stamp_sources(neighbours, paths));
        }
        stamp_word(sum, g_hash_table_lookup(neighbours->stamps, folder));
    }
    if (looks_far && !neighbours->far_stamp)
        neighbours->far_stamp = stamp_sources(neighbours, far_sources(neighbours));
    stamp_word(sum, looks_far ? neighbours->far_stamp : "");
}

GPtrArray *neighbours_list_all(Neighbours *neighbours)
{
    GPtrArray *all = folder_list(neighbours->beside, ".java");
    for (guint i = 0; i < neighbours->roots->len; i++) {
        g_autoptr(GPtrArray) below = g_ptr_array_new_with_free_func(g_free);
        folder_find_sources(neighbours->roots->pdata[i], below, NULL, NULL);
        for (guint j = 0; j < below->len; j++) {
            g_autofree char *root = neighbours_package_root(neighbours, below->pdata[j]);
            if (g_str_equal(root, neighbours->roots->pdata[i]))
                g_ptr_array_add(all, g_strdup(below->pdata[j]));
        }
    }
    g_ptr_array_extend(all, far_sources(neighbours), (GCopyFunc)(void *)g_strdup, NULL);
    return all;
}
