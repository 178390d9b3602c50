#include "app/desktop/launching/choices.h"

#include "app/program/outline.h"

#include <glib/gi18n.h>

static void runnable_free(gpointer runnable)
{
    g_free(((Runnable *)runnable)->name);
    g_free(runnable);
}

static void add_runnable(GPtrArray *runnables, int line, const char *class, const char *method,
                         const char *kind)
{
    Runnable runnable = {line, g_strjoin("#", class, method, NULL), kind};
    g_ptr_array_add(runnables, g_memdup2(&runnable, sizeof runnable));
}

static const char *describe(MethodKind kind)
{
    return kind == METHOD_TEST       ? _("test")
           : kind == METHOD_STATIC   ? _("static method")
           : kind == METHOD_INSTANCE ? _("on a new object")
                                     : _("main method");
}

static int by_line(gconstpointer a, gconstpointer b)
{
    return (*(Runnable *const *)a)->line - (*(Runnable *const *)b)->line;
}

GPtrArray *runnables_find(const char *text, const char *path)
{
    g_autoptr(Outline) outline = outline_parse(text, path);
    g_autoptr(GHashTable) test_classes = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *runnables = g_ptr_array_new_with_free_func(runnable_free);
    bool has_start = false;
    for (guint i = 0; i < outline->methods->len; i++) {
        MethodKind kind = ((const OutlineMethod *)outline->methods->pdata[i])->kind;
        has_start |= kind != METHOD_STATIC && kind != METHOD_INSTANCE;
    }
    for (guint i = 0; i < outline->methods->len; i++) {
        const OutlineMethod *method = outline->methods->pdata[i];
        bool is_main = method->kind == METHOD_MAIN || method->kind == METHOD_NEW_MAIN;
        if (method->kind != METHOD_INSTANCE || !has_start)
            add_runnable(runnables, method->line, method->class_name, is_main ? NULL : method->name,
                         describe(method->kind));
        if (method->kind == METHOD_TEST)
            g_hash_table_add(test_classes, method->class_name);
    }
    for (guint i = 0; i < outline->classes->len; i++) {
        const OutlineClass *class = outline->classes->pdata[i];
        if (!class->is_abstract && g_hash_table_contains(test_classes, class->name))
            add_runnable(runnables, class->line, class->name, NULL, _("all its tests"));
    }
    g_ptr_array_sort(runnables, by_line);
    return runnables;
}

const Runnable *runnables_at(const GPtrArray *runnables, int line)
{
    const Runnable *last = NULL;
    for (guint i = 0; i < runnables->len && ((Runnable *)runnables->pdata[i])->line <= line; i++)
        last = runnables->pdata[i];
    return last;
}

/* The file is named from `top`, a folder with its closing slash. */
static Choice *choice_new(const char *title, const char *kind, const char *path, gsize top)
{
    g_autofree char *file = g_filename_display_name(path + top);
    Choice choice = {g_utf8_make_valid(title, -1), g_strdup_printf("%s · %s", kind, file),
                     g_strdup(title), g_str_has_suffix(path, ".java") ? g_strdup(path) : NULL};
    return g_memdup2(&choice, sizeof choice);
}

static gsize folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 - path : 0;
}

/* The path tells the class from its namesakes, which a lesson cannot have. */
Choice *choice_of_runnable(const Runnable *runnable, const char *path, const Build *build)
{
    Choice *choice = choice_new(runnable->name, runnable->kind, path, folder_length(path));
    g_autofree char *name = choice->value;
    bool has_places = build->root || (!build->lesson && build->entry_points->len > 0);
    choice->value = has_places ? g_strconcat(path, ":", name, NULL) : g_strdup(name);
    return choice;
}

static gsize common_folder_length(const GPtrArray *entry_points)
{
    const char *first = ((const EntryPoint *)entry_points->pdata[0])->path;
    gsize length = folder_length(first);
    for (guint i = 1; i < entry_points->len; i++)
        while (length > 0 &&
               (first[length - 1] != '/' ||
                strncmp(first, ((const EntryPoint *)entry_points->pdata[i])->path, length) != 0))
            length--;
    return length;
}

GPtrArray *choices_list(const Build *build, const GPtrArray *runnables, const char *path)
{
    GPtrArray *choices = g_ptr_array_new_with_free_func((GDestroyNotify)choice_free);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    gsize top = build->entry_points->len > 0 ? common_folder_length(build->entry_points) : 0;
    for (guint i = 0; i < build->entry_points->len; i++) {
        const EntryPoint *entry = build->entry_points->pdata[i];
        const char *kind = entry->kind == ENTRY_TESTS ? _("all its tests") : _("main method");
        g_ptr_array_add(choices, choice_new(entry->name, kind, entry->path, top));
        if (g_strcmp0(entry->path, path) == 0)
            g_hash_table_add(listed, entry->class_name);
    }
    for (guint i = 0; i < runnables->len; i++) {
        const Runnable *runnable = runnables->pdata[i];
        if (!g_hash_table_contains(listed, runnable->name))
            g_ptr_array_add(choices, choice_of_runnable(runnable, path, build));
    }
    return choices;
}
