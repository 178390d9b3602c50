/* Copying: the heap is two halves, and objects live in one. A collection copies the live ones to
 * the other, and the halves change roles. It never touches garbage, but half the memory stands
 * idle. */
#include "engine/heap/collector.h"
#include "engine/heap/evacuation.h"

static const CollectionKind copying = {
    "copying", "Pause Full", {"stop", "roots", "copy", "references", "flip"}};

static Space *from, *to;

static void init(HeapSizes sizes)
{
    memory_reserve(sizes.maximum, 2);
    from = memory_add_space("from", sizes.initial / 2, sizes.maximum / 2);
    to = memory_add_space("to", sizes.initial / 2, sizes.maximum / 2);
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    if (may_grow) {
        collector_make_room(from, size);
        to->end = to->start + space_capacity(from);
    }
    return space_take(from, size, preferred_size);
}

static void flip(void)
{
    Space *emptied = from;
    space_empty(emptied);
    from = to;
    to = emptied;
    from->name = "from";
    to->name = "to";
}

static void collect_all(const char *cause, Extent extent)
{
    collection_begin(&copying, cause);
    from->is_condemned = true;
    evacuate(&(EvacuationPlan){
        .extent = extent, .range = program_heap(), .survivors = to, .threshold = MAX_AGE + 1});
    flip();
    evacuation_end();
    collection_phase("flip");
    collection_end();
}

static void collect(const char *cause, size_t needed)
{
    collect_all(cause, EXTENT_PROGRAM);
}

static const Space *idle_half(void)
{
    return to;
}

const Collector copying_collector = {
    .name = "copying",
    .log_name = "Copying",
    .usual = &copying,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
    .to_space = idle_half,
};
