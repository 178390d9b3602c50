/* Concurrent mark-sweep, after HotSpot's CMS with ParNew (removed in JDK 14). Young collections are
 * those of generations.h, shared among workers. The old space is collected while the program runs:
 * a pause marks what the roots refer to, a thread marks the rest, a second pause marks what the
 * program has changed meanwhile, and the thread sweeps.
 *
 * That has two prices. What dies after it was marked stays until the next cycle: floating garbage.
 * And nothing is compacted, so a promotion can fail for want of one large hole. Then, or if the
 * old space fills before the cycle ends, the program stops for a full collection after all.
 *
 * Invariant, beside that of generations.h: while marking runs, each reference from a black object
 * to a white one is on a card that is dirty or in the mod-union table. After remark there is none.
 */
#include "engine/heap/collectors/cms.h"

#include "engine/heap/cards.h"
#include "engine/heap/collectors/cms_space.h"
#include "engine/heap/collectors/generations.h"
#include "engine/heap/collectors/mod_union.h"
#include "engine/heap/compaction.h"
#include "engine/heap/cycle.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/marking.h"
#include "engine/model/flags.h"

static const CollectionKind initial_mark = {
    "initial-mark", "Pause Initial Mark", {"stop", "roots", "young"}};
static const CollectionKind remark = {
    "remark", "Pause Remark", {"stop", "roots", "young", "cards", "remark", "references"}};
static const CollectionKind full_sweep = {
    "full-sweep", "Pause Full", {"stop", "roots", "mark", "references", "plan", "slide"}};

static struct {
    size_t initiating_percent, sweeps_before_compaction;
    bool is_by_occupancy_only, may_compact;
} policy;

static Space *old;
static bool has_grown; /* since a cycle last started */
static size_t refused_bytes, sweeps_since_compaction;
static size_t placed_in_cycle; /* bytes, during this cycle or the last */

size_t cms_initiating_bytes(void)
{
    return space_capacity(old) * policy.initiating_percent / 100;
}

size_t cms_refused_bytes(void)
{
    return refused_bytes;
}

/* Placing objects in the old space */

static Object *place(size_t size, bool may_refer)
{
    Object *room = cms_space_take(size);
    if (!room && size <= (size_t)(old->limit - old->top)) {
        space_resize(old, (old->top - old->start + size) * 5 / 4);
        has_grown = true;
        room = cms_space_take(size);
    }
    if (!room) {
        refused_bytes = refused_bytes ?: size;
    } else if (marking.is_active) {
        marking_adopt(room, may_refer);
        placed_in_cycle += size;
    }
    return room;
}

static Object *promote(size_t size)
{
    return place(size, true);
}

/* A cycle must start early enough to end before the old space is full. */
static bool needs_cycle(void)
{
    size_t used = space_used(old), expected = placed_in_cycle + 2 * generations.usual_promotion;
    return has_grown || (used && used >= cms_initiating_bytes()) ||
           (!policy.is_by_occupancy_only && used + expected > space_capacity(old));
}

static void start_cycle_if_needed(void)
{
    if (cycle.phase || !needs_cycle())
        return;
    has_grown = false;
    placed_in_cycle = 0;
    cycle_begin(0, "Occupancy");
}

static Block take_old(size_t size, bool may_grow)
{
    Object *room = place(size, false);
    if (!room)
        return (Block){0};
    start_cycle_if_needed();
    return (Block){(uint8_t *)room, size};
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    return generations_take(size, cycle_window_size(size, preferred_size), may_grow);
}

/* The concurrent cycle */

static void pause_to_mark_roots(void)
{
    collection_begin(&initial_mark, "CMS Initial Mark");
    FOR_EACH_SPACE(space)
        space->snapshot_top = space == old ? space->limit : space->start;
    mod_union_restore(&memory.system);
    marking_begin_concurrent();
    collection_end();
}

static void pause_to_remark(void)
{
    collection_begin(&remark, "CMS Final Remark");
    mod_union_restore(&memory.system);
    mod_union_restore(old);
    marking_rescan();
    marking_complete();
    cms_space_begin_sweep();
    collection_end();
}

static uint64_t sweep(void)
{
    return cms_space_sweep(cycle.step_size) * COST_FREE;
}

static void keep_half_free(void)
{
    space_resize(old, MAX(space_capacity(old), 2 * space_used(old)));
    has_grown = false;
}

static uint64_t reset(void)
{
    marking_end();
    keep_half_free();
    return 0;
}

static const CyclePhase phases[] = {
    {"initial-mark", .pause = pause_to_mark_roots},
    {"concurrent-mark", "Concurrent Mark", .step = cycle_mark},
    {"final-mark", .pause = pause_to_remark},
    {"concurrent-sweep", "Concurrent Sweep", .step = sweep},
    {"concurrent-reset", "Concurrent Reset", .step = reset},
};

/* Full collections */

static bool should_compact(const char *cause, Extent extent)
{
    return policy.may_compact && (sweeps_since_compaction >= policy.sweeps_before_compaction ||
                                  extent == EXTENT_LAST_DITCH || g_str_equal(cause, "System.gc()"));
}

static void collect_all(const char *cause, Extent extent)
{
    safepoint_begin(cause);
    bool compacts = should_compact(cause, extent);
    bool is_failure = cycle.phase && g_str_has_suffix(cause, " Failure");
    if (is_failure && g_str_equal(cause, "Allocation Failure"))
        cause = "Concurrent Mode Failure";
    collection_begin(compacts ? &full_compaction : &full_sweep, cause);
    if (cycle.phase)
        collection.stats.failure =
            is_failure ? "concurrent mode failure" : "concurrent mode interrupted";
    cms_space_forget_holes();
    cycle_abandon();
    if (compacts)
        generations_compact(extent);
    else /* The young objects still slide, which empties the To space after a failed promotion. */
        mark_and_compact((Space *[]){generations.eden, generations.from, generations.to}, 3,
                         extent);
    sweeps_since_compaction = compacts ? 0 : sweeps_since_compaction + 1;
    cms_space_list_holes();
    keep_half_free();
    placed_in_cycle = 0;
    collection_end();
    safepoint_end();
}

/* Young collections */

static bool collect_young(const char *cause, bool may_grow)
{
    collection_begin(&young_copying, cause);
    refused_bytes = 0;
    /* Marking finds the statics on the system space's cards, so those are saved between cycles too.
     */
    mod_union_save(&memory.system);
    if (marking.is_active && !marking.is_complete)
        mod_union_save(old);
    cms_space_flush();
    bool succeeded =
        generations_evacuate((EvacuationPlan){.promote = promote, .is_parallel = true});
    cms_space_flush();
    if (!succeeded)
        collection.stats.failure = "promotion failed";
    else if (may_grow)
        generations_grow_young_if_costly();
    collection_end();
    return succeeded;
}

/* It goes by the free bytes in all, and cannot tell whether the holes are large enough. */
static bool promotion_looks_safe(void)
{
    size_t young = space_used(generations.eden) + space_used(generations.from);
    return space_is_empty(generations.to) &&
           old->limit - old->start - space_used(old) >= MIN(generations.usual_promotion, young);
}

static void collect(const char *cause, size_t needed)
{
    safepoint_begin(cause);
    if (generations_belongs_in_old(needed) || !promotion_looks_safe()) {
        collect_all(cause, EXTENT_WHOLE);
        generations.usual_promotion -= generations.usual_promotion / 4;
    } else if (collect_young(cause, needed > 0)) {
        start_cycle_if_needed();
    } else {
        collect_all("Promotion Failure", EXTENT_WHOLE);
    }
    safepoint_end();
}

/* For the verifier */

static bool remembers(HeapSlot *cell)
{
    return generations_remember(cell) && (in_program_heap(cell) || mod_union_has(cell));
}

static bool marking_will_find(HeapSlot *cell, Object *holder)
{
    bool is_referent = object_class(holder)->reference_kind && cell == referent_cell(holder);
    return !marking_covers(holder) || !is_scanned(holder) || is_referent || *card_of(cell) ||
           mod_union_has(cell);
}

static void init(HeapSizes sizes)
{
    static const CycleKind kind = {"cms-cycle", "Concurrent Mark-Sweep GC Thread", phases,
                                   G_N_ELEMENTS(phases)};
    policy.initiating_percent = flag_number(FLAG_CMSInitiatingOccupancyFraction);
    policy.is_by_occupancy_only = flag_is_on(FLAG_UseCMSInitiatingOccupancyOnly);
    policy.may_compact = flag_is_on(FLAG_UseCMSCompactAtFullCollection);
    policy.sweeps_before_compaction = flag_number(FLAG_CMSFullGCsBeforeCompaction);
    gc_workers_init();
    generations_init(sizes);
    generations.take_old = take_old;
    old = generations.old;
    cms_space_init(old);
    mod_union_init();
    cycle_init(&kind);
}

const Collector cms_collector = {
    .name = "cms",
    .log_name = "Concurrent Mark Sweep",
    .usual = &young_copying,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
    .pace = cycle_pace,
    .remembers = remembers,
    .marking_will_find = marking_will_find,
    .is_dangling = cms_space_is_dangling,
    .to_space = generations_to_space,
};
