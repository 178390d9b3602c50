#include "engine/heap/marking.h"

#include "engine/heap/cards.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/references.h"
#include "engine/heap/system_space.h"
#include "engine/heap/work_queues.h"

Marking marking;

static bool uses_workers;
static ObjectStack grey;
static ObjectStack reported; /* by the snapshot barrier */

static void shade(Object *object)
{
    set_reached(object);
    stack_push(&grey, object);
    collection.stats.marked += in_program_heap(object);
}

INLINE void reach(Object *object, Object *holder)
{
    if (!object || marking_is_live(object))
        return;
    shade(object);
    if (in_program_heap(object))
        RAISE(EVENT_GC_MARK, .object = object, .class = object_class(object),
              .facts = {{FACT(referrer), .number = collection_set_edge(holder, NULL)}});
}

/* Writing a coloured reference back heals it. */
INLINE void mark_cell(HeapSlot *cell, Object *holder)
{
    Object *object = heap_slot_get(cell);
    if (references_are_coloured())
        heap_slot_set(cell, object);
    reach(object, holder);
}

static void trace(HeapSlot *cell, Object *holder)
{
    mark_cell(cell, holder);
}

static void trace_system_cell(HeapSlot *cell, Object *holder)
{
    heap_dirty_card(cell);
    mark_cell(cell, holder);
}

static Object *survivor(Object *object, void *data)
{
    return marking_is_live(object) ? object : NULL;
}

static void drain(void)
{
    marking_advance(SIZE_MAX);
}

static Discovery discovery = {.survivor = survivor, .trace = trace, .drain = drain};

static void scan(Object *object)
{
    Class *class = object_class(object);
    size_t waiting = grey.length;
    __builtin_prefetch(object_at(object, 256));
    visit_strong_cells(object, class, mark_cell);
    stack_reverse_from(&grey, waiting);
    if (G_UNLIKELY(class->reference_kind))
        references_discover(&discovery, object);
    if (G_UNLIKELY(class->can_unload))
        reach(class->mirror, object);
    set_scanned(object);
    if (in_program_heap(object))
        RAISE(EVENT_GC_SCAN, .object = object, .class = class);
}

static void shade_reported(void)
{
    for (Object *object; (object = stack_pop(&reported));) {
        if (is_reached(object))
            continue;
        shade(object);
        RAISE(EVENT_GC_BARRIER, .object = object, .class = object_class(object));
    }
}

size_t marking_advance(size_t budget)
{
    shade_reported();
    size_t count = 0;
    for (size_t done = 0; done < budget && grey.length; count++) {
        Object *object = stack_pop(&grey);
        scan(object);
        done += object_size(object);
    }
    return count;
}

static void reach_root(AnySlot cell)
{
    if (cell.root)
        reach(*cell.root, NULL);
    else
        mark_cell(cell.heap, NULL);
}

static bool reach_next_root(void)
{
    return collection_trace_next_root(reach_root);
}

static void scan_grey(size_t most)
{
    for (Object *object; most-- && (object = stack_pop(&grey));)
        scan(object);
}

void marking_use_workers(void)
{
    uses_workers = true;
}

static void mark_from_roots(const char *phase)
{
    collection_phase(phase);
    collection_gather_roots(marking.covers_system);
    if (uses_workers)
        work_queues_share_tasks(&grey, reach_next_root);
    while (reach_next_root())
        continue;
    if (!marking.covers_system)
        collection.stats.cards +=
            cards_scan(&memory.system, memory.system.top, program_heap(), trace_system_cell);
}

static void begin(Marking kind, bool clears_soft, const char *phase)
{
    marking = kind;
    references_begin(&discovery, clears_soft);
    mark_from_roots(phase);
}

static void finish(const char *phase)
{
    collection_phase(phase);
    if (uses_workers)
        work_queues_drain(&grey, scan_grey);
    drain();
    collection_phase("references");
    references_process(&discovery);
    roots_sweep_weak(survivor, NULL, marking.covers_system);
    stack_clear(&grey);
    marking.is_complete = true;
}

void marking_run(Extent extent)
{
    begin((Marking){.is_active = true, .covers_system = extent != EXTENT_PROGRAM},
          extent == EXTENT_LAST_DITCH, "roots");
    finish("mark");
}

void marking_end(void)
{
    if (marking.covers_system)
        system_space_sweep();
    FOR_EACH_SPACE(space)
        marks_clear(space);
    marking = (Marking){0};
}

bool marking_keep(Object *object)
{
    if (marking_is_live(object))
        return false;
    shade(object);
    return true;
}

/* Reading a weak handle passes no barrier, so for incremental marking it is a root. */
static Object *keep_weak_root(Object *object, void *data)
{
    marking_keep(object);
    return object;
}

/* Nobody knows which young objects are alive, so all of them count as roots. */
static void mark_from_young(void)
{
    FOR_EACH_SPACE(space) {
        if (space->snapshot_top != space->start)
            continue;
        FOR_EACH_OBJECT(object, space) {
            visit_cells(object, trace);
            gc_work(COST_ROOT);
        }
    }
}

void marking_begin_concurrent(void)
{
    begin((Marking){.is_active = true, .is_incremental = true}, false, "roots");
    collection_phase("young");
    mark_from_young();
}

void marking_adopt(Object *object, bool may_refer)
{
    set_reached(object);
    if (may_refer && !marking.is_complete)
        stack_push(&grey, object);
    else
        set_scanned(object);
}

/* A holder that is not black has yet to be scanned, or is dead. */
static void rescan_cell(HeapSlot *cell, Object *holder)
{
    Object *object = heap_slot_get(cell);
    if (!marking_covers(object)) {
        heap_dirty_card(cell); /* the next young collection needs it */
    } else if (is_scanned(holder) && !is_reached(object)) {
        shade(object);
        RAISE(EVENT_GC_BARRIER, .object = object, .class = object_class(object), .cause = "card",
              .facts = {{FACT(referrer), .number = collection_set_edge(holder, NULL)}});
    }
}

void marking_rescan(void)
{
    mark_from_roots("roots");
    collection_phase("young");
    mark_from_young();
    collection_phase("cards");
    FOR_EACH_SPACE(space) {
        size_t cards =
            space->has_cards ? cards_scan(space, space->top, program_heap(), rescan_cell) : 0;
        collection.stats.cards += cards;
        gc_work(COST_CARD * cards);
    }
}

void marking_take_snapshot(void)
{
    begin((Marking){.is_active = true, .is_incremental = true}, false, "snapshot");
    mark_from_young();
    roots_sweep_weak(keep_weak_root, NULL, false);
    g_assert(barriers.kinds & BARRIER_SNAPSHOT);
    barriers.keeps_snapshot = true;
}

void marking_begin_coloured(Extent extent)
{
    begin((Marking){.is_active = true,
                    .is_incremental = true,
                    .covers_system = extent != EXTENT_PROGRAM},
          extent == EXTENT_LAST_DITCH, "roots");
    if (extent == EXTENT_PROGRAM)
        roots_sweep_weak(keep_weak_root, NULL, false);
}

void heap_snapshot_keep(Object *object)
{
    if (barriers.keeps_snapshot && object && !marking_is_live(object) &&
        (!reported.length || reported.items[reported.length - 1] != object)) {
        /* The same object may be reported again and again before the marking thread's turn. */
        if (reported.length < 4096)
            stack_push(&reported, object);
        else
            shade(object);
    }
}

size_t marking_reported(Object *const **objects)
{
    *objects = reported.items;
    return reported.length;
}

void marking_complete(void)
{
    barriers.keeps_snapshot = false;
    finish("remark");
}

void marking_abandon(void)
{
    barriers.keeps_snapshot = false;
    stack_clear(&grey);
    stack_clear(&reported);
    marking_end();
}
