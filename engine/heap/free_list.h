/* Allocation in a space whose objects never move. Its holes are listed by size, each list twice as
 * large as the one before. A request takes from the first list that can serve it, and only then
 * from the untouched top. */
#pragma once

#include "engine/heap/space.h"

enum {
    SIZE_CLASSES = 48
};

typedef struct {
    Space *space;
    GPtrArray *holes[SIZE_CLASSES];
    const void *forgotten_end; /* the holes below it are no longer this list's */
} FreeList;

Block free_list_take(FreeList *list, size_t size, size_t preferred_size);
/* The same, but never from the top. */
Block free_list_take_hole(FreeList *list, size_t size, size_t preferred_size);
void free_list_give_back(FreeList *list, Block rest);
/* Frees what marking did not reach, and lists the holes afresh. */
void free_list_sweep(FreeList *list);

/* For a collector that sweeps by itself. The first is a HoleVisitor, whose data is the list. */
void free_list_add(Block hole, void *data);
void free_list_clear(FreeList *list);
