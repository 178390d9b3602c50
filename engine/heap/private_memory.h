/* Memory outside the heap that only Java code has touched, such as most direct buffers. It is part
 * of the machine: a checkpoint holds it and a replay writes it, so reading it is no input, and
 * machine code reaches it directly.
 *
 * Its blocks lie in one arena, at addresses that are the same in every replay. Once a library may
 * know a block's address, that block is *exposed*: it stays where it is, but is logged like any
 * other memory (record_replay/memory.h). Whether the run is recorded makes no difference. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRIVATE_ARENA_SIZE (UINT64_C(1) << 35)

enum {
    PRIVATE_PAGE_SHIFT = 12
};

/* A multiple of the arena's size, or 0 if the host refused it. */
extern uint64_t private_arena;
/* For each of its pages: not 0 if it belongs to a block that is private. */
extern uint8_t private_pages[PRIVATE_ARENA_SIZE >> PRIVATE_PAGE_SHIFT];

/* Call before the first fork. */
void private_memory_init(void);

static inline bool private_arena_contains(uint64_t address)
{
    return private_arena && address - private_arena < PRIVATE_ARENA_SIZE;
}

static inline bool memory_is_private(uint64_t address)
{
    return private_arena_contains(address) &&
           private_pages[(address - private_arena) >> PRIVATE_PAGE_SHIFT];
}

/* Zeroed. 0 if the size does not suit the arena, or there is no room. */
uint64_t private_memory_allocate(size_t size);
void private_memory_free(uint64_t address, size_t size);

void private_memory_expose_block(uint64_t address);

/* A library gets this number, which may be an address. */
static inline void private_memory_expose(uint64_t number)
{
    if (memory_is_private(number))
        private_memory_expose_block(number);
}

/* A library that might find any address in any way has run. No block is private from now on. */
void private_memory_expose_all(void);
