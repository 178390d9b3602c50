/* Memory outside the heap, as Unsafe sees it. Libraries and other processes write to it without the
 * machine's knowledge, so what Java reads from it is an input. A replay, in which the addresses
 * mean nothing, writes nothing. The exception is private memory (heap/private_memory.h). */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* As realloc(): `address` is 0 for a new block, and the result is 0 if there is no room. */
uint64_t memory_reallocate(uint64_t address, size_t size);
void memory_free(uint64_t address);

/* These throw InternalError if they reach a part of a mapped file that does not exist any more. */
void memory_read(void *to, uint64_t from, size_t size);
void memory_write(uint64_t to, const void *from, size_t size);
void memory_copy(uint64_t to, uint64_t from, size_t size);
void memory_fill(uint64_t to, uint8_t value, size_t size);

/* A file is mapped here, so an access can fault. Whether it did is an input. */
void memory_declare_mapped(uint64_t start, size_t size);
/* For the handler of SIGBUS: does not return if such an access is under way. */
void memory_abandon_access(void);

/* Reads of this range need no log: it never changes, and every checkpoint has it mapped. */
void memory_declare_constant(uint64_t start, size_t size);

typedef struct {
    uint64_t blocks, bytes;
} MemoryUsage;

/* What has been allocated here and not freed. */
MemoryUsage memory_usage(void);
