#include "engine/heap/space.h"

#include "engine/heap/host_memory.h"
#include "engine/model/flags.h"
#include "engine/model/options.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SYSTEM_SPACE_LIMIT (1024 * MB)
#define LEAST_SYSTEM_SPACE (256 * MB)
#define LARGE_HEAP (64 * MB)
/* What comes before the system space: the scratch area, and the objects that stay off the heap. */
#define PREFIX_SIZE (2 * MB + LOCAL_OBJECTS_SIZE)
#define SCRATCH_SIZE (64 * KB)
/* Low, so that a compressed reference needs no base; but above the executable and what it grows. */
#define WANTED_ADDRESS (COMPRESSED_RANGE - LARGEST_ZERO_BASED_HEAP)

enum {
    ZAP_BYTE = 0xd8
};

Memory memory;

/* The kernel takes another address if the wanted one is NULL or in use. */
static void *reserve_at(uintptr_t wanted, size_t size)
{
    void *start = mmap((void *)wanted, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED && host_address_space() != SIZE_MAX)
        machine_fail("could not reserve enough space for the heap; raise the limit of ulimit -v, "
                     "or choose a smaller -Xmx");
    if (start == MAP_FAILED)
        machine_fail("could not reserve enough space for the heap; choose a smaller -Xmx");
    return start;
}

static void *reserve(size_t size)
{
    return reserve_at(0, size);
}

static size_t system_space_limit(void)
{
    return MIN(SYSTEM_SPACE_LIMIT, align_down(host_address_space() / 8, 2 * MB));
}

size_t memory_addresses_left(void)
{
    size_t all = host_address_space();
    size_t taken = host_addresses_in_use() + PREFIX_SIZE + system_space_limit();
    return all > taken ? all - taken : 0;
}

static ReferenceEncoding choose_encoding(bool compresses, const uint8_t *start, const uint8_t *end)
{
    if (!compresses)
        return (ReferenceEncoding){
            barriers.kinds & BARRIER_LOAD ? ENCODING_COLOURED : ENCODING_WIDE, 0};
    if ((uintptr_t)end <= COMPRESSED_RANGE)
        return (ReferenceEncoding){ENCODING_ZERO_BASED, 0};
    return (ReferenceEncoding){ENCODING_HEAP_BASED, (uintptr_t)start};
}

void memory_reserve(size_t size, size_t space_count)
{
    /* Every object must lie within reach of a compressed reference, so beside a heap of nearly that
     * size the system space is smaller. */
    bool compresses =
        memory.wants_compression && PREFIX_SIZE + LEAST_SYSTEM_SPACE + size <= COMPRESSED_RANGE;
    if (!compresses && flag_is_given(FLAG_UseCompressedOops) && flag_is_on(FLAG_UseCompressedOops))
        options_note("-XX:+UseCompressedOops has no effect: %s",
                     memory.wants_compression
                         ? "the heap is too large"
                         : "this collector keeps bits of its own in a reference");
    flag_set_ergonomic(FLAG_UseCompressedOops, compresses);
    size_t system_size = system_space_limit();
    if (compresses)
        system_size = MIN(system_size, align_down(COMPRESSED_RANGE - PREFIX_SIZE - size, 2 * MB));
    size_t total = system_size + size;
    size_t card_count = total / CARD_SIZE + sizeof(uint64_t);
    uint8_t *start = reserve_at(WANTED_ADDRESS - system_size - PREFIX_SIZE, PREFIX_SIZE + total);
    reference_encoding_init(choose_encoding(compresses, start, start + PREFIX_SIZE + total));
    memory.base = start + PREFIX_SIZE;
    /* Objects that stay off the heap lie just below it, and have cards that nobody reads. */
    local_objects = memory.base - LOCAL_OBJECTS_SIZE;
    memory.scratch = (Block){local_objects - SCRATCH_SIZE, SCRATCH_SIZE};
    memory.program = memory.base + system_size;
    memory.end = memory.program + size;
    /* Huge pages mean fewer page faults, and far less for a checkpoint's fork to copy. */
    if (size >= LARGE_HEAP)
        madvise(memory.program, size, MADV_HUGEPAGE);
    memory.marks = reserve(card_count * sizeof *memory.marks);
    memory.crossings = reserve(card_count * sizeof *memory.crossings);
    barriers.cards = (uintptr_t)reserve(LOCAL_OBJECTS_SIZE / CARD_SIZE + card_count) -
                     ((uintptr_t)local_objects >> CARD_SHIFT);
    memory.spaces = g_new0(Space, space_count);
    memory.system = (Space){.name = "system",
                            .start = memory.base,
                            .top = memory.base,
                            .end = memory.base,
                            .limit = memory.program,
                            .has_cards = true};
}

void *memory_map_zeros(size_t size)
{
    return reserve(size);
}

Space *memory_add_space(const char *name, size_t capacity, size_t reserved)
{
    Space *space = &memory.spaces[memory.space_count++];
    uint8_t *start = space == memory.spaces ? memory.program : space[-1].limit;
    *space = (Space){.name = name,
                     .start = start,
                     .top = start,
                     .end = start + capacity,
                     .limit = start + reserved};
    return space;
}

/* Returns the whole pages that it dropped, which now read as zeros. */
static Block drop_pages(const uint8_t *start, const uint8_t *end)
{
    size_t page = getpagesize();
    uintptr_t first = align_up((uintptr_t)start, page), last = align_down((uintptr_t)end, page);
    if (first >= last || madvise((void *)first, last - first, MADV_DONTNEED) != 0)
        return (Block){(uint8_t *)start, 0};
    return (Block){(uint8_t *)first, last - first};
}

static bool is_resident(const uint8_t *address)
{
    unsigned char state = 1;
    mincore((void *)align_up((uintptr_t)address, getpagesize()), 1, &state);
    return state & 1;
}

void memory_zero(Block block)
{
    uint8_t *end = block.start + block.size;
    /* A huge array costs no memory until the program writes to it. Nor does a large one where no
     * page has been touched, as in a replay that has just been forked. */
    bool drops = block.size >= 8 * MB || (block.size >= 256 * KB && !is_resident(block.start));
    Block dropped = drops ? drop_pages(block.start, end) : (Block){block.start, 0};
    memset(block.start, 0, dropped.start - block.start);
    memset(dropped.start + dropped.size, 0, end - (dropped.start + dropped.size));
}

Space *space_of(const void *address)
{
    if (!in_program_heap(address))
        return &memory.system;
    if (memory.region_shift)
        return &memory.spaces[((const uint8_t *)address - memory.program) >> memory.region_shift];
    Space *space = &memory.spaces[memory.space_count - 1];
    while ((const uint8_t *)address < space->start)
        space--;
    return space;
}

size_t space_used(const Space *space)
{
    const AllocationWindow *window = space == &memory.system ? &heap.system : &heap.program;
    bool has_window = window->top >= space->start && window->top < space->top;
    return space->top - space->start - space->holes - (has_window ? window->end - window->top : 0);
}

Block space_take(Space *space, size_t size, size_t preferred_size)
{
    if (size > space_room(space))
        return (Block){0};
    Block block = {space->top, CLAMP(preferred_size, size, space_room(space))};
    space->top += block.size;
    return block;
}

void space_give_back(Block rest)
{
    space_of(rest.start)->top = rest.start;
}

void space_resize(Space *space, size_t capacity)
{
    capacity = MAX(capacity, (size_t)(space->top - space->start));
    capacity = align_up(capacity, capacity < 2 * MB ? CARD_SIZE : 64 * KB);
    space->end = space->start + MIN(capacity, (size_t)(space->limit - space->start));
}

void space_empty(Space *space)
{
    if (memory.zaps_freed)
        memset(space->start, ZAP_BYTE, space->top - space->start);
    space->top = space->start;
    space->holes = 0;
}

void space_release_unused(const Space *space)
{
    drop_pages(space->top, space->limit);
}

void space_withhold_unused(const Space *space, bool withholds)
{
    uintptr_t first = align_up((uintptr_t)space->top, HUGE_PAGE);
    uintptr_t last = align_down((uintptr_t)space->limit, HUGE_PAGE);
    if (last > first + HUGE_PAGE)
        madvise((void *)first, last - first, withholds ? MADV_WIPEONFORK : MADV_KEEPONFORK);
}
