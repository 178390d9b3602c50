/* Mark-sweep: mark what the roots reach, then sweep the rest into free lists. Nothing ever moves,
 * so free memory breaks into holes, and a large request can fail although enough is free in all. */
#include "engine/heap/collector.h"
#include "engine/heap/free_list.h"
#include "engine/heap/marking.h"

static const CollectionKind mark_sweep = {
    "mark-sweep", "Pause Full", {"stop", "roots", "mark", "references", "sweep"}};

static FreeList free_list;

static void init(HeapSizes sizes)
{
    memory_reserve(sizes.maximum, 1);
    free_list.space = memory_add_space("heap", sizes.initial, sizes.maximum);
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    if (may_grow)
        collector_make_room(free_list.space, size);
    return free_list_take(&free_list, size, preferred_size);
}

static void give_back(Block rest)
{
    free_list_give_back(&free_list, rest);
}

static void collect_all(const char *cause, Extent extent)
{
    collection_begin(&mark_sweep, cause);
    marking_run(extent);
    collection_phase("sweep");
    free_list_sweep(&free_list);
    marking_end();
    collection_end();
}

static void collect(const char *cause, size_t needed)
{
    collect_all(cause, EXTENT_PROGRAM);
}

const Collector mark_sweep_collector = {
    .name = "mark-sweep",
    .log_name = "Mark-Sweep",
    .usual = &mark_sweep,
    .init = init,
    .take = take,
    .give_back = give_back,
    .collect = collect,
    .collect_all = collect_all,
};
