/* An arena owns many small allocations, and frees them all at once. Each message has one, so
 * whoever reads or builds a message frees none of its parts. */
#pragma once

#include <glib.h>

/* All zero is an empty one. */
typedef struct {
    GPtrArray *blocks;
    char *next, *end; /* the room left in the latest block */
} Arena;

void *arena_allocate(Arena *arena, gsize size); /* zeroed */
void *arena_copy(Arena *arena, const void *bytes, gsize size);
/* Takes over memory from g_malloc(), which may be NULL, and returns it. */
void *arena_adopt(Arena *arena, void *memory);

void arena_clear(Arena *arena);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arena, arena_clear)
