/* The heap that the generational, parallel and cms collectors share.
 *
 *     | eden                | s0 | s1 | old                                |
 *
 * Objects are born in Eden. A young collection copies the few that live, from Eden and one survivor
 * space to the other, and promotes to the old space those that are old enough or do not fit. When
 * the old space fills, a full collection compacts everything into it.
 *
 * Invariant: each reference to a young object from the old or the system space is on a dirty card.
 */
#pragma once

#include "engine/heap/collector.h"
#include "engine/heap/evacuation.h"

typedef struct {
    Space *eden, *from, *to, *old;
    size_t young_size, max_young_size;
    size_t least_young_size; /* as an option gives it, or 0 */
    size_t new_ratio;
    size_t usual_promotion; /* a running average, in bytes */
    /* Where an object goes that is not born in Eden. It starts as the top of the old space. */
    Block (*take_old)(size_t size, bool may_grow);
} Generations;

extern Generations generations;

/* These fit the members of a Collector. */
void generations_init(HeapSizes sizes);
Block generations_take(size_t size, size_t preferred_size, bool may_grow);
void generations_collect_all(const char *cause, Extent extent);
bool generations_remember(HeapSlot *cell);
const Space *generations_to_space(void);

/* A young collection if that looks safe, and a full one if not, or if it fails or has had to
 * enlarge the old space. `collect_young` returns whether all found room. */
void generations_collect(const char *cause, size_t needed,
                         bool (*collect_young)(const char *cause, bool may_resize));

/* generations_init(), for a collector that knows no PretenureSizeThreshold. */
void generations_divide(HeapSizes sizes);

extern const CollectionKind young_copying;

/* The work of a young and of a full collection, between collection_begin() and collection_end().
 * `plan` need only say where promoted objects go. */
bool generations_evacuate(EvacuationPlan plan);
void generations_compact(Extent extent);
/* A plan's `more_room` for an old space that is filled from the top. */
Space *generations_enlarge_old(bool tenured, size_t size);

bool generations_belongs_in_old(size_t size);
/* As near as its limits and contents allow. Eden and the survivor spaces keep their ratio, and the
 * old space grows in step. */
void generations_set_young_size(size_t size);
/* Each checkpoint holds a copy of Eden, so its size is limited in proportion to the live data. */
size_t generations_affordable_young_size(void);
/* For a collector without goals: call after a young collection that has succeeded. */
void generations_grow_young_if_costly(void);
