/* The regions collector, after G1. A young collection evacuates the Eden and survivor regions. Once
 * old regions fill 45% of the heap, marking starts, and advances a little at each allocation while
 * the program runs. It finds how much of each old region is garbage, and the mixed collections that
 * follow take the regions with the most garbage first. A full collection is the last resort.
 *
 * Invariant: each reference from an old region into another region that can be evacuated is on a
 * dirty card, or in that region's remembered set. */
#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/heap/collectors/region_table.h"
#include "engine/heap/compaction.h"
#include "engine/heap/evacuation.h"
#include "engine/heap/gc_log.h"
#include "engine/heap/marking.h"
#include "engine/heap/sweeping.h"
#include "engine/heap/tenuring.h"
#include "engine/model/flags.h"
#include "engine/model/xlog.h"

enum {
    MIXED_LIVE_PERCENT = 85, /* a fuller region is not worth evacuating */
    MIXED_ROUNDS = 4,
};

#define EVACUATION_PHASES                                                   \
    {                                                                       \
        "stop", "choose", "roots", "cards", "copy", "references", "release" \
    }

static const CollectionKind young_collection = {"young", "Pause Young (Normal)", EVACUATION_PHASES};
static const CollectionKind mixed_collection = {"mixed", "Pause Young (Mixed)", EVACUATION_PHASES};
static const CollectionKind initial_mark = {
    "initial-mark", "Pause Initial Mark", {"stop", "roots"}};
static const CollectionKind remark = {
    "remark", "Pause Remark", {"stop", "remark", "references", "cleanup"}};

static Space *allocating, *promoting; /* the Eden and the old region being filled, or NULL */
static size_t marking_percent;
static size_t marking_rate;   /* bytes to scan for each byte allocated */
static uint64_t marking_debt; /* bytes allocated since marking last advanced */
static GPtrArray *candidates; /* old regions for mixed collections, the emptiest last */
static size_t candidates_per_round;

static void init(HeapSizes sizes)
{
    marking_percent = flag_number(FLAG_InitiatingHeapOccupancyPercent);
    candidates = g_ptr_array_new();
    regions_init(sizes);
}

static bool is_humongous(size_t size)
{
    return size >= region_size() / 2;
}

/* Eden leaves enough regions free for what may survive it. */
static size_t eden_target(void)
{
    size_t available = regions_with_role(REGION_FREE) + regions_with_role(REGION_EDEN);
    return MAX(1, MIN(memory.space_count / 3, available / 2));
}

static size_t survivor_target(void)
{
    return MAX(1, memory.space_count / 16);
}

static Block take_humongous(size_t size, bool may_grow)
{
    Space *first =
        regions_claim(REGION_HUMONGOUS, align_up(size, region_size()) / region_size(), may_grow);
    if (!first)
        return (Block){0};
    first->top += size;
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
        if (!may_grow && regions_with_role(REGION_EDEN) >= eden_target())
            return (Block){0};
        allocating = regions_claim(REGION_EDEN, 1, may_grow);
    }
    if (!allocating)
        return may_grow ? take_old(size) : (Block){0};
    /* Allocation windows stay small: a humongous object must not fit in one, and marking advances
     * only when one is refilled. */
    return space_take(allocating, size,
                      MIN(preferred_size, region_size() / (marking.is_active ? 32 : 4)));
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    Block block = is_humongous(size) ? take_humongous(size, may_grow)
                                     : take_eden(size, preferred_size, may_grow);
    marking_debt += block.size;
    return block;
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
}

static void collect_all(const char *cause, Extent extent)
{
    if (marking.is_active)
        marking_abandon_snapshot();
    collection_begin(&full_compaction, cause);
    g_ptr_array_set_size(candidates, 0);
    allocating = promoting = NULL;
    g_autoptr(GPtrArray) movable = g_ptr_array_new();
    FOR_EACH_SPACE(region) {
        remembered_set_replay(region);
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
        /* The next collection reads these cards, and so builds the remembered sets anew. */
        cards_fill(region->start, region->top, true);
    }
    keep_half_free();
    collection_end();
}

static size_t new_survivor_regions;

static Space *more_room(bool tenured, size_t size)
{
    if (!tenured && new_survivor_regions == survivor_target())
        return NULL;
    Space *region = regions_claim(tenured ? REGION_OLD : REGION_SURVIVOR, 1, true);
    if (region && tenured)
        promoting = region;
    new_survivor_regions += region && !tenured;
    return region;
}

static void condemn(Space *region)
{
    region->is_condemned = true;
    remembered_set_replay(region);
}

static void choose_regions(void)
{
    FOR_EACH_SPACE(region)
        if (region_role(region) <= REGION_SURVIVOR)
            condemn(region);
    for (size_t i = 0; i < candidates_per_round && candidates->len; i++)
        condemn(g_ptr_array_remove_index(candidates, candidates->len - 1));
    allocating = NULL;
    new_survivor_regions = 0;
}

static bool evacuate_regions(const char *cause)
{
    collection_begin(candidates->len ? &mixed_collection : &young_collection, cause);
    choose_regions();
    collection_phase("choose");
    bool succeeded = evacuate(&(EvacuationPlan){.range = program_heap(),
                                                .tenured = promoting,
                                                .threshold = collection.tenuring_threshold,
                                                .more_room = more_room,
                                                .remember = remembered_set_add});
    if (succeeded) {
        FOR_EACH_SPACE(region)
            if (region->is_condemned)
                region_release(region);
        tenuring_adjust(survivor_target() * region_size());
    } else {
        /* The regions that stay have given up their remembered sets. */
        FOR_EACH_SPACE(region)
            cards_fill(region->start, region->top, true);
    }
    evacuation_end();
    if (succeeded)
        collection_phase("release");
    collection_end();
    return succeeded;
}

static size_t old_bytes(void)
{
    return (regions_with_role(REGION_OLD) + regions_with_role(REGION_HUMONGOUS)) * region_size();
}

/* Just after a young collection, the survivors are all that is young, and they serve as roots. */
static void start_marking(void)
{
    collection_begin(&initial_mark, "Occupancy");
    FOR_EACH_SPACE(region)
        region->snapshot_top = region->has_cards ? region->top : region->start;
    marking_take_snapshot();
    /* Fast enough to finish before Eden has filled once more. */
    marking_rate = 1 + old_bytes() / (eden_target() * region_size());
    marking_debt = 0;
    collection_end();
}

static int fullest_first(const void *a, const void *b)
{
    const Space *first = *(Space *const *)a, *second = *(Space *const *)b;
    return (space_used(first) < space_used(second)) - (space_used(first) > space_used(second));
}

static void finish_marking(void)
{
    collection_begin(&remark, "Marking Finished");
    marking_complete_snapshot();
    collection_phase("cleanup");
    FOR_EACH_SPACE(region)
        if (region->has_cards)
            sweep_space(region, NULL, NULL);
    marking_end();
    FOR_EACH_SPACE(region) {
        release_if_empty(region);
        if (region_role(region) == REGION_OLD && region != promoting &&
            space_used(region) * 100 < region_size() * MIXED_LIVE_PERCENT)
            g_ptr_array_add(candidates, region);
    }
    g_ptr_array_sort(candidates, fullest_first);
    candidates_per_round = 1 + candidates->len / MIXED_ROUNDS;
    keep_half_free();
    collection_end();
}

static void pace(size_t size)
{
    if (!marking.is_active)
        return;
    size_t budget = marking_debt * marking_rate;
    marking_debt = 0;
    if (!marking_advance(budget))
        finish_marking();
}

static void collect(const char *cause, size_t needed)
{
    if (needed)
        cause = is_humongous(needed) ? "G1 Humongous Allocation" : "G1 Evacuation Pause";
    if (!evacuate_regions(cause)) {
        collect_all("Evacuation Failure", EXTENT_WHOLE);
        return;
    }
    if (needed && collection.stats.moved_bytes * 8 > eden_target() * region_size())
        regions_grow_to(memory.space_count * 3 / 2);
    if (!marking.is_active && !candidates->len && old_bytes() &&
        (old_bytes() + needed) * 100 >= heap_capacity() * marking_percent)
        start_marking();
}

static void log_change(uint64_t id, const HeapUsage *before, const HeapUsage *after)
{
    for (int i = 0; i < after->count; i++) {
        g_autofree char *name = gc_log_title(before->spaces[i]);
        xlog_info(XLOG_GC_HEAP, "GC(%" G_GUINT64_FORMAT ") %s regions: %zu->%zu", id, name,
                  (size_t)before->spaces[i].capacity >> memory.region_shift,
                  (size_t)after->spaces[i].capacity >> memory.region_shift);
    }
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
    .log_change = log_change,
    .log_exit = gc_log_heap_total,
};
