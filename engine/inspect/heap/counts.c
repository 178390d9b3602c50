/* The states of the objects on screen, and what a collector that counted references would make of
 * them. It would have freed the garbage that nothing refers to, and then whatever only that garbage
 * referred to. The garbage that remains lies on a cycle or hangs from one, and would leak. */
#include "engine/heap/cells.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/values.h"

#include <inttypes.h>

enum {
    MOST_TO_COUNT = 300000,
};

static GHashTable *counts; /* an object to the number of references to it */
static GPtrArray *uncounted;

static int count_of(const Object *object)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, object));
}

static void add_to_count(Object *object, int amount)
{
    object = heap_current(object);
    if (!object || !in_program_heap(object))
        return;
    int count = count_of(object) + amount;
    g_hash_table_insert(counts, object, GINT_TO_POINTER(count));
    if (count == 0)
        g_ptr_array_add(uncounted, object);
}

static void count_cell(HeapSlot *cell, Object *holder)
{
    add_to_count(heap_peek(cell), 1);
}

static void uncount_cell(HeapSlot *cell, Object *holder)
{
    add_to_count(heap_peek(cell), -1);
}

/* Returns false if there are too many objects to count while the user waits. */
static bool count_references(const Reachability *reachability)
{
    size_t total = 0;
    FOR_EACH_SPACE(space) {
        FOR_EACH_OBJECT(object, space) {
            if (++total > MOST_TO_COUNT)
                return false;
            visit_strong_cells(object, object_class(object), count_cell);
        }
    }
    FOR_EACH_OBJECT(object, &memory.system)
        if (reachability_liveness(reachability, object))
            visit_strong_cells(object, object_class(object), count_cell);
    for (guint i = 0; i < reachability->roots->len; i++) {
        const ReachedRoot *root = &g_array_index(reachability->roots, ReachedRoot, i);
        if (!root->field) /* a static was counted with the system space */
            add_to_count(root->object, 1);
    }
    FOR_EACH_SPACE(space)
        FOR_EACH_OBJECT(object, space)
            if (!count_of(object) && !reachability_liveness(reachability, object))
                g_ptr_array_add(uncounted, object);
    while (uncounted->len) {
        Object *object = g_ptr_array_steal_index_fast(uncounted, uncounted->len - 1);
        if (!reachability_liveness(reachability, object))
            visit_strong_cells(object, object_class(object), uncount_cell);
    }
    return true;
}

static ObjectStatus status_of(const Reachability *reachability, const Object *object,
                              bool with_count)
{
    return (ObjectStatus){
        .id = object_id(object),
        .state = object_state(reachability, object),
        .garbage = !reachability_liveness(reachability, object),
        .count = with_count ? count_of(object) : 0,
        .has_count = with_count,
    };
}

void put_object_states(HeapReply *reply, const Reachability *reachability, bool with_counts)
{
    counts = g_hash_table_new(NULL, NULL);
    uncounted = g_ptr_array_new();
    bool has_counts = with_counts && count_references(reachability);
    const GPtrArray *mentions = inspect_mentions();
    for (guint i = 0; i < mentions->len; i++)
        if (in_program_heap(mentions->pdata[i]))
            REPLY_ADD(reply->states, status_of(reachability, mentions->pdata[i], has_counts));
    reply->has_counts = has_counts;
    g_clear_pointer(&counts, g_hash_table_unref);
    g_clear_pointer(&uncounted, g_ptr_array_unref);
}
