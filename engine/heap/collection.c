#include "engine/heap/collection.h"

#include "engine/heap/allocation.h"
#include "engine/heap/gc-log.h"
#include "engine/heap/references.h"
#include "engine/heap/verify.h"

enum {
    HISTORY_LIMIT = 512
};

Collection collection;

HeapUsage heap_usage(void)
{
    HeapUsage usage = {0};
    usage.count = heap_spaces(usage.spaces);
    for (int i = 0; i < usage.count; i++)
        usage.used += usage.spaces[i].used;
    usage.capacity = heap_capacity();
    return usage;
}

void collection_begin(const CollectionKind *kind, const char *cause)
{
    gc_log_begin();
    allocation_close_windows();
    verify_heap("before");
    collection.tally = (Tally){.number = collection.finished + 1,
                               .step = machine.steps,
                               .kind = kind,
                               .cause = cause,
                               .before = heap_usage()};
    collection.is_active = true;
    collection.was_whole = false;
    collection.phase = kind->phases[0];
    RAISE(EVENT_GC_START, .cause = cause,
          .facts = {{"used", collection.tally.before.used},
                    {"collection", .text = kind->name},
                    {"number", collection.tally.number},
                    {"capacity", collection.tally.before.capacity}});
}

void collection_phase(const char *phase)
{
    collection.phase = phase;
    RAISE(EVENT_GC_PHASE, .cause = phase,
          .facts = {{"collection", .text = collection.tally.kind->name},
                    {"number", collection.tally.number},
                    {"threshold", collection.tenuring_threshold},
                    {"max_threshold", collection.tally.max_threshold}});
}

static void remember(const Tally *tally)
{
    static uint64_t stride = 1;
    if (!collection.history)
        collection.history = g_array_new(false, false, sizeof(Tally));
    if (collection.history->len == HISTORY_LIMIT) {
        Tally *kept = (Tally *)collection.history->data;
        for (size_t i = 0; i < HISTORY_LIMIT / 2; i++)
            kept[i] = kept[2 * i];
        g_array_set_size(collection.history, HISTORY_LIMIT / 2);
        stride *= 2;
    }
    if ((tally->number - 1) % stride == 0)
        g_array_append_vals(collection.history, tally, 1);
}

void collection_end(void)
{
    Tally *tally = &collection.tally;
    tally->after = heap_usage();
    collection.is_active = false;
    collection.phase = NULL;
    collection.finished++;
    remember(tally);
    verify_heap("after");
    gc_log_end(tally);
    RAISE(EVENT_GC_END, .cause = tally->cause,
          .facts = {{"used", tally->after.used},
                    {"collection", .text = tally->kind->name},
                    {"number", tally->number},
                    {"before", tally->before.used}});
    references_announce();
}

static void gather_root(Object **cell, const Root *root, void *data)
{
    g_array_append_vals(data, &(RootCell){cell, *cell, *root}, 1);
}

GArray *collection_gather_roots(bool with_classes)
{
    static GArray *roots;
    if (!roots)
        roots = g_array_new(false, false, sizeof(RootCell));
    g_array_set_size(roots, 0);
    roots_visit(gather_root, roots, with_classes);
    return roots;
}

int64_t collection_note_trail(Object **cell, Object *holder, const Object *origin)
{
    collection.trail.cell = cell;
    collection.trail.holder = holder;
    collection.trail.origin = origin;
    return holder ? object_id(holder) : 0;
}
