#include "engine/inspect/reach.h"

#include "engine/heap/heap.h"
#include "engine/model/roots.h"

enum {
    CHUNK_SHIFT = 20,
    CHUNK_BITS = 1 << (CHUNK_SHIFT - 3), /* objects are aligned to 8 bytes */
};

struct Reach {
    GHashTable *chunks; /* a bitmap for each megabyte of addresses that has marks */
    uintptr_t recent_key;
    uint8_t *recent;
    GPtrArray *unscanned;
};

static uint8_t *mark_byte(Reach *reach, const Object *object, uint8_t *bit)
{
    uintptr_t key = (uintptr_t)object >> CHUNK_SHIFT;
    if (key != reach->recent_key) {
        reach->recent_key = key;
        reach->recent = g_hash_table_lookup(reach->chunks, (void *)key);
        if (!reach->recent) {
            reach->recent = g_malloc0(CHUNK_BITS / 8);
            g_hash_table_insert(reach->chunks, (void *)key, reach->recent);
        }
    }
    size_t index = ((uintptr_t)object >> 3) % CHUNK_BITS;
    *bit = 1 << index % 8;
    return &reach->recent[index / 8];
}

bool reach_includes(Reach *reach, const Object *object)
{
    uint8_t bit;
    const uint8_t *byte = mark_byte(reach, object, &bit);
    return *byte & bit;
}

static void mark(Reach *reach, Object *object)
{
    object = heap_current(object);
    if (!object)
        return;
    uint8_t bit;
    uint8_t *byte = mark_byte(reach, object, &bit);
    if (!(*byte & bit))
        g_ptr_array_add(reach->unscanned, object);
    *byte |= bit;
}

static void mark_root(Object **cell, const Root *root, void *reach)
{
    mark(reach, *cell);
}

static void scan(Reach *reach, const Object *object)
{
    const Class *class = object_class(object);
    if (class->can_unload)
        mark(reach, class->mirror);
    for (uint32_t i = 0; i < class->reference_count; i++)
        mark(reach, *(Object **)object_at(object, class->reference_offsets[i]));
    for (int32_t i = 0; class->element_kind == 'L' && i < object->length; i++)
        mark(reach, ELEMENTS(Object *, object)[i]);
}

Reach *reach_new(void)
{
    Reach *reach = g_new0(Reach, 1);
    reach->chunks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    reach->unscanned = g_ptr_array_new();
    roots_visit(mark_root, reach, true);
    while (reach->unscanned->len > 0)
        scan(reach, g_ptr_array_steal_index_fast(reach->unscanned, reach->unscanned->len - 1));
    return reach;
}

void reach_free(Reach *reach)
{
    g_hash_table_unref(reach->chunks);
    g_ptr_array_unref(reach->unscanned);
    g_free(reach);
}
