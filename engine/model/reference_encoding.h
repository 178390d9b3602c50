/* How a reference is written down in the heap. Objects are aligned to 8 bytes, so the low three
 * bits of an address say nothing, and 32 bits can name any object within 32 GB:
 *
 *     address = base + (compressed << 3)        and 0 is null
 *
 * These are HotSpot's "compressed oops". If the heap lies in the first 32 GB of addresses, the base
 * is zero, and then null needs no test either. */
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
} EncodingMode;

typedef struct {
    EncodingMode mode;
    uintptr_t base;
} ReferenceEncoding;

/* Once, as the heap is reserved: before any class is laid out or any reference is stored. */
void reference_encoding_init(ReferenceEncoding encoding);
