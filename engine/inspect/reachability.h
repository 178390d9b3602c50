/* Finds what is alive, and why, without touching the heap: a breadth-first search from the
 * roots that remembers from where it came to each object. All that the program's own roots lead to
 * is searched first, so a path starts in the library only if it must. */
#pragma once

#include "engine/heap/space.h"
#include "engine/model/roots.h"
#include "engine/protocol/schema/heap.h"

typedef struct {
    Object *object;
    Root root;
    const Field *field; /* a static field, in place of `root` */
} ReachedRoot;

#define FROM_ROOT (UINT32_C(1) << 31)

typedef struct {
    uint64_t *bits; /* a liveness table */
    GArray *roots;  /* of ReachedRoot */

    /* In the order reached. A parent is an index among them, or FROM_ROOT plus a root's index. */
    Object **objects;
    uint32_t *parents;
    size_t count, capacity;
    size_t strong_count;

    /* Of the program heap, strongly reachable. */
    uint64_t live_bytes, live_objects;
} Reachability;

typedef enum {
    LIVENESS_GARBAGE,
    LIVENESS_STRONG,
    LIVENESS_SOFT,
    LIVENESS_WEAK, /* only through a weak, final or phantom reference */
} Liveness;

/* That of this moment. The first query that needs it makes it, and the others share it. */
const Reachability *reachability_now(void);
/* The same, or NULL if the heap is too large to trace and map while a step waits. */
const Reachability *reachability_if_quick(void);
/* Its roots alone, which are always quick to find. */
const GArray *reachability_roots(void);
/* Call when the machine moves on. */
void reachability_forget(void);

/* Two bits for each 16 bytes of memory, all LIVENESS_GARBAGE at first. */
uint64_t *liveness_table_new(void);
void liveness_table_free(uint64_t *table);

static inline Liveness liveness_at(const uint64_t *table, const Object *object)
{
    size_t index = ((const uint8_t *)object - memory.base) / 16;
    return table[index / 32] >> index % 32 * 2 & 3;
}

/* It can only rise. */
static inline void liveness_set(uint64_t *table, const Object *object, Liveness liveness)
{
    size_t index = ((const uint8_t *)object - memory.base) / 16;
    table[index / 32] |= (uint64_t)liveness << index % 32 * 2;
}

static inline Liveness reachability_liveness(const Reachability *reachability, const Object *object)
{
    return liveness_at(reachability->bits, object);
}

/* The place of an object in the order reached, or `count` if it is garbage. */
size_t reachability_index(const Reachability *reachability, const Object *object);

/* The root that holds the object at this index directly, or NULL. */
static inline const ReachedRoot *reachability_root(const Reachability *reachability, size_t index)
{
    uint32_t parent = reachability->parents[index];
    return parent >= FROM_ROOT
               ? &g_array_index(reachability->roots, ReachedRoot, parent - FROM_ROOT)
               : NULL;
}

/* Whether it is a static field or a frame of the program's own code. */
bool reachability_root_is_own(const ReachedRoot *root);

RootRecord reachability_root_record(const ReachedRoot *root);

/* ".next" or "[3]": where `holder` refers to `object`. NULL if it does not. Free the result. */
char *reachability_member(Object *holder, const Object *object);
