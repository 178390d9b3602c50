/* The mark word, which is the first word of every object. Only this header knows its bits. They
 * are laid out as in HotSpot 17, and the last two say what the others mean:
 *
 *     | unused: 25 | hash: 31 | unused: 1 | age: 4 | biased: 1 | 01 |   unlocked
 *     | the address of a lock record in a frame                | 00 |   lightweight lock
 *     | the address of a monitor                               | 10 |   heavyweight lock
 *     | where the object has been moved to                     | 11 |   being moved
 *
 * A lock record or monitor starts with the word that its address has displaced, the *header*. The
 * functions below that read a hash, an age or a serial number look there when they have to.
 *
 * What HotSpot leaves unused is ours. The serial number counts allocations, in the program heap and
 * the system space apart. Of its 36 bits, the low 31 lie where the hash will go. The hash is a
 * reversible mix of just those bits, so it can take their place and nothing is lost:
 *
 *     | hashed | system | 0 | serial: 5 | serial or hash: 31 | own array | age: 4 | grey | 01 |
 *
 * There is no biased locking, so that bit is the collector's, and 0 whenever the program looks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t bits;
} MarkWord;

typedef enum {
    MARK_LIGHTWEIGHT = 0,
    MARK_UNLOCKED = 1,
    MARK_HEAVYWEIGHT = 2,
    MARK_FORWARDED = 3,
} LockBits;

enum {
    MARK_LOCK_MASK = 3,
    MARK_UNSCANNED = 4,             /* a grey copy: its references have yet to be followed */
    MARK_HOLE = MARK_FORWARDED | 4, /* no object: the rest of the word is a size */
    MARK_TAG_MASK = 7,
    MARK_AGE_SHIFT = 3,
    MARK_HASH_SHIFT = 8,
};

enum {
    MAX_AGE = 0xf,
    MAX_HASH = 0x7fffffff,
    MARK_OWN_ARRAY = 1 << 7,
    MARK_SERIAL_STEP = 1 << MARK_HASH_SHIFT, /* from one new object's word to the next one's */
};

#define MAX_SERIAL ((UINT64_C(1) << 36) - 1)
#define MARK_HASH_MASK ((uint64_t)MAX_HASH << MARK_HASH_SHIFT)
#define MARK_HASHED (UINT64_C(1) << 63)
#define MARK_SYSTEM_HASH (UINT64_C(1) << 62) /* made from the serial number's complement */

static inline MarkWord mark_of_new_object(uint64_t serial)
{
    return (MarkWord){serial << MARK_HASH_SHIFT | MARK_UNLOCKED};
}

static inline MarkWord mark_of_next_object(MarkWord mark)
{
    return (MarkWord){mark.bits + MARK_SERIAL_STEP};
}

/* Locks */

static inline LockBits mark_lock_bits(MarkWord mark)
{
    return mark.bits & MARK_LOCK_MASK;
}

/* `place` is a lock record or a monitor. */
static inline MarkWord mark_displaced_to(const void *place, LockBits lock)
{
    return (MarkWord){(uintptr_t)place | lock};
}

static inline bool mark_is_displaced(MarkWord mark)
{
    return __builtin_expect(!(mark.bits & MARK_UNLOCKED), 0);
}

static inline void *mark_address(MarkWord mark)
{
    return (void *)(mark.bits & ~(uint64_t)MARK_TAG_MASK);
}

/* The word that the object has when it is unlocked. */
static inline MarkWord mark_header(MarkWord mark)
{
    return mark_is_displaced(mark) ? *(const MarkWord *)mark_address(mark) : mark;
}

/* The hash and the serial number */

/* Multiplying by an odd number can be undone, and folding the high half in undoes itself. */
static inline uint32_t hash_of_serial(uint32_t bits)
{
    bits = bits * 0x1e3779b1 & MAX_HASH;
    bits = (bits ^ bits >> 16) * 0x56e8feb9 & MAX_HASH;
    return bits ^ bits >> 16;
}

static inline uint32_t serial_of_hash(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x2dcda789 & MAX_HASH;
    return (bits ^ bits >> 16) * 0x0e8b2f51 & MAX_HASH;
}

static inline bool mark_is_hashed(MarkWord mark)
{
    return mark_header(mark).bits & MARK_HASHED;
}

/* 0 until somebody has asked for it. */
static inline int32_t mark_hash(MarkWord mark)
{
    return mark_is_hashed(mark) ? (int32_t)(mark_header(mark).bits >> MARK_HASH_SHIFT & MAX_HASH)
                                : 0;
}

/* `header` is not displaced. The two heaps count alike, so their hashes are made to differ. */
static inline MarkWord mark_hashed(MarkWord header, bool is_system)
{
    if (mark_is_hashed(header))
        return header;
    uint64_t hash = hash_of_serial((header.bits >> MARK_HASH_SHIFT) ^ (is_system ? MAX_HASH : 0));
    return (MarkWord){(header.bits & ~MARK_HASH_MASK) | hash << MARK_HASH_SHIFT | MARK_HASHED |
                      (is_system ? MARK_SYSTEM_HASH : 0)};
}

static inline uint64_t mark_serial(MarkWord mark)
{
    uint64_t bits = mark_header(mark).bits, serial = bits >> MARK_HASH_SHIFT & MAX_SERIAL;
    if (__builtin_expect(!(bits & MARK_HASHED), 1))
        return serial;
    uint32_t low = serial_of_hash(serial & MAX_HASH) ^ (bits & MARK_SYSTEM_HASH ? MAX_HASH : 0);
    return (serial & ~(uint64_t)MAX_HASH) | low;
}

/* A header as HotSpot would have it, without what is ours. */
static inline uint64_t mark_without_spare_bits(MarkWord header)
{
    return header.bits & ((mark_is_hashed(header) ? MARK_HASH_MASK : 0) |
                          MAX_AGE << MARK_AGE_SHIFT | MARK_LOCK_MASK);
}

/* How many collections the object has survived. */
static inline unsigned mark_age(MarkWord mark)
{
    return mark_header(mark).bits >> MARK_AGE_SHIFT & MAX_AGE;
}

/* Its age must be below MAX_AGE. A displaced header is aged where it lies. */
static inline MarkWord mark_aged(MarkWord mark)
{
    if (!mark_is_displaced(mark))
        return (MarkWord){mark.bits + (1 << MARK_AGE_SHIFT)};
    ((MarkWord *)mark_address(mark))->bits += 1 << MARK_AGE_SHIFT;
    return mark;
}

/* Whether the program's own code made this array. Nothing else tells its byte[] from a string's. */
static inline bool mark_is_own_array(MarkWord mark)
{
    return mark_header(mark).bits & MARK_OWN_ARRAY;
}

/* For a new array. */
static inline MarkWord mark_with_own_array(MarkWord mark, bool is_own)
{
    return (MarkWord){mark.bits | (is_own ? MARK_OWN_ARRAY : 0)};
}

/* The collector's tags */

static inline bool mark_is_tagged(MarkWord mark)
{
    return (mark.bits & MARK_TAG_MASK) >= MARK_FORWARDED;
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
    return (mark.bits & MARK_TAG_MASK) == MARK_FORWARDED;
}

static inline uintptr_t mark_destination(MarkWord mark)
{
    return (uintptr_t)mark_address(mark);
}

static inline MarkWord mark_of_hole(size_t size)
{
    return (MarkWord){size | MARK_HOLE};
}

static inline bool mark_is_hole(MarkWord mark)
{
    return (mark.bits & MARK_TAG_MASK) == MARK_HOLE;
}

static inline size_t mark_hole_size(MarkWord mark)
{
    return mark.bits & ~(uint64_t)MARK_TAG_MASK;
}
