/* The generational collector, by the rules of HotSpot's Serial: one thread does all the work of
 * generations.h, whose invariant is also this one's. */
#include "engine/heap/collectors/generations.h"

static bool collect_young(const char *cause, bool may_resize)
{
    collection_begin(&young_copying, cause);
    bool succeeded = generations_evacuate(
        (EvacuationPlan){.tenured = generations.old, .more_room = generations_enlarge_old});
    if (succeeded && may_resize)
        generations_grow_young_if_costly();
    collection_end();
    return succeeded;
}

static void collect(const char *cause, size_t needed)
{
    generations_collect(cause, needed, collect_young);
}

const Collector generational_collector = {
    .name = "generational",
    .log_name = "Serial",
    .usual = &young_copying,
    .init = generations_init,
    .take = generations_take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = generations_collect_all,
    .remembers = generations_remember,
    .to_space = generations_to_space,
};
