#include "app/program/neighbours.h"

#include "app/program/folder.h"
#include "app/program/source.h"

struct Neighbours {
    char *root;          /* where the packages' folders start */
    GPtrArray *beside;   /* the sources in the opened file's folder */
    GPtrArray *packages; /* the package that each of those declares */
};

char *request_read(const CompileRequest *request, const char *path, GError **error)
{
    const char *edited = request->edits ? g_hash_table_lookup(request->edits, path) : NULL;
    return edited ? g_strdup(edited) : source_read(path, request->encoding, NULL, error);
}

static char *declared_package(const CompileRequest *request, const char *path,
                              const char *otherwise)
{
    g_autofree char *text = request_read(request, path, NULL);
    if (!text)
        return g_strdup(otherwise);
    g_autoptr(GRegex) declaration =
        g_regex_new("(?:\\s++|//[^\\n]*+|/\\*.*?\\*/)*+package\\s+([^\\s;]+)",
                    G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(declaration, text, 0, &match) ? g_match_info_fetch(match, 1)
                                                       : g_strdup("");
}

Neighbours *neighbours_new(const CompileRequest *request)
{
    Neighbours *neighbours = g_new0(Neighbours, 1);
    neighbours->packages = g_ptr_array_new_with_free_func(g_free);
    if (!request->finds_neighbours) {
        neighbours->beside = g_ptr_array_new();
        return neighbours;
    }
    g_autofree char *folder = g_path_get_dirname(request->files[0]);
    g_autofree char *own_package = declared_package(request, request->files[0], "");
    neighbours->root = folder_package_root(folder, own_package);
    if (!neighbours->root)
        neighbours->root = g_strdup(folder);
    neighbours->beside = folder_list(folder, ".java");
    /* An unreadable file counts as one of the package, so that using it reports why. */
    for (guint i = 0; i < neighbours->beside->len; i++)
        g_ptr_array_add(neighbours->packages,
                        declared_package(request, neighbours->beside->pdata[i], own_package));
    return neighbours;
}

void neighbours_free(Neighbours *neighbours)
{
    g_free(neighbours->root);
    g_ptr_array_unref(neighbours->beside);
    g_ptr_array_unref(neighbours->packages);
    g_free(neighbours);
}

GStrv neighbours_in_package(Neighbours *neighbours, const char *package)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; i < neighbours->beside->len; i++)
        if (g_str_equal(neighbours->packages->pdata[i], package))
            g_strv_builder_add(paths, neighbours->beside->pdata[i]);

    if (neighbours->root && *package) {
        g_autofree char *relative = g_strdelimit(g_strdup(package), ".", '/');
        g_autofree char *folder = g_build_filename(neighbours->root, relative, NULL);
        g_autoptr(GPtrArray) filed = folder_list(folder, ".java");
        for (guint i = 0; i < filed->len; i++)
            if (!g_ptr_array_find_with_equal_func(neighbours->beside, filed->pdata[i], g_str_equal,
                                                  NULL))
                g_strv_builder_add(paths, filed->pdata[i]);
    }
    return g_strv_builder_end(paths);
}
