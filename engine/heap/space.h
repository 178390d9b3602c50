/* The memory that objects lie in. One mapping holds the system space and then the program heap,
 * which the collector divides into spaces. The kernel supplies a page only when it is touched, so
 * the whole of -Xmx is reserved at once and a space grows by moving its end.
 *
 *     start                       top            end                limit
 *     | object | hole | object ... | free         | reserved         |
 *
 * Below `top` a space can always be walked from one block to the next. A block is an object, a
 * hole, or a forwarded object, which has been copied elsewhere; its mark word says which. */
#pragma once

#include "engine/heap/heap.h"

enum {
    MIN_OBJECT_SIZE = 16,
    CARD_SIZE = 1 << CARD_SHIFT,
};

#define KB ((size_t)1 << 10)
#define MB ((size_t)1 << 20)
#define HUGE_PAGE (2 * MB)
/* The largest program heap whose compressed references need no base. */
#define LARGEST_ZERO_BASED_HEAP (MB * 28 * 1024)

typedef struct {
    const char *name;
    uint8_t *start, *top, *end, *limit;
    size_t holes;          /* bytes below `top` that hold no object */
    bool has_cards;        /* its cards are read to find the references that leave it */
    bool is_condemned;     /* its live objects are being copied out */
    bool is_pinned;        /* its one object never moves: a reference to it only spares the space */
    uint8_t *copies_start; /* while objects are copied in: where the first one went */
    uint8_t *snapshot_top; /* in incremental marking, the objects above this count as live */
    uint8_t *reused_end; /* in a concurrent sweep, dead objects may refer to anything below this */
} Space;

typedef struct {
    uint8_t *start;
    size_t size;
} Block;

typedef struct {
    uint8_t *base, *program, *end; /* the system space lies between the first two */
    Block scratch; /* for evaluation/scratch.h: outside both heaps, where a reference can reach */
    Space system;
    Space *spaces; /* of the program heap, by address */
    size_t space_count;
    int region_shift;       /* if all the spaces have one size: its logarithm */
    uint64_t *marks;        /* see marks.h */
    uint32_t *crossings;    /* see cards.h */
    bool wants_compression; /* of references; memory_reserve() decides whether it can be had */
    bool zaps_freed;        /* overwrite what is freed, so that a stale pointer shows at once */
} Memory;

extern Memory memory;

#define FOR_EACH_SPACE(each) \
    for (Space *each = memory.spaces; each < memory.spaces + memory.space_count; each++)

/* How many addresses `ulimit -v` leaves, beside those that every heap reserves. */
size_t memory_addresses_left(void);
/* Reserves the system space and `size` bytes, and makes room to describe `space_count` spaces. */
void memory_reserve(size_t size, size_t space_count);
/* The next space of the program heap. It may grow to `reserved` bytes. */
Space *memory_add_space(const char *name, size_t capacity, size_t reserved);
/* For a table beside the heap. Only the pages that are written to cost memory. */
void *memory_map_zeros(size_t size);
void memory_zero(Block block);

static inline bool block_holds(Block block, const void *address)
{
    return (uintptr_t)address - (uintptr_t)block.start < block.size;
}

static inline Block program_heap(void)
{
    return (Block){memory.program, memory.end - memory.program};
}

static inline bool in_program_heap(const void *address)
{
    return (const uint8_t *)address >= memory.program;
}

static inline size_t align_down(size_t size, size_t unit)
{
    return size / unit * unit;
}

static inline size_t align_up(size_t size, size_t unit)
{
    return align_down(size + unit - 1, unit);
}

static inline bool is_hole(const Object *block)
{
    return mark_is_hole(block->mark);
}

static inline bool is_forwarded(const Object *block)
{
    return mark_is_forwarded(block->mark);
}

static inline Object *forwardee(const Object *original)
{
    return (Object *)mark_destination(original->mark);
}

static inline void make_hole(void *start, size_t size)
{
    *(MarkWord *)start = mark_of_hole(size);
}

static inline size_t block_size(const Object *block)
{
    return is_hole(block) ? mark_hole_size(block->mark) : object_size(block);
}

static inline unsigned object_age(const Object *object)
{
    return mark_age(object->mark);
}

static inline size_t space_capacity(const Space *space)
{
    return space->end - space->start;
}

static inline size_t space_room(const Space *space)
{
    return space->top < space->end ? space->end - space->top : 0;
}

static inline bool space_is_empty(const Space *space)
{
    return space->top == space->start;
}

Space *space_of(const void *address);
size_t space_used(const Space *space);
/* At least `size` bytes from the top and at most `preferred_size`, or an empty block. */
Block space_take(Space *space, size_t size, size_t preferred_size);
/* Returns the unused end of the block that was taken last. */
void space_give_back(Block rest);
/* As near to `capacity` as its contents and its limit allow. */
void space_resize(Space *space, size_t capacity);
void space_empty(Space *space);
/* Hands the pages above the top back to the kernel. */
void space_release_unused(const Space *space);
/* Before a fork, and again after it with false: see heap_withhold_unused(). */
void space_withhold_unused(const Space *space, bool withholds);

/* The first block at or after `address` that is not the unused part of an allocation window. */
static inline uint8_t *skip_window(uint8_t *address)
{
    if (G_UNLIKELY(address == heap.program.top))
        return heap.program.end;
    return G_UNLIKELY(address == heap.system.top) ? heap.system.end : address;
}

static inline Object *space_block_at(const Space *space, uint8_t *address)
{
    if (address < space->top)
        address = skip_window(address);
    return address < space->top ? (Object *)address : NULL;
}

#define FOR_EACH_BLOCK(each, space)                                  \
    for (Object *each = space_block_at(space, (space)->start); each; \
         each = space_block_at(space, (uint8_t *)each + block_size(each)))

static inline Object *space_object_at(const Space *space, uint8_t *address)
{
    Object *block = space_block_at(space, address);
    while (block && (is_hole(block) || is_forwarded(block)))
        block = space_block_at(space, (uint8_t *)block + block_size(block));
    return block;
}

#define FOR_EACH_OBJECT(each, space)                                  \
    for (Object *each = space_object_at(space, (space)->start); each; \
         each = space_object_at(space, (uint8_t *)each + object_size(each)))
