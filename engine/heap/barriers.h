/* Write barriers: what storing a reference tells the collector. Every store marks its card, because
 * the system space's cards give any collector its statics. A collector names the other barriers
 * that it needs in its Collector. jit/x86/references.c emits the same steps. */
#pragma once

#include "engine/model/fields.h"

#include <glib.h>

enum {
    CARD_SHIFT = 9
};

typedef enum {
    /* Snapshot at the beginning: while marking runs, it hears of each overwritten reference. */
    BARRIER_SNAPSHOT = 1 << 0,
    /* References are coloured, and reading one may heal it: see load_barrier.h. */
    BARRIER_LOAD = 1 << 1,
} BarrierKind;

typedef struct {
    unsigned kinds;      /* each BarrierKind that the collector needs */
    uintptr_t cards;     /* the card of an address is the byte at cards + (address >> CARD_SHIFT) */
    bool keeps_snapshot; /* BARRIER_SNAPSHOT is active: marking is under way */
} Barriers;

extern Barriers barriers;

/* The slow path of BARRIER_SNAPSHOT. `object` may be NULL. Raises no event, and never collects. */
void heap_snapshot_keep(Object *object);

/* The fields of an object that is off the heap are roots, which the snapshot has already. */
static inline void heap_snapshot_overwrite(const HeapSlot *cell)
{
    if (!object_is_local(cell))
        heap_snapshot_keep(heap_slot_get(cell));
}

static inline void heap_dirty_card(const void *cell)
{
    *(uint8_t *)(barriers.cards + ((uintptr_t)cell >> CARD_SHIFT)) = 1;
}

/* Whether heap_store() will call a function, for callers that keep that case out of line. */
static inline bool heap_store_is_slow(void)
{
    return G_UNLIKELY(barriers.keeps_snapshot);
}

/* Every reference that the program writes into the heap passes here. Statics are in the heap too.
 */
static inline void heap_store(HeapSlot *cell, Object *value)
{
    if (heap_store_is_slow())
        heap_snapshot_overwrite(cell);
    heap_slot_set(cell, value);
    heap_dirty_card(cell);
}

/* The same for consecutive slots, which may overlap their source. */
void heap_copy_references(HeapSlot *to, const HeapSlot *from, size_t count);

/* `value` is evaluated first, so it may allocate if `object` is marked with KEEP (roots.h). */
#define SET_REF(object, name, value)                \
    do {                                            \
        Object *value_ = (value);                   \
        heap_store(REF_SLOT(object, name), value_); \
    } while (0)

/* What the program reads from a weak place passes here, since it gains a strong reference. */
static inline Object *heap_keep_alive(Object *object)
{
    if (G_UNLIKELY(barriers.keeps_snapshot))
        heap_snapshot_keep(object);
    return object;
}

/* Clearing a weak place must not keep its object alive, as heap_store() would. */
static inline void heap_clear_weak(HeapSlot *cell)
{
    heap_slot_set(cell, NULL);
}
