/* How a reference is written down in the heap. Objects are aligned to 8 bytes, so the low three
 * bits of an address say nothing, and 32 bits can name any object within 32 GB:
 *
 *     address = base + (compressed << 3)        and 0 is null
 *
 * These are HotSpot's "compressed oops". If the heap lies in the first 32 GB of addresses, the base
 * is zero, and then null needs no test either.
 *
 * Under `zgc` a reference takes 8 bytes, and three bits that no address needs are its colour:
 *
 *     | unused: 13 | Remapped | Marked1 | Marked0 | address: 48 |
 *
 * Null has no colour, nor has a reference into the system space, where nothing moves. See
 * heap/collectors/load_barrier.h. */
#pragma once

#include <stdint.h>

enum {
    COMPRESSION_SHIFT = 3
};

#define COMPRESSED_RANGE (UINT64_C(1) << (32 + COMPRESSION_SHIFT))

typedef enum {
    ENCODING_ZERO_BASED, /* 4 bytes; the usual one */
    ENCODING_HEAP_BASED, /* 4 bytes, counted from a base */
    ENCODING_WIDE,       /* 8 bytes: the address itself */
    ENCODING_COLOURED,   /* 8 bytes: the address and a colour */
} EncodingMode;

typedef struct {
    EncodingMode mode;
    uintptr_t base;
} ReferenceEncoding;

/* Once, as the heap is reserved: before any class is laid out or any reference is stored. */
void reference_encoding_init(ReferenceEncoding encoding);

#define COLOUR_MARKED0 (UINT64_C(1) << 48)
#define COLOUR_MARKED1 (UINT64_C(1) << 49)
#define COLOUR_REMAPPED (UINT64_C(1) << 50)
#define ALL_COLOURS (COLOUR_MARKED0 | COLOUR_MARKED1 | COLOUR_REMAPPED)

typedef struct {
    uintptr_t good;           /* what every store writes */
    uintptr_t bad;            /* the other two */
    uintptr_t stale;          /* that of references whose objects may have moved since; or 0 */
    uintptr_t first_coloured; /* the program heap's address */
} Colours;

extern Colours colours;
