#include "engine/protocol/arena.h"

enum {
    BLOCK_SIZE = 4096,
    ALIGNMENT = 8,
};

void *arena_adopt(Arena *arena, void *memory)
{
    if (!arena->blocks)
        arena->blocks = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arena->blocks, memory);
    return memory;
}

void *arena_allocate(Arena *arena, gsize size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > BLOCK_SIZE / 4)
        return arena_adopt(arena, g_malloc0(size));
    if (size > (gsize)(arena->end - arena->next)) {
        arena->next = arena_adopt(arena, g_malloc0(BLOCK_SIZE));
        arena->end = arena->next + BLOCK_SIZE;
    }
    arena->next += size;
    return arena->next - size;
}

void *arena_copy(Arena *arena, const void *bytes, gsize size)
{
    return size ? memcpy(arena_allocate(arena, size), bytes, size) : NULL;
}

void arena_clear(Arena *arena)
{
    g_clear_pointer(&arena->blocks, g_ptr_array_unref);
    *arena = (Arena){0};
}
