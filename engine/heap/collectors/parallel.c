/* The parallel collector, after HotSpot's Parallel Scavenge and Parallel Old: the generations of
 * generations.h, collected for throughput. Several workers copy and mark (work_queues.h), and the
 * generations are resized towards the user's goals (size_policy.h). One worker slides the objects
 * in a full collection.
 *
 * Invariant: that of generations.h; and each grey object is in one worker's queue, so that none is
 * left grey when the queues are empty. */
#include "engine/heap/collectors/generations.h"
#include "engine/heap/collectors/size_policy.h"
#include "engine/heap/compaction.h"
#include "engine/heap/exhaustion.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/marking.h"
#include "engine/model/flags.h"

enum {
    USUAL_SURVIVOR_RATIO = 6 /* each survivor space starts as an eighth, as in HotSpot's */
};

static bool is_choosing; /* between a young and a full collection */

static void init(HeapSizes sizes)
{
    if (!flag_is_given(FLAG_SurvivorRatio))
        flag_set_ergonomic(FLAG_SurvivorRatio, USUAL_SURVIVOR_RATIO);
    generations_divide(sizes);
    gc_workers_init();
    marking_use_workers();
    size_policy_init();
    overhead_limit_init();
}

/* An object of half Eden's size is not worth a collection, if the old space has room for it. */
static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    Block block = generations_take(size, preferred_size, may_grow);
    if (block.size || size < space_capacity(generations.eden) / 2)
        return block;
    block = generations.take_old(size, false);
    if (block.size)
        collection.placement = "half of eden";
    return block;
}

static bool collect_young(const char *cause, bool may_resize)
{
    collection_begin(&young_copying, cause);
    bool succeeded = generations_evacuate((EvacuationPlan){
        .tenured = generations.old, .more_room = generations_enlarge_old, .is_parallel = true});
    if (succeeded && may_resize)
        size_policy_resize_young();
    collection_end();
    return succeeded;
}

static void collect_all(const char *cause, Extent extent)
{
    bool is_chosen = is_choosing && g_str_equal(cause, "Allocation Failure");
    collection_begin(&full_compaction, is_chosen ? "Ergonomics" : cause);
    generations_compact(extent);
    if (is_choosing)
        size_policy_resize_old();
    collection_end();
}

static void collect(const char *cause, size_t needed)
{
    is_choosing = needed > 0;
    generations_collect(cause, needed, collect_young);
    is_choosing = false;
}

const Collector parallel_collector = {
    .name = "parallel",
    .log_name = "Parallel",
    .usual = &young_copying,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
    .remembers = generations_remember,
    .to_space = generations_to_space,
};
