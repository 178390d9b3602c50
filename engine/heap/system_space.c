#include "engine/heap/system_space.h"

#include "engine/heap/cards.h"
#include "engine/heap/collection.h"
#include "engine/heap/free_list.h"
#include "engine/heap/marks.h"
#include "engine/model/upcalls_roots.h"

#include <sys/mman.h>

/* Large enough that no lesson sees a collection that it did not cause. */
#define LEAST_CAPACITY (32 * MB)
/* About what booting fills. */
#define BOOT_SIZE (448 * KB)

static FreeList free_list = {.space = &memory.system};
static uint8_t *window_start;

void system_space_init(void)
{
    space_resize(&memory.system, LEAST_CAPACITY);
    /* One call costs less than a fault for each page. */
    madvise(memory.system.start, BOOT_SIZE, MADV_POPULATE_WRITE);
}

Block system_space_take(size_t size, size_t preferred_size, bool may_grow)
{
    Block block = free_list_take(&free_list, size, preferred_size);
    if (!block.size && may_grow) {
        space_resize(&memory.system, 2 * space_capacity(&memory.system) + size);
        block = free_list_take(&free_list, size, preferred_size);
    }
    window_start = block.start;
    return block;
}

void system_space_close(Block rest)
{
    for (uint8_t *at = window_start; at < rest.start;) {
        size_t size = object_size((Object *)at);
        cards_note_block(at, size);
        at += size;
    }
    if (rest.size) {
        cards_note_block(rest.start, rest.size);
        free_list_give_back(&free_list, rest);
    }
}

static bool is_mirror_alive(Object *mirror, void *data)
{
    return is_reached(mirror);
}

void system_space_sweep(void)
{
    free_list_sweep(&free_list);
    classes_unload(is_mirror_alive, NULL);
    collection.was_whole = true;
    marks_clear(&memory.system);
    space_resize(&memory.system, MAX(LEAST_CAPACITY, 2 * space_used(&memory.system)));
}
