/* The regions collector, after G1. A young collection evacuates the Eden and survivor regions. Once
 * old regions fill 45% of the heap, one of these also starts a concurrent cycle, which finds how
 * much of each old region is garbage. The mixed collections that follow each take some old regions
 * too, as region_policy.h decides. A full collection is the last resort.
 *
 * Invariant: each reference from an old or humongous region into another region is on a dirty card,
 * or in that region's remembered set. After remark, no marked object refers to an unmarked one. */
#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/heap/collectors/region_policy.h"
#include "engine/heap/compaction.h"
#include "engine/heap/cycle.h"
#include "engine/heap/evacuation.h"
#include "engine/heap/gc_log.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/marking.h"
#include "engine/heap/sweeping.h"
#include "engine/heap/tenuring.h"

#define EVACUATION_PHASES "stop", "choose", "roots", "cards", "copy", "references", "release"

static const CollectionKind young_collection = {
    "young", "Pause Young (Normal)", {EVACUATION_PHASES}};
static const CollectionKind concurrent_start = {
    "concurrent-start", "Pause Young (Concurrent Start)", {EVACUATION_PHASES, "snapshot"}};
static const CollectionKind prepare_mixed = {
    "prepare-mixed", "Pause Young (Prepare Mixed)", {EVACUATION_PHASES}};
static const CollectionKind mixed_collection = {
    "mixed", "Pause Young (Mixed)", {EVACUATION_PHASES}};
static const CollectionKind remark = {"remark", "Pause Remark", {"stop", "remark", "references"}};
static const CollectionKind cleanup = {
    "cleanup", "Pause Cleanup", {"stop", "cleanup", "candidates"}};

static Space *allocating, *promoting; /* the Eden and the old region being filled, or NULL */
static Sweep scrubbing;
/* Eden was sized for a young collection, so one of those comes before the mixed ones. */
static bool is_prepared;

static bool is_humongous(size_t size)
{
    return size >= region_size() / 2;
}

static Block take_humongous(size_t size, bool may_grow)
{
    Space *first =
        regions_claim(REGION_HUMONGOUS, align_up(size, region_size()) / region_size(), may_grow);
    if (!first)
        return (Block){0};
    first->top += size;
    region_policy_size_eden();
    collection.placement = "humongous";
    cards_note_block(first->start, size);
    return (Block){first->start, size};
}

static Block take_old(size_t size)
{
    Block block = promoting ? space_take(promoting, size, size) : (Block){0};
    if (block.size) {
        cards_note_block(block.start, size);
        collection.placement = "no room";
    }
    return block;
}

static Block take_eden(size_t size, size_t preferred_size, bool may_grow)
{
    if (!allocating || size > space_room(allocating)) {
        if (!may_grow && regions_with_role(REGION_EDEN) >= region_policy.eden_target)
            return (Block){0};
        allocating = regions_claim(REGION_EDEN, 1, may_grow);
    }
    if (!allocating)
        return may_grow ? take_old(size) : (Block){0};
    /* A humongous object must not fit in an allocation window. */
    return space_take(allocating, size, MIN(preferred_size, region_size() / 4));
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    return is_humongous(size) ? take_humongous(size, may_grow)
                              : take_eden(size, cycle_window_size(size, preferred_size), may_grow);
}

static void release_if_empty(Space *region)
{
    if (!space_is_empty(region) || region_role(region) == REGION_FREE)
        return;
    if (region == promoting)
        promoting = NULL;
    if (region == allocating)
        allocating = NULL;
    region_release(region);
}

static void keep_half_free(void)
{
    regions_grow_to(2 * (memory.space_count - regions_with_role(REGION_FREE)));
    region_policy_size_eden();
}

static void remember_again(HeapSlot *cell, Object *holder)
{
    if (in_program_heap(heap_slot_get(cell)))
        remembered_set_add(cell);
}

static void collect_all(const char *cause, Extent extent)
{
    collection_begin(&full_compaction,
                     g_str_equal(cause, "Allocation Failure") ? "G1 Compaction Pause" : cause);
    cycle_abandon();
    region_policy_drop_candidates();
    allocating = promoting = NULL;
    g_autoptr(GPtrArray) movable = g_ptr_array_new();
    FOR_EACH_SPACE(region) {
        remembered_set_forget(region);
        if (region_role(region) != REGION_HUMONGOUS)
            g_ptr_array_add(movable, region);
    }
    mark_and_compact((Space **)movable->pdata, movable->len, extent);
    FOR_EACH_SPACE(region) {
        release_if_empty(region);
        if (!space_is_empty(region) && region_role(region) != REGION_HUMONGOUS) {
            region_assign(region, REGION_OLD);
            promoting = region;
        }
    }
    FOR_EACH_SPACE(region) {
        cards_fill(region->start, region->top, false);
        FOR_EACH_OBJECT(object, region)
            visit_cells(object, remember_again);
    }
    keep_half_free();
    collection_end();
}

static size_t new_survivor_regions;

static Space *more_room(bool tenured, size_t size)
{
    if (!tenured && new_survivor_regions == region_policy_survivor_target())
        return NULL;
    Space *region = regions_claim(tenured ? REGION_OLD : REGION_SURVIVOR, 1, true);
    if (region && tenured)
        promoting = region;
    new_survivor_regions += region && !tenured;
    return region;
}

static void release_condemned(void)
{
    FOR_EACH_SPACE(region) {
        if (!region->is_condemned)
            continue;
        if (region_role(region) == REGION_HUMONGOUS) {
            Object *array = (Object *)region->start;
            collection.stats.freed++;
            RAISE(EVENT_GC_FREE, .object = array, .class = object_class(array), .cause = "eager",
                  .facts = {{FACT(size), .number = object_size(array)},
                            {FACT(space), .text = region->name}});
        }
        region_release(region);
    }
}

/* Just after a young collection, the survivors are all that is young, and they serve as roots. */
static void take_snapshot(void)
{
    FOR_EACH_SPACE(region)
        region->snapshot_top = region->has_cards ? region->top : region->start;
    marking_take_snapshot();
}

static bool evacuate_regions(const CollectionKind *kind, const char *cause)
{
    collection_begin(kind, cause);
    region_policy_choose(kind == &mixed_collection);
    allocating = NULL;
    new_survivor_regions = 0;
    collection_phase("choose");
    bool succeeded = evacuate(&(EvacuationPlan){.range = program_heap(),
                                                .tenured = promoting,
                                                .threshold = collection.tenuring_threshold,
                                                .more_room = more_room,
                                                .remember = remembered_set_add});
    if (succeeded) {
        release_condemned();
        tenuring_adjust(region_policy_survivor_target() * region_size());
    } else {
        collection.stats.failure = "to-space exhausted";
        /* The regions that stay have given up their remembered sets. */
        FOR_EACH_SPACE(region)
            cards_fill(region->start, region->top, true);
    }
    evacuation_end();
    if (succeeded)
        collection_phase("release");
    if (succeeded && kind == &concurrent_start)
        take_snapshot();
    collection_end();
    return succeeded;
}

static bool can_start_cycle(void)
{
    return !cycle.phase && !region_policy.candidates->len;
}

static const CollectionKind *next_pause(size_t humongous_size)
{
    if (region_policy.candidates->len)
        return is_prepared ? &mixed_collection : &prepare_mixed;
    return can_start_cycle() && region_policy_wants_marking(humongous_size) ? &concurrent_start
                                                                            : &young_collection;
}

static void run_pause(const CollectionKind *kind, const char *cause, bool may_grow)
{
    if (!evacuate_regions(kind, cause)) {
        collect_all("Evacuation Failure", EXTENT_WHOLE);
        return;
    }
    is_prepared |= kind == &prepare_mixed;
    if (may_grow && collection.stats.moved_bytes * 8 > memory.space_count / 3 * region_size())
        regions_grow_to(memory.space_count * 3 / 2);
    region_policy_learn();
    region_policy_size_eden();
    if (kind == &concurrent_start)
        cycle_begin(1, cause);
}

static void collect(const char *cause, size_t needed)
{
    if (needed)
        cause = is_humongous(needed) ? "G1 Humongous Allocation" : "G1 Evacuation Pause";
    safepoint_begin(cause);
    run_pause(next_pause(is_humongous(needed) ? needed : 0), cause, needed > 0);
    safepoint_end();
}

/* Humongous objects fill the old regions with no young collection to notice it. */
static void pace(size_t size)
{
    cycle_pace(size);
    if (is_humongous(size) && can_start_cycle() && region_policy_wants_marking(size))
        collect(NULL, size);
}

/* The concurrent cycle */

static void pause_to_remark(void)
{
    collection_begin(&remark, "Marking Finished");
    marking_complete();
    /* Scrubbing may lower a region's top, below which nothing new may be placed. */
    if (promoting && promoting->snapshot_top > promoting->start)
        promoting = NULL;
    scrubbing = (Sweep){.space = memory.spaces, .next = memory.spaces->start};
    collection_end();
}

static bool was_marked(const Space *region, RegionRole role)
{
    return region_role(region) == role && region->snapshot_top > region->start;
}

/* Dead objects become holes, so that no card leads a later pause to their stale references. */
static uint64_t scrub(void)
{
    for (;;) {
        Space *region = scrubbing.space;
        size_t blocks =
            was_marked(region, REGION_OLD) ? sweep_advance(&scrubbing, cycle.step_size) : 0;
        if (blocks || ++region == memory.spaces + memory.space_count)
            return blocks * COST_FREE;
        scrubbing = (Sweep){.space = region, .next = region->start};
    }
}

static void pause_to_clean_up(void)
{
    collection_begin(&cleanup, "Scrubbing Finished");
    collection_phase("cleanup");
    FOR_EACH_SPACE(region)
        if (was_marked(region, REGION_HUMONGOUS))
            sweep_space(region, NULL, NULL);
    marking_end();
    FOR_EACH_SPACE(region)
        release_if_empty(region);
    region_policy_find_candidates();
    is_prepared = false;
    keep_half_free();
    collection_phase("candidates");
    collection_end();
}

static const CyclePhase phases[] = {
    {.name = "concurrent-start"}, /* which is part of a young collection */
    {"concurrent-mark", "Concurrent Mark", .step = cycle_mark},
    {"final-mark", .pause = pause_to_remark},
    {"concurrent-scrub", "Concurrent Scrub Regions", .step = scrub},
    {"final-cleanup", .pause = pause_to_clean_up},
};

static void init(HeapSizes sizes)
{
    static const CycleKind kind = {"marking-cycle", "G1 Conc#0", phases, G_N_ELEMENTS(phases)};
    regions_init(sizes);
    region_policy_init();
    cycle_init(&kind);
}

const Collector regions_collector = {
    .name = "regions",
    .log_name = "G1",
    .usual = &young_collection,
    .barriers = BARRIER_SNAPSHOT,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
    .pace = pace,
    .summarize = regions_summarize,
    .remembers = remembered_set_has,
};
