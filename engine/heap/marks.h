/* Mark bits lie beside the heap, one for each 8 bytes, so marking writes to no object and a
 * checkpoint goes on sharing their pages. An object is at least 16 bytes long, and so owns two
 * bits: the first says "reached" (grey) and the second "scanned" (black). */
#pragma once

#include "engine/heap/space.h"

#include <string.h>

static inline bool mark_bit(const void *address)
{
    size_t index = ((const uint8_t *)address - memory.base) / 8;
    return memory.marks[index / 64] >> index % 64 & 1;
}

static inline void mark_bit_set(const void *address)
{
    size_t index = ((const uint8_t *)address - memory.base) / 8;
    memory.marks[index / 64] |= UINT64_C(1) << index % 64;
}

static inline bool is_reached(const Object *object)
{
    return mark_bit(object);
}

static inline void set_reached(const Object *object)
{
    mark_bit_set(object);
}

static inline bool is_scanned(const Object *object)
{
    return mark_bit(object_at(object, 8));
}

static inline void set_scanned(const Object *object)
{
    mark_bit_set(object_at(object, 8));
}

/* The first reached object from `start` on, or `end`. `start` must not lie inside one. */
static inline uint8_t *marks_next(const uint8_t *start, uint8_t *end)
{
    size_t index = (start - memory.base) / 8, limit = (end - memory.base) / 8;
    while (index < limit) {
        uint64_t word = memory.marks[index / 64] >> index % 64;
        if (word)
            return MIN(memory.base + (index + __builtin_ctzll(word)) * 8, end);
        index = index / 64 * 64 + 64;
    }
    return end;
}

static inline void marks_clear(const Space *space)
{
    size_t word_count = align_up(space->top - space->start, CARD_SIZE) / CARD_SIZE;
    memset(memory.marks + (space->start - memory.base) / CARD_SIZE, 0, word_count * 8);
}
