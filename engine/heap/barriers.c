#include "engine/heap/barriers.h"

#include "engine/heap/cards.h"

#include <string.h>

Barriers barriers;

void heap_copy_references(HeapSlot *to, const HeapSlot *from, size_t count)
{
    if (heap_store_is_slow())
        for (size_t i = 0; i < count; i++)
            heap_snapshot_keep(heap_slot_get(&to[i]));
    memmove(to, from, count * sizeof *to);
    cards_fill(to, to + count, true);
}
