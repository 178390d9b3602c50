#include "app/builder/entry_point.h"

#include "app/program/error.h"
#include "app/program/folder.h"

#include <glib/gi18n.h>

enum {
    MOST_NAMES_IN_MESSAGE = 30
};

static void entry_point_free(gpointer data)
{
    EntryPoint *entry = data;
    g_free(entry->name);
    g_free(entry->class_name);
    g_free(entry->path);
    g_free(entry);
}

GPtrArray *entry_points_new(void)
{
    return g_ptr_array_new_with_free_func(entry_point_free);
}

void entry_points_add(GPtrArray *entries, const char *class_name, const char *path, int line,
                      EntryKind kind)
{
    EntryPoint *entry = g_new(EntryPoint, 1);
    *entry = (EntryPoint){g_strdup(class_name), g_strdup(class_name), g_strdup(path), line, kind};
    g_ptr_array_add(entries, entry);
}

/* A class's tests include those of the classes nested in it. */
static bool is_test_of(const OutlineMethod *method, const OutlineClass *class)
{
    size_t length = strlen(class->name);
    return method->kind == METHOD_TEST && !class->is_nested && !class->is_abstract &&
           strncmp(method->class_name, class->name, length) == 0 &&
           strchr("$", method->class_name[length]);
}

void entry_points_add_outline(GPtrArray *entries, const Outline *outline, const char *path,
                              bool accepts_new_mains)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    bool has_tests = false;
    for (guint i = 0; i < outline->methods->len; i++) {
        const OutlineMethod *method = outline->methods->pdata[i];
        has_tests |= method->kind == METHOD_TEST;
        if ((method->kind == METHOD_MAIN ||
             (method->kind == METHOD_NEW_MAIN && accepts_new_mains)) &&
            g_hash_table_add(listed, method->class_name))
            entry_points_add(entries, method->class_name, path, method->line, ENTRY_MAIN);
    }
    for (guint i = 0; has_tests && i < outline->classes->len; i++) {
        const OutlineClass *class = outline->classes->pdata[i];
        for (guint j = 0; !class->is_nested && j < outline->methods->len; j++) {
            const OutlineMethod *method = outline->methods->pdata[j];
            if (is_test_of(method, class) && g_hash_table_add(listed, class->name))
                entry_points_add(entries, class->name, path, method->line, ENTRY_TESTS);
        }
    }
}

static char *relative_path(const char *path, const char *top)
{
    const char *rest = path + (path_is_within(path, top) ? strlen(top) : 0);
    return path_to_utf8(rest + (*rest == '/'));
}

static int count(GHashTable *counts, const EntryPoint *entry, const char *part, int more)
{
    char *key = g_strconcat(part, ":", entry->class_name, NULL);
    int total = GPOINTER_TO_INT(g_hash_table_lookup(counts, key)) + more;
    g_hash_table_insert(counts, key, GINT_TO_POINTER(total));
    return total;
}

/* The place is the first name in the path that no namesake has, or else the whole path. */
void entry_points_tell_apart(GPtrArray *entries, const char *top)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len; i++)
        count(counts, entries->pdata[i], "/", 1);
    for (int is_naming = 0; is_naming < 2; is_naming++) {
        for (guint i = 0; i < entries->len; i++) {
            EntryPoint *entry = entries->pdata[i];
            if (count(counts, entry, "/", 0) == 1)
                continue;
            g_autofree char *relative = relative_path(entry->path, top);
            g_auto(GStrv) parts = g_strsplit(relative, "/", -1);
            const char *place = NULL;
            for (char **part = parts; *part; part++)
                if (count(counts, entry, *part, !is_naming) == 1 && !place)
                    place = *part;
            g_free(entry->name);
            entry->name = g_strconcat(place ?: relative, ":", entry->class_name, NULL);
        }
    }
}

const char *entry_point_class_in(const char *requested)
{
    const char *colon = strrchr(requested, ':');
    return colon ? colon + 1 : requested;
}

char *entry_point_place_in(const char *requested)
{
    return g_strndup(requested, MAX(entry_point_class_in(requested) - requested - 1, 0));
}

/* 2 for the whole name, 1 for its end. "/", "." and "$" may stand for each other, as for java. */
static int rate_class(const EntryPoint *entry, const char *wanted)
{
    g_autofree char *own = g_strdelimit(g_strconcat(".", entry->class_name, NULL), "$", '.');
    g_autofree char *ending = g_strdelimit(g_strconcat(".", wanted, NULL), "/$", '.');
    return g_str_has_suffix(own, ending) + g_str_equal(own, ending);
}

int entry_point_rate_place(const char *path, const char *requested, const char *top)
{
    g_autofree char *place = entry_point_place_in(requested);
    if (!*place)
        return 1;
    g_autofree char *relative = relative_path(path, top);
    if (g_str_equal(place, relative) || g_str_equal(place, path))
        return 2;
    g_autofree char *names = g_strconcat("/", relative, "/", NULL);
    g_autofree char *part = g_strconcat("/", place, g_str_has_suffix(place, "/") ? "" : "/", NULL);
    return strstr(names, part) != NULL;
}

GPtrArray *entry_points_match(const GPtrArray *entries, const char *requested, const char *top)
{
    const char *class_name = entry_point_class_in(requested);
    GPtrArray *best = g_ptr_array_new();
    int best_rating = 1;
    for (guint i = 0; i < entries->len; i++) {
        const EntryPoint *entry = entries->pdata[i];
        int of_class = rate_class(entry, class_name);
        int of_place = of_class ? entry_point_rate_place(entry->path, requested, top) : 0;
        int rating = of_place ? 2 * of_class + of_place : 0;
        if (rating > best_rating)
            g_ptr_array_set_size(best, 0);
        if (rating >= best_rating) {
            best_rating = rating;
            g_ptr_array_add(best, entries->pdata[i]);
        }
    }
    return best;
}

bool entry_points_refuse(const GPtrArray *candidates, const char *opened, GError **error)
{
    if (candidates->len == 0) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_NO_MAIN,
                    _("%s has no main method; add public static void main(String[] args)"), opened);
        return false;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < candidates->len; i++)
        g_ptr_array_add(names, ((const EntryPoint *)candidates->pdata[i])->name);
    g_autofree char *list = strings_list(names, MOST_NAMES_IN_MESSAGE);
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_SEVERAL_MAINS,
                _("%s has several main classes (%s); choose one with --main"), opened, list);
    return false;
}
