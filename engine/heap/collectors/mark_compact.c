/* Mark-compact: mark what the roots reach, then slide it to the start of the heap. The free memory
 * is always one piece, at the price of moving objects and rewriting every reference to them. */
#include "engine/heap/collector.h"
#include "engine/heap/compaction.h"

static Space *space;

static void init(HeapSizes sizes)
{
    memory_reserve(sizes.maximum, 1);
    space = memory_add_space("heap", sizes.initial, sizes.maximum);
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    if (may_grow)
        collector_make_room(space, size);
    return space_take(space, size, preferred_size);
}

static void collect_all(const char *cause, Extent extent)
{
    collection_begin(&full_compaction, cause);
    mark_and_compact(&space, 1, extent);
    collection_end();
}

static void collect(const char *cause, size_t needed)
{
    collect_all(cause, EXTENT_PROGRAM);
}

const Collector mark_compact_collector = {
    .name = "mark-compact",
    .log_name = "Mark-Compact",
    .usual = &full_compaction,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
};
