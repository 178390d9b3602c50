/* ZGC, as it was before it had generations. The heap is made of pages, and a cycle marks and then
 * compacts them while the program runs. Its three pauses deal only with the roots:
 *
 *     Mark Start       a marked colour becomes good, and the roots' objects are marked
 *       marking        follows each reference, and heals it; that also remaps the last cycle's
 *     Mark End         judges the soft, weak, final and phantom references
 *       selection      frees the pages where nothing lives, and chooses the emptiest of the rest
 *     Relocate Start   Remapped becomes good, and the roots' objects are moved
 *       relocation     empties the chosen pages
 *
 * What is allocated during a cycle counts as live. If memory runs out meanwhile, the thread that
 * wants it stalls. See load_barrier.h and relocation.h for how the program takes part.
 *
 * Invariant: a root, or a reference with the good colour, leads to the present copy of an object,
 * which is marked if marking is under way. Black objects then hold only good references. */
#include "engine/heap/cells.h"
#include "engine/heap/collectors/load_barrier.h"
#include "engine/heap/collectors/region_table.h"
#include "engine/heap/collectors/relocation.h"
#include "engine/heap/cycle.h"
#include "engine/heap/gc_log.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/marking.h"
#include "engine/model/flags.h"
#include "engine/model/text.h"

enum {
    /* Each cycle traces all that lives, so it waits until GROWTH times as much is in use; or
     * SMALL_GROWTH times, up to SMALL_HEAP. */
    GROWTH = 4,
    SMALL_GROWTH = 24,
    SMALL_HEAP = 64 << 20,
    LONGEST_NAME = 200, /* of a thread, in the log */
    STALL_NANOS = 1000, /* how long a stalled thread waits before it looks for room again */
};

static const CollectionKind mark_start = {"mark-start", "Pause Mark Start", {"stop", "roots"}};
static const CollectionKind mark_end = {
    "mark-end", "Pause Mark End", {"stop", "remark", "references"}};
static const CollectionKind relocate_start = {
    "relocate-start", "Pause Relocate Start", {"stop", "roots"}};

typedef struct {
    Space *page;
    size_t live_objects;
} Candidate;

/* The cycle under way, or the last. */
static struct {
    const char *cause;
    Extent extent;
    bool takes_all; /* every small page is relocated, however full */
    bool compacts;  /* and in the pause: the last hope of room for a large object */
    size_t allocated, live;
    size_t next_page; /* for selection to look at */
} current;

static GArray *candidates;

static Space *allocating; /* the small page that is being filled, or NULL */
static size_t trigger;    /* the use at which the next cycle starts */
static uintptr_t marked_colour = COLOUR_MARKED1;
static double spike_tolerance, fragmentation_limit;

static size_t bytes_in_pages(void)
{
    return (memory.space_count - regions_with_role(REGION_FREE)) * region_size();
}

/* Marking */

static void pause_mark_start(void)
{
    collection_begin(&mark_start, current.cause);
    allocating = NULL;
    FOR_EACH_SPACE(page)
        page->snapshot_top = page->top;
    marked_colour ^= COLOUR_MARKED0 | COLOUR_MARKED1;
    load_barrier_set_good(marked_colour);
    healings = (Healings){0};
    marking_begin_coloured(current.extent);
    collection_end();
}

static void pause_mark_end(void)
{
    collection_begin(&mark_end, current.cause);
    marking_complete();
    collection_end();
}

/* Selection */

static void plug(Space *page, uint8_t *start, const uint8_t *end)
{
    if (start < end) {
        make_hole(start, end - start);
        page->holes += end - start;
    }
}

/* Goes by the mark bits, and so never touches a dead object. A hole covers each run of those, whose
 * references will lead nowhere. Returns how many objects are marked. */
static size_t measure(Space *page)
{
    uint8_t *end = page->snapshot_top, *at = page->start;
    if (marks_next(at, end) == end)
        return 0;
    size_t count = 0;
    page->holes = 0;
    for (uint8_t *live; (live = marks_next(at, end)) < end; count++) {
        __builtin_prefetch(live + 512);
        plug(page, at, live);
        at = live + object_size((Object *)live);
    }
    plug(page, at, end);
    return count;
}

static uint64_t consider(Space *page)
{
    size_t count = measure(page);
    if (count == 0) {
        page->is_condemned = true;
        return COST_FREE;
    }
    current.live += space_used(page);
    bool is_sparse = (double)space_used(page) <= (double)region_size() * (1 - fragmentation_limit);
    if (region_role(page) == REGION_SMALL && (is_sparse || current.takes_all))
        g_array_append_vals(candidates, &(Candidate){page, count}, 1);
    return COST_FREE * count;
}

/* All in one go, since their dead objects may refer to each other. */
static void free_empty_pages(void)
{
    FOR_EACH_SPACE(page) {
        if (!page->is_condemned)
            continue;
        size_t size = align_up(page->top - page->start, region_size());
        page->is_condemned = false;
        region_release(page);
        RAISE(EVENT_GC_FREE, .cause = "empty page",
              .facts = {{FACT(address), .number = page->start - memory.program},
                        {FACT(size), .number = size}});
    }
}

static int emptiest_first(const void *a, const void *b)
{
    size_t first = space_used(((const Candidate *)a)->page);
    size_t second = space_used(((const Candidate *)b)->page);
    return (first > second) - (first < second);
}

/* Relocation is worth its while only if the objects fit in fewer pages than they leave. */
static void choose_relocation_set(void)
{
    size_t bytes = 0;
    for (guint i = 0; i < candidates->len; i++)
        bytes += space_used(g_array_index(candidates, Candidate, i).page);
    bool gains = align_up(bytes, region_size()) < candidates->len * region_size();
    if (!current.compacts)
        g_array_sort(candidates, emptiest_first);
    relocation_reset();
    for (guint i = 0; i < candidates->len && (gains || current.takes_all); i++) {
        Candidate candidate = g_array_index(candidates, Candidate, i);
        relocation_add(candidate.page, candidate.live_objects);
    }
    g_array_set_size(candidates, 0);
}

static uint64_t select_pages(void)
{
    while (current.next_page < memory.space_count) {
        Space *page = &memory.spaces[current.next_page++];
        if (page->snapshot_top > page->start)
            return consider(page);
    }
    free_empty_pages();
    marking_end();
    choose_relocation_set();
    return 0;
}

/* Relocation */

static void pause_relocate_start(void)
{
    collection_begin(&relocate_start, current.cause);
    relocation_start(current.compacts);
    collection_end();
}

/* The next cycle must start while there is still room for what is allocated during it. */
static void set_trigger(void)
{
    size_t maximum = program_heap().size, capacity = heap_capacity();
    size_t expected = (size_t)((double)current.allocated * spike_tolerance) + region_size();
    size_t latest = maximum - MIN(MAX(expected, maximum / 4), maximum);
    size_t worthwhile = MAX(GROWTH * current.live, MIN(SMALL_GROWTH * current.live, SMALL_HEAP));
    trigger = MIN(MAX(worthwhile, capacity / 2), latest);
}

static uint64_t relocate_pages(void)
{
    uint64_t work = relocation_advance(cycle.step_size);
    if (!work)
        set_trigger();
    return work;
}

static const CyclePhase phases[] = {
    {"mark-start", .pause = pause_mark_start},
    {"concurrent-mark", "Concurrent Mark", cycle_mark, NULL},
    {"mark-end", .pause = pause_mark_end},
    {"select", "Concurrent Select Relocation Set", select_pages, NULL},
    {"relocate-start", .pause = pause_relocate_start},
    {"relocate", "Concurrent Relocate", relocate_pages, NULL},
};

static const CycleKind cycle_kind = {"zgc", "ZDriver", phases, G_N_ELEMENTS(phases)};

static void start_cycle(const char *cause, Extent extent)
{
    bool compacts = extent != EXTENT_PROGRAM && g_str_equal(cause, "Allocation Failure");
    current = (typeof(current)){.cause = compacts ? "Allocation Stall" : cause,
                                .extent = extent,
                                .takes_all = compacts || g_str_equal(cause, "Stress"),
                                .compacts = compacts};
    cycle_begin(0, current.cause);
}

/* Allocation */

static bool is_large(size_t size)
{
    return size >= region_size() / 2;
}

static size_t pages_for(size_t size)
{
    return align_up(size, region_size()) / region_size();
}

static Space *claim(RegionRole role, size_t size)
{
    Space *page = regions_claim(role, pages_for(size), true);
    if (!page)
        return NULL;
    current.allocated += pages_for(size) * region_size();
    if (!cycle.phase && bytes_in_pages() > trigger)
        start_cycle(cycle.finished ? "Allocation Rate" : "Warmup", EXTENT_PROGRAM);
    return page;
}

/* For when none is free. A page is either wholly covered by marking or not at all. */
static Space *page_with_room(size_t size)
{
    FOR_EACH_SPACE(page)
        if (region_role(page) == REGION_SMALL && size <= space_room(page) && !page->is_condemned &&
            page != relocation_target() && !(marking.is_active && page->snapshot_top > page->start))
            return page;
    return NULL;
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    if (is_large(size)) {
        Space *first = claim(REGION_LARGE, size);
        if (!first)
            return (Block){0};
        first->top += size;
        collection.placement = "large";
        return (Block){first->start, size};
    }
    if (!allocating || size > space_room(allocating))
        allocating = claim(REGION_SMALL, size) ?: page_with_room(size);
    preferred_size = cycle_window_size(size, MIN(preferred_size, region_size() / 4));
    return allocating ? space_take(allocating, size, preferred_size) : (Block){0};
}

static bool has_room(size_t size)
{
    return regions_have_row(pages_for(size)) || (!is_large(size) && page_with_room(size));
}

static void stall(size_t needed)
{
    while (cycle.phase && !has_room(needed))
        cycle_advance(STALL_NANOS);
}

static void log_stall(int64_t start)
{
    const Object *thread = machine.thread->object, *name = thread ? PEEK_REF(thread, "name") : NULL;
    g_autofree char *text = name ? string_to_utf8(name, LONGEST_NAME) : NULL;
    gc_log_stall(text ?: "", machine_time() - start);
}

/* Under stress, the program gets to run in every phase. */
static void enter_next_phase(const char *cause)
{
    if (!cycle.phase)
        start_cycle(cause, EXTENT_PROGRAM);
    for (const CyclePhase *phase = cycle.phase; cycle.phase == phase;)
        cycle_advance(1);
}

static void collect(const char *cause, size_t needed)
{
    if (!needed) {
        enter_next_phase(cause);
        return;
    }
    int64_t start = machine_time();
    /* The cycle under way keeps what has died since it began, so it may take another. */
    stall(needed);
    if (!has_room(needed)) {
        start_cycle("Allocation Stall", EXTENT_PROGRAM);
        stall(needed);
    }
    log_stall(start);
}

static void await_cycle(void)
{
    while (cycle.phase)
        cycle_advance(UINT64_MAX);
}

/* References into the system space have no colour, so no barrier guards them. To trace that too,
 * the whole program waits for the cycle. */
static void collect_all(const char *cause, Extent extent)
{
    int64_t start = machine_time();
    await_cycle();
    start_cycle(cause, extent);
    await_cycle();
    if (current.compacts)
        log_stall(start);
    collection.was_whole = extent != EXTENT_PROGRAM;
}

static const char *check(HeapSlot *cell, const Object *holder)
{
    uintptr_t bits = heap_slot_bits(cell);
    Object *object = uncoloured(bits);
    uintptr_t colour = bits & ALL_COLOURS;
    if ((colour & (colour - 1)) || !colour == in_program_heap(object))
        return "a reference has the wrong number of colours";
    if (!in_program_heap(object))
        return NULL;
    if (bits & colours.good) {
        if (colours.good == COLOUR_REMAPPED && space_of(object)->is_condemned)
            return "a good reference leads into the relocation set";
        return marking.is_active && !marking_is_live(object)
                   ? "a good reference leads to a white object"
                   : NULL;
    }
    bool is_black = marking.is_active && in_program_heap(holder) &&
                    (!marking_covers(holder) || is_scanned(holder));
    bool is_referent = object_class(holder)->reference_kind && cell == referent_cell(holder);
    return is_black && (!is_referent || marking.is_complete)
               ? "a black object holds a bad reference"
               : NULL;
}

static void init(HeapSizes sizes)
{
    spike_tolerance = flag_real(FLAG_ZAllocationSpikeTolerance);
    fragmentation_limit = flag_real(FLAG_ZFragmentationLimit) / 100;
    candidates = g_array_new(false, false, sizeof(Candidate));
    regions_init_pages(sizes);
    colours.first_coloured = (uintptr_t)memory.program;
    load_barrier_set_good(COLOUR_REMAPPED);
    relocation_reset();
    set_trigger();
    cycle_init(&cycle_kind);
}

const Collector zgc_collector = {
    .name = "zgc",
    .log_name = "The Z Garbage Collector",
    .barriers = BARRIER_LOAD,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
    .pace = cycle_pace,
    .summarize = regions_summarize,
    .check = check,
};
