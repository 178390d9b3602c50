#include "engine/heap/evacuation.h"

#include "engine/heap/cards.h"
#include "engine/heap/marking.h"
#include "engine/heap/references.h"
#include "engine/heap/system_space.h"
#include "engine/heap/work_queues.h"

enum {
    CARD_STRIPES = 128
};

static EvacuationPlan plan;
static Block spared; /* a part of the range that is known not to be condemned */
static ObjectStack grey;
static GHashTable *left; /* the objects that found no room, or NULL */

bool evacuation_failed_for(const Object *object)
{
    return left && g_hash_table_contains(left, object);
}

INLINE bool is_condemned(const Object *object)
{
    return block_holds(plan.range, object) && !block_holds(spared, object) &&
           (!memory.region_shift || space_of(object)->is_condemned);
}

INLINE Object *take_room(Space **space, size_t size)
{
    if (G_UNLIKELY(!*space || (*space)->top + size > (*space)->end)) {
        Space *more = plan.more_room ? plan.more_room(space == &plan.tenured, size) : NULL;
        if (!more)
            return NULL;
        *space = more;
    }
    Object *room = (Object *)(*space)->top;
    (*space)->top += size;
    return room;
}

/* Most objects are a few words long, and a call would cost more than copying them. */
INLINE void copy_words(Object *to, const Object *from, size_t size)
{
    if (size > 128) {
        memcpy(to, from, size);
        return;
    }
    for (size_t at = 0; at + 16 < size; at += 16)
        memcpy(object_at(to, at), object_at(from, at), 16);
    memcpy(object_at(to, size - 16), object_at(from, size - 16), 16);
}

static const char *reason_for_move(const Object *original, const Object *copy)
{
    if (!space_of(copy)->has_cards)
        return plan.threshold > MAX_AGE ? "copied" : "survived";
    if (space_of(original)->has_cards)
        return "evacuated";
    return object_age(copy) >= plan.threshold ? "tenured" : "overflowed";
}

static G_GNUC_NO_INLINE void announce_move(const Object *original, Object *holder)
{
    Object *copy = forwardee(original);
    event_deliver(
        &(Event){.kind = EVENT_GC_MOVE,
                 .object = copy,
                 .class = object_class(copy),
                 .cause = reason_for_move(original, copy),
                 .facts = {{FACT(from), .text = space_of(original)->name},
                           {FACT(to), .text = space_of(copy)->name},
                           {FACT(age), .number = object_age(copy)},
                           {FACT(referrer), .number = collection_set_edge(holder, original)}}});
}

static G_GNUC_NO_INLINE void leave_in_place(Object *object, Object *holder)
{
    if (!left)
        left = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_add(left, object))
        return;
    object->mark = mark_unscanned(object->mark);
    stack_push(&grey, object);
    RAISE(EVENT_GC_MARK, .object = object, .class = object_class(object), .cause = "no room",
          .facts = {{FACT(referrer), .number = collection_set_edge(holder, NULL)}});
}

static G_GNUC_NO_INLINE void spare_pinned(Object *object, Object *holder)
{
    space_of(object)->is_condemned = false;
    RAISE(EVENT_GC_MARK, .object = object, .class = object_class(object), .cause = "humongous",
          .facts = {{FACT(referrer), .number = collection_set_edge(holder, NULL)}});
}

INLINE void copy_object(AnySlot cell, Object *holder)
{
    Object *object = any_slot_get(cell), *copy = NULL;
    if (G_UNLIKELY(left) && evacuation_failed_for(object))
        return;
    const Class *class = object_class(object);
    size_t size = object_size(object);
    MarkWord mark = object->mark;
    unsigned age = object_age(object);
    bool is_old = memory.region_shift && space_of(object)->has_cards;
    if (G_UNLIKELY(is_old) && space_of(object)->is_pinned) {
        spare_pinned(object, holder);
        return;
    }
    if (age < plan.threshold && !is_old && (copy = take_room(&plan.survivors, size))) {
        if (plan.threshold <= MAX_AGE) {
            mark = mark_aged(mark);
            age++;
        }
        collection.stats.bytes_of_age[age] += size;
    } else if ((copy = plan.promote ? plan.promote(size) : take_room(&plan.tenured, size))) {
        cards_note_block(copy, size);
        collection.stats.promoted_bytes += is_old ? 0 : size;
    } else {
        leave_in_place(object, holder);
        return;
    }
    __builtin_prefetch(object_at(object, 256), 1);
    __builtin_prefetch(object_at(copy, 512), 1);
    copy_words(copy, object, size);
    if (class_has_cells(class) || class->can_unload) { /* otherwise it is black at once */
        mark = mark_unscanned(mark);
        stack_push(&grey, copy);
    }
    copy->mark = mark;
    object->mark = mark_forwarded_to((uintptr_t)copy);
    any_slot_set(cell, copy);
    collection.stats.moved++;
    collection.stats.moved_bytes += size;
    if (G_UNLIKELY(event_count(EVENT_GC_MOVE, 1)))
        announce_move(object, holder);
}

INLINE void follow(AnySlot cell, Object *holder)
{
    Object *object = any_slot_get(cell);
    if (is_condemned(object)) {
        if (is_forwarded(object))
            any_slot_set(cell, forwardee(object));
        else
            copy_object(cell, holder);
    } else if (G_UNLIKELY(plan.extent != EXTENT_PROGRAM) && object && !marking_is_live(object) &&
               !in_program_heap(object)) {
        set_reached(object);
        stack_push(&grey, object);
    }
}

INLINE void follow_cell(HeapSlot *cell, Object *holder)
{
    if (!heap_slot_get(cell))
        return;
    follow(any_heap_slot(cell), holder);
    if (!block_holds(plan.range, heap_slot_get(cell)))
        return;
    if (!block_holds(plan.range, cell))
        heap_dirty_card(cell);
    else if (G_UNLIKELY(plan.remember))
        plan.remember(cell);
}

static void trace(HeapSlot *cell, Object *holder)
{
    follow_cell(cell, holder);
}

/* A cell outside the heap has no card. */
static void trace_root(AnySlot cell)
{
    follow(cell, NULL);
}

static Object *survivor(Object *object, void *data)
{
    if (!in_program_heap(object))
        return plan.extent == EXTENT_PROGRAM || is_reached(object) ? object : NULL;
    if (!is_condemned(object) || evacuation_failed_for(object))
        return object;
    return is_forwarded(object) ? forwardee(object) : NULL;
}

static void drain(void);

static Discovery discovery = {.survivor = survivor, .trace = trace, .drain = drain};

static void scan_grey(size_t most)
{
    for (Object *object; most-- && (object = stack_pop(&grey));) {
        Class *class = object_class(object);
        size_t waiting = grey.length;
        visit_strong_cells(object, class, follow_cell);
        stack_reverse_from(&grey, waiting);
        if (G_UNLIKELY(class->reference_kind))
            references_discover(&discovery, object);
        if (G_UNLIKELY(plan.extent != EXTENT_PROGRAM && class->can_unload))
            trace_root(any_root_slot(&class->mirror));
        if (in_program_heap(object)) {
            object->mark = mark_scanned(object->mark);
            RAISE(EVENT_GC_SCAN, .object = object, .class = class);
        }
    }
}

static void drain(void)
{
    scan_grey(SIZE_MAX);
}

/* The roots and the cards are cut into tasks, so that workers can share them. */
static struct {
    bool system_cards;
    Space *space;
    size_t offset, stripe; /* of the cards in that space */
} tasks_left;

/* To the program a static field is a root, so the system space's cards count among the roots. */
static bool trace_next_root(void)
{
    if (collection_trace_next_root(trace_root))
        return true;
    if (!tasks_left.system_cards)
        return false;
    tasks_left.system_cards = false;
    collection.stats.cards += cards_scan(&memory.system, memory.system.top, plan.range, trace);
    return true;
}

static bool trace_next_cards(void)
{
    for (; tasks_left.space < memory.spaces + memory.space_count; tasks_left.space++) {
        const Space *space = tasks_left.space;
        uint8_t *start = space->start + tasks_left.offset;
        if (space->has_cards && !space->is_condemned && start < space->copies_start) {
            size_t size = MIN(tasks_left.stripe, (size_t)(space->copies_start - start));
            size_t dirty = cards_scan(&(Space){.start = start}, start + size, plan.range, trace);
            tasks_left.offset += size;
            collection.stats.cards += dirty;
            collection.stats.old_cards += dirty;
            return true;
        }
        tasks_left.offset = 0;
    }
    return false;
}

static void do_tasks(bool (*do_next)(void))
{
    if (plan.is_parallel)
        work_queues_share_tasks(&grey, do_next);
    else
        while (do_next())
            continue;
}

static void trace_roots(void)
{
    collection_gather_roots(plan.extent != EXTENT_PROGRAM);
    tasks_left.system_cards = plan.extent == EXTENT_PROGRAM;
    do_tasks(trace_next_root);
}

static void trace_cards(void)
{
    size_t stripe = align_up(collection.stats.before.used / CARD_STRIPES + 1, CARD_SIZE);
    tasks_left.space = memory.spaces;
    tasks_left.offset = 0;
    tasks_left.stripe = plan.is_parallel ? stripe : SIZE_MAX;
    do_tasks(trace_next_cards);
}

bool evacuate(const EvacuationPlan *given)
{
    plan = *given;
    collection.is_evacuating = true;
    spared = (Block){0};
    if (plan.survivors)
        spared = (Block){plan.survivors->start, space_capacity(plan.survivors)};
    if (plan.extent != EXTENT_PROGRAM)
        marking.covers_system = true;
    FOR_EACH_SPACE(space)
        space->copies_start = space->top;
    references_begin(&discovery, plan.extent == EXTENT_LAST_DITCH);

    collection_phase("roots");
    trace_roots();
    if (plan.threshold <= MAX_AGE) {
        collection_phase("cards");
        trace_cards();
    }
    collection_phase("copy");
    if (plan.is_parallel)
        work_queues_drain(&grey, scan_grey);
    else
        drain();
    collection_phase("references");
    references_process(&discovery);
    roots_sweep_weak(survivor, NULL, plan.extent != EXTENT_PROGRAM);
    return !left;
}

/* In a space that could not be emptied, forwarded and dead objects become holes. */
static void keep_only_unmoved(Space *space)
{
    FOR_EACH_BLOCK(block, space) {
        if (!is_hole(block) && !evacuation_failed_for(block)) {
            space->holes += object_size(block);
            make_hole(block, object_size(block));
        }
    }
}

void evacuation_end(void)
{
    FOR_EACH_SPACE(space) {
        if (space->is_condemned)
            keep_only_unmoved(space);
        space->is_condemned = false;
    }
    collection.is_evacuating = false;
    g_clear_pointer(&left, g_hash_table_unref);
    if (plan.extent != EXTENT_PROGRAM) {
        system_space_sweep();
        marking.covers_system = false;
    }
}
