#include "engine/record_replay/memory.h"

#include "engine/record_replay/input_log.h"
#include "engine/record_replay/inputs.h"

#include <stdlib.h>
#include <string.h>

static uint64_t constant_start, constant_size;
static GHashTable *block_sizes; /* by address */
static uint64_t allocated_bytes;

static void forget_block(uint64_t address)
{
    void *size;
    if (block_sizes && g_hash_table_steal_extended(block_sizes, (void *)address, NULL, &size))
        allocated_bytes -= GPOINTER_TO_SIZE(size);
}

static void remember_block(uint64_t address, size_t size)
{
    if (!block_sizes)
        block_sizes = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(block_sizes, (void *)address, GSIZE_TO_POINTER(size));
    allocated_bytes += size;
}

uint64_t memory_reallocate(uint64_t address, size_t size)
{
    void *block = inputs_are_replayed() ? NULL : realloc((void *)address, MAX(size, 1));
    uint64_t result = input_number((int64_t)block);
    if (result) {
        forget_block(address);
        remember_block(result, size);
    }
    return result;
}

void memory_free(uint64_t address)
{
    forget_block(address);
    if (!inputs_are_replayed())
        free((void *)address);
}

void memory_read(void *to, uint64_t from, size_t size)
{
    bool is_constant = from - constant_start < constant_size;
    if (size > 0 && (is_constant || !inputs_are_replayed()))
        memcpy(to, (void *)from, size);
    if (!is_constant) {
        log_tag(RECORD_MEMORY);
        log_bytes(to, size);
    }
}

void memory_write(uint64_t to, const void *from, size_t size)
{
    if (size > 0 && !inputs_are_replayed())
        memmove((void *)to, from, size);
}

void memory_copy(uint64_t to, uint64_t from, size_t size)
{
    memory_write(to, (void *)from, size);
}

void memory_fill(uint64_t to, uint8_t value, size_t size)
{
    if (size > 0 && !inputs_are_replayed())
        memset((void *)to, value, size);
}

void memory_declare_constant(uint64_t start, size_t size)
{
    constant_start = start;
    constant_size = size;
}

MemoryUsage memory_usage(void)
{
    return (MemoryUsage){block_sizes ? g_hash_table_size(block_sizes) : 0, allocated_bytes};
}
