/* The mark word, which is the first word of every object. Only this header knows its bits.
 *
 *     | serial: 36 | own array: 1 | monitor: 20 | age: 4 | tag: 3 |
 *
 * The serial number counts allocations, in the program heap and the system space apart, and stays
 * when the object moves. The tag is the collector's, and is zero in every object that the program
 * sees. Two tags give the rest of the word another meaning: a forwarding address, or a hole's size.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t bits;
} MarkWord;

enum {
    MARK_FORWARDED = 1,
    MARK_HOLE = 2,
    MARK_UNSCANNED = 4, /* a grey copy: its references have yet to be followed */
    MARK_TAG_MASK = 7,
    MARK_AGE_SHIFT = 3,
    MARK_MONITOR_SHIFT = 7,
    MARK_SERIAL_SHIFT = 28,
};

enum {
    MAX_AGE = 0xf,
    MAX_MONITOR_INDEX = 0xfffff,
    MARK_OWN_ARRAY = 1 << 27,
    MARK_SERIAL_STEP = 1 << MARK_SERIAL_SHIFT, /* from one new object's word to the next one's */
};

static inline MarkWord mark_of_new_object(uint64_t serial)
{
    return (MarkWord){serial << MARK_SERIAL_SHIFT};
}

static inline MarkWord mark_of_next_object(MarkWord mark)
{
    return (MarkWord){mark.bits + MARK_SERIAL_STEP};
}

static inline uint64_t mark_serial(MarkWord mark)
{
    return mark.bits >> MARK_SERIAL_SHIFT;
}

/* How many collections the object has survived. */
static inline unsigned mark_age(MarkWord mark)
{
    return mark.bits >> MARK_AGE_SHIFT & MAX_AGE;
}

/* Its age must be below MAX_AGE. */
static inline MarkWord mark_aged(MarkWord mark)
{
    return (MarkWord){mark.bits + (1 << MARK_AGE_SHIFT)};
}

/* The index of the object's monitor; 0 if it has none. */
static inline uint32_t mark_monitor(MarkWord mark)
{
    return mark.bits >> MARK_MONITOR_SHIFT & MAX_MONITOR_INDEX;
}

static inline MarkWord mark_with_monitor(MarkWord mark, uint32_t index)
{
    return (MarkWord){(mark.bits & ~((uint64_t)MAX_MONITOR_INDEX << MARK_MONITOR_SHIFT)) |
                      (uint64_t)index << MARK_MONITOR_SHIFT};
}

/* Whether the program's own code made this array. Nothing else tells its byte[] from a string's. */
static inline bool mark_is_own_array(MarkWord mark)
{
    return mark.bits & MARK_OWN_ARRAY;
}

static inline MarkWord mark_with_own_array(MarkWord mark, bool is_own)
{
    return (MarkWord){mark.bits | (is_own ? MARK_OWN_ARRAY : 0)};
}

/* The collector's tags */

static inline bool mark_is_tagged(MarkWord mark)
{
    return mark.bits & MARK_TAG_MASK;
}

static inline bool mark_is_unscanned(MarkWord mark)
{
    return mark.bits & MARK_UNSCANNED;
}

static inline MarkWord mark_unscanned(MarkWord mark)
{
    return (MarkWord){mark.bits | MARK_UNSCANNED};
}

static inline MarkWord mark_scanned(MarkWord mark)
{
    return (MarkWord){mark.bits & ~(uint64_t)MARK_UNSCANNED};
}

/* `destination` is a multiple of 8: an address, or whatever else tells the collector where. */
static inline MarkWord mark_forwarded_to(uintptr_t destination)
{
    return (MarkWord){destination | MARK_FORWARDED};
}

static inline bool mark_is_forwarded(MarkWord mark)
{
    return mark.bits & MARK_FORWARDED;
}

static inline uintptr_t mark_destination(MarkWord mark)
{
    return mark.bits & ~(uint64_t)MARK_TAG_MASK;
}

static inline MarkWord mark_of_hole(size_t size)
{
    return (MarkWord){size | MARK_HOLE};
}

static inline bool mark_is_hole(MarkWord mark)
{
    return mark.bits & MARK_HOLE;
}

static inline size_t mark_hole_size(MarkWord mark)
{
    return mark.bits & ~(uint64_t)MARK_TAG_MASK;
}
