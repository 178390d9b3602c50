#include "engine/record_replay/memory.h"

#include "engine/heap/private_memory.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/record_replay/input_log.h"
#include "engine/record_replay/inputs.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static uint64_t constant_start, constant_size;
static uint64_t mapped_start = UINT64_MAX, mapped_end; /* around all files ever mapped */
static _Thread_local sigjmp_buf *on_fault;
static GHashTable *block_sizes; /* by address */
static uint64_t allocated_bytes;

/* 0 if it was not allocated here. */
static size_t block_size(uint64_t address)
{
    return block_sizes ? GPOINTER_TO_SIZE(g_hash_table_lookup(block_sizes, (void *)address)) : 0;
}

static void forget_block(uint64_t address)
{
    allocated_bytes -= block_size(address);
    if (block_sizes)
        g_hash_table_remove(block_sizes, (void *)address);
}

static void remember_block(uint64_t address, size_t size)
{
    if (!block_sizes)
        block_sizes = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(block_sizes, (void *)address, GSIZE_TO_POINTER(size));
    allocated_bytes += size;
}

static uint64_t reallocate_on_host(uint64_t address, size_t size)
{
    void *block = inputs_are_replayed() ? NULL : realloc((void *)address, MAX(size, 1));
    uint64_t result = input_number((int64_t)block);
    if (result)
        forget_block(address);
    return result;
}

uint64_t memory_reallocate(uint64_t address, size_t size)
{
    bool is_new = !address || private_arena_contains(address);
    uint64_t result = (is_new ? private_memory_allocate(size) : 0)
                          ?: reallocate_on_host(is_new ? 0 : address, size);
    if (!result)
        return 0;
    remember_block(result, size);
    if (address && is_new) {
        memory_copy(result, address, MIN(size, block_size(address)));
        memory_free(address);
    }
    return result;
}

void memory_free(uint64_t address)
{
    if (!private_arena_contains(address) && !inputs_are_replayed())
        free((void *)address);
    else if (private_arena_contains(address) && block_size(address))
        private_memory_free(address, block_size(address));
    forget_block(address);
}

void memory_declare_mapped(uint64_t start, size_t size)
{
    mapped_start = MIN(mapped_start, start);
    mapped_end = MAX(mapped_end, start + size);
}

static bool may_be_mapped(uint64_t address)
{
    return address >= mapped_start && address < mapped_end;
}

void memory_abandon_access(void)
{
    if (on_fault)
        siglongjmp(*on_fault, true);
}

/* Copies `size` bytes from `from`, or if there is `value`, fills them with it. */
typedef struct {
    void *to;
    const void *from;
    size_t size;
    const uint8_t *value;
} Access;

static inline void carry_out(const Access *access)
{
    if (access->size == 0 || inputs_are_replayed())
        return;
    if (access->value)
        memset(access->to, *access->value, access->size);
    else
        memmove(access->to, access->from, access->size);
}

static bool faults(const Access *access)
{
    sigjmp_buf resume;
    if (sigsetjmp(resume, false)) {
        on_fault = NULL;
        return true;
    }
    on_fault = &resume;
    atomic_signal_fence(memory_order_seq_cst);
    carry_out(access);
    atomic_signal_fence(memory_order_seq_cst);
    on_fault = NULL;
    return false;
}

/* Returns whether it faulted. Addresses in the heap and on C stacks may differ in a replay, so only
 * the caller can say which side `is_mapped`. */
static inline bool try_access(const Access *access, bool is_mapped)
{
    if (is_mapped)
        return log_number(faults(access));
    carry_out(access);
    return false;
}

static void throw_fault(void)
{
    throw_new("java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
}

void memory_read(void *to, uint64_t from, size_t size)
{
    if (from - constant_start < constant_size || memory_is_private(from)) {
        memmove(to, (void *)from, size);
        return;
    }
    log_tag(RECORD_MEMORY);
    bool faulted = try_access(&(Access){to, (void *)from, size, NULL}, may_be_mapped(from));
    log_bytes(to, size); /* after a fault too: some may have been copied */
    if (faulted)
        throw_fault();
}

void memory_write(uint64_t to, const void *from, size_t size)
{
    if (memory_is_private(to))
        memmove((void *)to, from, size);
    else if (try_access(&(Access){(void *)to, from, size, NULL}, may_be_mapped(to)))
        throw_fault();
}

void memory_copy(uint64_t to, uint64_t from, size_t size)
{
    if (memory_is_private(to))
        memory_read((void *)to, from, size);
    else if (try_access(&(Access){(void *)to, (void *)from, size, NULL},
                        may_be_mapped(to) || may_be_mapped(from)))
        throw_fault();
}

void memory_fill(uint64_t to, uint8_t value, size_t size)
{
    if (memory_is_private(to))
        memset((void *)to, value, size);
    else if (try_access(&(Access){(void *)to, NULL, size, &value}, may_be_mapped(to)))
        throw_fault();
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
