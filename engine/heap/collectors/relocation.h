/* Relocation moves the live objects out of some pages, the *relocation set*, while the program
 * runs. It rewrites no reference. Each of those pages has a *forwarding table* outside the heap,
 * from an object's old address to its new one, and the load barrier looks there. So a page is free
 * as soon as its objects have left; only its table stays, until the next marking has visited, and
 * so remapped, every live reference.
 *
 * Whoever needs an object first moves it: the collector's thread, or the program in its barrier.
 * When there is no free page to copy into, the page is compacted in place and takes the next
 * copies.
 */
#pragma once

#include "engine/heap/space.h"

/* Both are offsets: in the old page, and in the heap. All zero is an unused entry. */
typedef struct {
    uint64_t is_used : 1, from : 26, to : 37; /* in words of 8 bytes */
} ForwardingEntry;

typedef struct {
    Space *page;
    size_t live_bytes, live_objects, moved_objects;
    bool is_in_place, is_freed;
    size_t capacity;           /* a power of two */
    ForwardingEntry entries[]; /* a hash table with open addressing */
} ForwardingTable;

/* Forgets the last cycle's tables. No live reference may need them any more. */
void relocation_reset(void);
/* Adds a page to the set. Each of its blocks must be a live object or a hole. */
void relocation_add(Space *page, size_t live_objects);
/* Of ForwardingTable, in the order in which the collector takes them. */
const GPtrArray *relocation_set(void);

/* In the pause: makes Remapped the good colour, and moves the objects that the roots refer to.
 * `compacts` moves all the others too, each to the lowest place that has room. */
void relocation_start(bool compacts);
/* Moves about this many bytes, or frees a page. Returns the nanoseconds that it took: 0 at the end.
 */
uint64_t relocation_advance(size_t budget);
/* The page that receives copies, or NULL. */
const Space *relocation_target(void);

/* These take the address that a reference had when it was marked. */
/* Whether the object has yet to be moved. */
bool relocation_awaits(const Object *object);
/* Moves it if so, and returns where it lies. Raises no event. */
Object *relocate(Object *object);
