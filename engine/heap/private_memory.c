#include "engine/heap/private_memory.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* A block of class n has room for 2^n pages and is aligned to that, so any of its pages leads to
 * its first. A page's entry is n + 1. Pages that a block does not use cost only addresses. */
enum {
    PAGE_SIZE = 1 << PRIVATE_PAGE_SHIFT,
    SMALLEST_BLOCK = PAGE_SIZE / 4,
    CLASS_COUNT = 20,
    LARGEST_KEPT = 1 << 20, /* a larger block's pages go back to the host when it is freed */
};

uint64_t private_arena;
uint8_t private_pages[PRIVATE_ARENA_SIZE >> PRIVATE_PAGE_SHIFT];

static uint64_t pages_used;
static GArray *free_blocks[CLASS_COUNT]; /* of their addresses */
static bool is_all_exposed;

void private_memory_init(void)
{
    /* Under `ulimit -v`, the heap needs the addresses more. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY)
        return;
    /* Twice the size, to align it; and a page more, which an unaligned access may reach into. */
    void *start = mmap(NULL, 2 * PRIVATE_ARENA_SIZE + PAGE_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED)
        private_arena = ((uintptr_t)start + PRIVATE_ARENA_SIZE - 1) & -PRIVATE_ARENA_SIZE;
}

static uint64_t pages_for(size_t size)
{
    return (size + PAGE_SIZE - 1) / PAGE_SIZE;
}

static unsigned class_for(size_t size)
{
    return size <= PAGE_SIZE ? 0 : g_bit_storage(pages_for(size) - 1);
}

static uint8_t *entry_of(uint64_t address)
{
    return &private_pages[(address - private_arena) / PAGE_SIZE];
}

static uint64_t take_block(unsigned class)
{
    GArray *blocks = free_blocks[class];
    if (blocks && blocks->len > 0) {
        uint64_t address = g_array_index(blocks, uint64_t, blocks->len - 1);
        g_array_set_size(blocks, blocks->len - 1);
        return address;
    }
    uint64_t count = UINT64_C(1) << class, first = (pages_used + count - 1) & -count;
    if (first + count > sizeof private_pages)
        return 0;
    pages_used = first + count;
    return private_arena + first * PAGE_SIZE;
}

uint64_t private_memory_allocate(size_t size)
{
    if (!private_arena || is_all_exposed || size < SMALLEST_BLOCK || class_for(size) >= CLASS_COUNT)
        return 0;
    uint64_t address = take_block(class_for(size));
    if (!address)
        return 0;
    /* What an exposed block left here differs between the run and its replay. */
    if (size <= LARGEST_KEPT)
        memset((void *)address, 0, pages_for(size) * PAGE_SIZE);
    memset(entry_of(address), (int)class_for(size) + 1, pages_for(size));
    return address;
}

void private_memory_free(uint64_t address, size_t size)
{
    GArray **blocks = &free_blocks[class_for(size)];
    if (!*blocks)
        *blocks = g_array_new(false, false, sizeof address);
    g_array_append_val(*blocks, address);
    memset(entry_of(address), 0, pages_for(size));
    if (size > LARGEST_KEPT)
        madvise((void *)address, pages_for(size) * PAGE_SIZE, MADV_DONTNEED);
}

void private_memory_expose_block(uint64_t address)
{
    uint64_t count = UINT64_C(1) << (*entry_of(address) - 1);
    memset(entry_of(address & -(count * PAGE_SIZE)), 0, count);
}

void private_memory_expose_all(void)
{
    if (!is_all_exposed)
        memset(private_pages, 0, pages_used);
    is_all_exposed = true;
}
