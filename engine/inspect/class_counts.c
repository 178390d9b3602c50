#include "engine/inspect/class_counts.h"

#include "engine/inspect/class_cursor.h"

static GHashTable *counts_by_loader; /* by loader */

static ClassCounts *find_or_add(const Loader *loader)
{
    ClassCounts *class_counts = g_hash_table_lookup(counts_by_loader, loader);
    if (!class_counts) {
        class_counts = g_new0(ClassCounts, 1);
        g_hash_table_insert(counts_by_loader, (void *)loader, class_counts);
    }
    return class_counts;
}

static bool is_programs_proxy(const Class *class)
{
    if (!class->super || class->super->name != SYMBOL("java/lang/reflect/Proxy"))
        return false;
    for (int i = 0; i < class->interface_count; i++)
        if (class->interfaces[i]->is_user && !(class->interfaces[i]->access & ACC_ANNOTATION))
            return true;
    return false;
}

static void count_class(ClassCounts *class_counts, Class *class)
{
    if (is_programs_proxy(class))
        class_counts->proxy = class;
    if (!class->is_user)
        class_counts->library_count++;
    else if (class_counts->own_count++ < CLASS_COUNTS_NAMED)
        class_counts->own[class_counts->own_count - 1] = class;
}

void class_counts_catch_up(void)
{
    static ClassCursor cursor;
    if (class_cursor_restarts(&cursor)) {
        g_clear_pointer(&counts_by_loader, g_hash_table_unref);
        counts_by_loader = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    ClassCounts *all = find_or_add(NULL), *its_loaders = NULL;
    const Loader *loader = NULL;
    for (Class *class; (class = class_cursor_next(&cursor));) {
        if (!class->file)
            continue;
        if (!its_loaders || class->loader != loader)
            its_loaders = find_or_add(loader = class->loader);
        count_class(its_loaders, class);
        count_class(all, class);
    }
}

const ClassCounts *class_counts_of(const Loader *loader)
{
    class_counts_catch_up();
    return find_or_add(loader);
}
