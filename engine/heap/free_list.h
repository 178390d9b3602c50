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
} FreeList;

Block free_list_take(FreeList *list, size_t size, size_t preferred_size);
void free_list_give_back(FreeList *list, Block rest);
/* Frees what marking did not reach, and lists the holes afresh. */
void free_list_sweep(FreeList *list);
