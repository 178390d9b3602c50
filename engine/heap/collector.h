/* What a collector supplies. It divides the program heap into spaces, hands out memory, and decides
 * what to collect; the tracing itself is shared (marking.h, evacuation.h, compaction.h). Nothing
 * that it decides may depend on the time, on an address, or on who is watching. */
#pragma once

#include "engine/heap/collection.h"

typedef struct {
    size_t initial, maximum; /* -Xms and -Xmx */
} HeapSizes;

typedef struct {
    const char *name;
    const char *log_name;        /* follows "Using", and picks the words of the log */
    const CollectionKind *usual; /* NULL if it only has concurrent cycles */
    unsigned barriers;           /* each BarrierKind that it needs, beside card marking */
    void (*init)(HeapSizes sizes);

    /* At least `size` bytes for one object, and up to `preferred_size` for those that follow; or an
     * empty block. It never collects. `may_grow` is set after a collection: it may then enlarge the
     * heap, and use any space. */
    Block (*take)(size_t size, size_t preferred_size, bool may_grow);
    void (*give_back)(Block rest);

    /* The usual collection, because `needed` bytes could not be had. */
    void (*collect)(const char *cause, size_t needed);
    void (*collect_all)(const char *cause, Extent extent);

    /* The rest may be NULL. This does a share of incremental marking, before `size` bytes are
     * taken. */
    void (*pace)(size_t size);
    /* Sums up the spaces, where there are too many to list. */
    int (*summarize)(SpaceUsage spaces[MAX_SPACES]);
    /* Whether a collection of part of the heap would find this reference between two objects. */
    bool (*remembers)(HeapSlot *cell);
    /* The same for concurrent marking, and a reference to an object that is still white. */
    bool (*marking_will_find)(HeapSlot *cell, Object *holder);
    /* Any other fault in a reference that its invariant rules out, or NULL. */
    const char *(*check)(HeapSlot *cell, const Object *holder);
    /* Whether the cell is a dead object's, and what it referred to has made way for a new object.
     */
    bool (*is_dangling)(const HeapSlot *cell);
    /* The space that is kept empty to receive copies, and so counts towards no capacity. */
    const Space *(*to_space)(void);
} Collector;

extern const Collector *collector;

/* Grows a heap of one space until `needed` more bytes would leave it half empty. Each collection
 * has a fixed cost too, so a small one that fills also grows a little. */
void collector_make_room(Space *space, size_t needed);
