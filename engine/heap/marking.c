#include "engine/heap/marking.h"

#include "engine/heap/cards.h"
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

INLINE void mark_cell(HeapSlot *cell, Object *holder)
{
    reach(heap_slot_get(cell), holder);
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

bool marking_advance(size_t budget)
{
    shade_reported();
    for (size_t done = 0; done < budget && grey.length;) {
        Object *object = stack_pop(&grey);
        scan(object);
        done += object_size(object);
    }
    return grey.length > 0;
}

static void reach_root(AnySlot cell)
{
    reach(any_slot_get(cell), NULL);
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

static void begin(Marking kind, bool clears_soft)
{
    marking = kind;
    references_begin(&discovery, clears_soft);
    collection_phase("roots");
    collection_gather_roots(marking.covers_system);
    if (uses_workers)
        work_queues_share_tasks(&grey, reach_next_root);
    while (reach_next_root())
        continue;
    if (!marking.covers_system)
        collection.stats.cards +=
            cards_scan(&memory.system, memory.system.top, program_heap(), trace_system_cell);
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
}

void marking_run(Extent extent)
{
    begin((Marking){.is_active = true, .covers_system = extent != EXTENT_PROGRAM},
          extent == EXTENT_LAST_DITCH);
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

/* Reading a weak handle passes no barrier, so for incremental marking it is a root. */
static Object *keep_weak_root(Object *object, void *data)
{
    if (!marking_is_live(object))
        shade(object);
    return object;
}

void marking_take_snapshot(void)
{
    begin((Marking){.is_active = true, .is_incremental = true}, false);
    roots_sweep_weak(keep_weak_root, NULL, false);
    FOR_EACH_SPACE(space) {
        if (space->snapshot_top != space->start)
            continue;
        FOR_EACH_OBJECT(object, space)
            visit_cells(object, trace);
    }
    g_assert(barriers.kinds & BARRIER_SNAPSHOT);
    barriers.keeps_snapshot = true;
}

void heap_snapshot_keep(Object *object)
{
    if (barriers.keeps_snapshot && object && !marking_is_live(object) &&
        (!reported.length || reported.items[reported.length - 1] != object)) {
        /* Marking advances only when the program allocates, which it may never do, so the list must
         * not grow for ever. */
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

void marking_complete_snapshot(void)
{
    barriers.keeps_snapshot = false;
    finish("remark");
}

void marking_abandon_snapshot(void)
{
    barriers.keeps_snapshot = false;
    stack_clear(&grey);
    stack_clear(&reported);
    marking_end();
}
