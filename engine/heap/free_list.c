#include "engine/heap/free_list.h"

#include "engine/heap/sweeping.h"

/* A list may hold very many holes that are a little too small. */
enum {
    QUICK_SEARCH = 8
};

static unsigned size_class(size_t size)
{
    return g_bit_storage(size) - 1;
}

void free_list_add(Block hole, void *data)
{
    FreeList *list = data;
    if (hole.size < MIN_OBJECT_SIZE)
        return;
    GPtrArray **holes = &list->holes[size_class(hole.size)];
    if (!*holes)
        *holes = g_ptr_array_new();
    g_ptr_array_add(*holes, hole.start);
}

void free_list_give_back(FreeList *list, Block rest)
{
    if (rest.start + rest.size == list->space->top) {
        space_give_back(rest);
        return;
    }
    make_hole(rest.start, rest.size);
    list->space->holes += rest.size;
    free_list_add(rest, list);
}

static Object *take_hole(FreeList *list, unsigned rank, size_t size, unsigned tries)
{
    GPtrArray *holes = list->holes[rank];
    for (unsigned i = holes ? holes->len : 0; i > 0 && tries > 0; i--) {
        if (holes->pdata[i - 1] < list->forgotten_end)
            g_ptr_array_remove_index_fast(holes, i - 1);
        else if (block_size(holes->pdata[i - 1]) >= size)
            return g_ptr_array_remove_index_fast(holes, i - 1);
        else
            tries--;
    }
    return NULL;
}

Block free_list_take_hole(FreeList *list, size_t size, size_t preferred_size)
{
    Object *hole = NULL;
    for (unsigned rank = size_class(size); !hole && rank < SIZE_CLASSES; rank++)
        hole = take_hole(list, rank, size, QUICK_SEARCH);
    if (!hole && size > space_room(list->space))
        hole = take_hole(list, size_class(size), size, G_MAXUINT);
    if (!hole)
        return (Block){0};

    size_t available = block_size(hole);
    Block block = {(uint8_t *)hole, CLAMP(preferred_size, size, available)};
    list->space->holes -= available;
    if (block.size < available)
        free_list_give_back(list, (Block){block.start + block.size, available - block.size});
    return block;
}

Block free_list_take(FreeList *list, size_t size, size_t preferred_size)
{
    Block block = free_list_take_hole(list, size, preferred_size);
    return block.size ? block : space_take(list->space, size, preferred_size);
}

void free_list_clear(FreeList *list)
{
    for (unsigned rank = 0; rank < SIZE_CLASSES; rank++)
        g_clear_pointer(&list->holes[rank], g_ptr_array_unref);
}

static int highest_first(const void *a, const void *b)
{
    uintptr_t first = *(const uintptr_t *)a, second = *(const uintptr_t *)b;
    return (first < second) - (first > second);
}

void free_list_sweep(FreeList *list)
{
    free_list_clear(list);
    sweep_space(list->space, free_list_add, list);
    /* Holes are taken from the end of a list, and the low ones should fill first. */
    for (unsigned rank = 0; rank < SIZE_CLASSES; rank++)
        if (list->holes[rank])
            g_ptr_array_sort(list->holes[rank], highest_first);
}
