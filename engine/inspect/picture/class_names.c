#include "engine/inspect/picture/class_names.h"

#include "engine/inspect/class_cursor.h"
#include "engine/inspect/picture/lambdas.h"
#include "engine/inspect/reply.h"
#include "engine/loader/loading.h"
#include "engine/natives/nesting.h"

/* NULL for an anonymous class. */
static const char *simple_name(const Class *class)
{
    Nesting nesting = class_nesting(class);
    const char *name = class->file ? class->file->name : class->name;
    const char *slash = strrchr(name, '/');
    return nesting.inner ? nesting.simple_name : slash ? slash + 1 : name;
}

const Class *class_enclosing(const Class *class)
{
    Symbol outer = class_nesting(class).outer;
    /* Names get shorter on the way out, unless the attribute lies. */
    return outer && strlen(outer) < strlen(class->name) ? class_find_loaded(class->loader, outer)
                                                        : NULL;
}

/* Each simple name of the program's, to its class's full name, or to NULL if there are several. */
static GHashTable *full_names;

static bool is_taken(const Class *class, const char *name)
{
    gpointer known;
    return g_hash_table_lookup_extended(full_names, name, NULL, &known) && known != class->name;
}

void class_names_catch_up(void)
{
    static ClassCursor cursor;
    if (class_cursor_restarts(&cursor)) {
        g_clear_pointer(&full_names, g_hash_table_unref);
        full_names = g_hash_table_new(g_str_hash, g_str_equal);
    }
    for (const Class *class; (class = class_cursor_next(&cursor));) {
        const char *name = class->is_user ? simple_name(class) : NULL;
        if (!name || !g_str_has_suffix(class->name, name))
            continue;
        g_hash_table_insert(full_names, (gpointer)name,
                            is_taken(class, name) ? NULL : (gpointer) class->name);
    }
}

static bool has_namesake(const Class *class, const char *name)
{
    class_names_catch_up();
    return is_taken(class, name);
}

const char *class_student_name(const Class *class)
{
    if (class->component)
        return reply_keep(g_strconcat(class_student_name(class->component), "[]", NULL));
    if (class_is_lambda(class) || (class_is_proxy(class) && class->interface_count > 0))
        return class_student_name(class->interfaces[0]);

    const char *name = simple_name(class);
    if (!name) {
        const Class *base = class->interface_count > 0 ? class->interfaces[0] : class->super;
        return reply_keep(g_strdup_printf("new %s(){…}", simple_name(base) ?: "Object"));
    }
    Symbol outer = class_nesting(class).outer;
    if (!outer || (class->is_user && !has_namesake(class, name)))
        return name;
    const char *slash = strrchr(outer, '/');
    return reply_keep(
        g_strdelimit(g_strconcat(slash ? slash + 1 : outer, ".", name, NULL), "$", '.'));
}
