#include "engine/heap/barriers.h"

#include "engine/heap/cards.h"

#include <string.h>

Barriers barriers;

void heap_copy_references(HeapSlot *to, const HeapSlot *from, size_t count)
{
    if (heap_store_is_slow())
        for (size_t i = 0; i < count; i++)
            heap_snapshot_keep(heap_slot_get(heap_slot_after(to, i)));
    for (size_t i = 0; references_are_coloured() && i < count; i++)
        heap_load(heap_slot_after(from, i)); /* a bad reference must not get into a black array */
    memmove(to, from, count * heap_slot_size());
    cards_fill(to, heap_slot_after(to, count), true);
}
