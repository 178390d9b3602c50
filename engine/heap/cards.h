/* The card table has a byte for each 512 bytes of memory, and storing a reference makes its card
 * dirty. A collection of part of the heap then finds the references into that part by reading the
 * dirty cards of the rest. To find the objects on a card, its entry in the crossing map says how
 * far back a block starts from which one can walk to it. */
#pragma once

#include "engine/heap/cells.h"
#include "engine/heap/space.h"

static inline uint8_t *card_of(const void *address)
{
    return (uint8_t *)(barriers.cards + ((uintptr_t)address >> CARD_SHIFT));
}

/* Call for each block that is placed in a space whose cards are read. */
static inline void cards_note_block(const void *block, size_t size)
{
    size_t start = (const uint8_t *)block - memory.base;
    for (size_t at = align_up(start, CARD_SIZE); at < start + size; at += CARD_SIZE)
        memory.crossings[at / CARD_SIZE] = (at - start) / 8;
}

static inline size_t cards_in_use(const Space *space)
{
    return align_up(space->top - space->start, CARD_SIZE) / CARD_SIZE;
}

/* What the crossing map says for the card of this address. */
uint8_t *cards_walk_start(const void *address);
/* The block that an address below its space's top lies in; or the next, if that is in a window. */
Object *cards_find_block(const void *address);

/* Cleans each dirty card below `top` and visits its cells that refer into `targets`. The visitor
 * dirties a card again if it still matters. Returns how many were dirty. */
size_t cards_scan(const Space *space, const uint8_t *top, Block targets, CellVisitor visit);

void cards_fill(const void *start, const void *end, bool dirty);
