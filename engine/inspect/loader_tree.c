#include "engine/inspect/loader_tree.h"

#include "engine/heap/heap.h"
#include "engine/inspect/class_counts.h"
#include "engine/loader/delegation.h"

enum {
    MAX_LOADERS = 32
};

void inspect_put_loader(LoaderRecord *record, const Loader *loader, int max_names)
{
    const ClassCounts *class_counts = class_counts_of(loader);
    for (int i = 0; i < MIN(max_names, CLASS_COUNTS_NAMED) && class_counts->own[i]; i++)
        REPLY_ADD(record->classes, reply_keep(inspect_class_name(class_counts->own[i])));
    const Loader *parent = loader_parent(loader);
    record->id = loader->id;
    record->name = reply_keep(loader_label(loader));
    if (loader_object(loader))
        record->class =
            reply_keep(inspect_class_name(object_class(heap_current(loader_object(loader)))));
    if (parent)
        SET_FIELD(record, parent, parent->id);
    record->class_count = class_counts->own_count;
    record->library_count = class_counts->library_count;
}

void inspect_add_after_parents(GPtrArray *loaders, const Loader *loader)
{
    if (!loader || loaders->len >= MAX_LOADERS || g_ptr_array_find(loaders, loader, NULL))
        return;
    g_ptr_array_add(loaders, (void *)loader); /* first, in case reflection has made a ring */
    inspect_add_after_parents(loaders, loader_parent(loader));
    g_ptr_array_remove(loaders, (void *)loader);
    g_ptr_array_add(loaders, (void *)loader);
}
