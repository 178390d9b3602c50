/* A graph's memory: chunks that are handed back all at once, and used again for the next graph.
 *
 * After a fork, each page costs a fault when it is next written. No graph outlives a fork, so the
 * pool of chunks is left out of it. The copy finds zeros there, which is an empty pool. */
#include "engine/jit/ir/ir.h"

#include <sys/mman.h>

/* Chunks come in the powers of two from the smallest on. */
enum {
    SMALLEST_CHUNK = 32 << 10,
    SIZE_CLASSES = 32,
    POOL_SIZE = 48 << 20,
    PAGE = 4096,
};

typedef struct Chunk {
    struct Chunk *next;
    size_t size_class;
    char bytes[];
} Chunk;

static struct {
    _Alignas(PAGE) GMutex lock;
    Chunk *free[SIZE_CLASSES];
    size_t used;
    char bytes[POOL_SIZE];
} pool;

/* NULL if it is used up. */
static Chunk *take_from_pool(size_t size_class, size_t size)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool.lock);
    if (!pool.used)
        madvise(&pool, sizeof pool, MADV_WIPEONFORK);
    Chunk *chunk = pool.free[size_class];
    if (chunk) {
        pool.free[size_class] = chunk->next;
    } else if (size <= POOL_SIZE - pool.used) {
        chunk = (Chunk *)(pool.bytes + pool.used);
        pool.used += size;
    }
    return chunk;
}

static char *add_chunk(Graph *graph, size_t least)
{
    size_t size_class = 0;
    while ((size_t)SMALLEST_CHUNK << size_class < least)
        size_class++;
    size_t size = sizeof(Chunk) + ((size_t)SMALLEST_CHUNK << size_class);
    Chunk *chunk = take_from_pool(size_class, size) ?: g_malloc(size);
    *chunk = (Chunk){graph->chunks, size_class};
    graph->chunks = chunk;
    return memset(chunk->bytes, 0, least);
}

void *graph_allocate(Graph *graph, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size > SMALLEST_CHUNK / 2)
        return add_chunk(graph, size);
    if (size > (size_t)(graph->free_end - graph->free_start)) {
        graph->free_start = add_chunk(graph, SMALLEST_CHUNK);
        graph->free_end = graph->free_start + SMALLEST_CHUNK;
    }
    graph->free_start += size;
    return graph->free_start - size;
}

void graph_free(Graph *graph)
{
    g_mutex_lock(&pool.lock);
    for (Chunk *chunk = graph->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        if ((uintptr_t)chunk - (uintptr_t)&pool < sizeof pool) {
            chunk->next = pool.free[chunk->size_class];
            pool.free[chunk->size_class] = chunk;
        } else {
            g_free(chunk);
        }
    }
    g_mutex_unlock(&pool.lock);
    g_free(graph);
}
