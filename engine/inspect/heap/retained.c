/* An object retains what can be reached only through it. The candidates are those that the
 * reachability search came to by way of it. Of these, any that a root or another live object refers
 * to would survive it, and so would the candidates that they lead to. */
#include "engine/heap/cells.h"
#include "engine/heap/collection.h"
#include "engine/inspect/heap/parts.h"

#define CANDIDATE LIVENESS_STRONG
#define SPARED LIVENESS_WEAK

static uint64_t *verdicts;
static const Object *subject;
static ObjectStack candidates, spared;

INLINE void spare(Object *found)
{
    Object *object = G_UNLIKELY(collection.is_active) ? heap_current(found) : found;
    if (object && liveness_at(verdicts, object) == CANDIDATE && object != subject) {
        liveness_set(verdicts, object, SPARED);
        stack_push(&spared, object);
    }
}

INLINE void spare_through(HeapSlot *cell, Object *holder)
{
    spare(heap_slot_get(cell));
}

INLINE void spare_referents(Object *holder)
{
    Class *class = object_class(holder);
    visit_strong_cells(holder, class, spare_through);
    if (class->can_unload)
        spare(class->mirror);
}

static void find_candidates(const Reachability *reachability, size_t first)
{
    g_autofree bool *is_below = g_new0(bool, reachability->count);
    for (size_t i = first; i < reachability->strong_count; i++) {
        is_below[i] = i == first ||
                      (!reachability_root(reachability, i) && is_below[reachability->parents[i]]);
        if (is_below[i]) {
            liveness_set(verdicts, reachability->objects[i], CANDIDATE);
            stack_push(&candidates, reachability->objects[i]);
        }
    }
}

void retained_begin(const Reachability *reachability, size_t index)
{
    subject = reachability->objects[index];
    verdicts = liveness_table_new();
    find_candidates(reachability, index);
    for (guint i = 0; i < reachability->roots->len; i++)
        spare(g_array_index(reachability->roots, ReachedRoot, i).object);
}

void retained_consider(const Reachability *reachability, Object *holder)
{
    if (candidates.length > 1 && reachability_liveness(reachability, holder) == LIVENESS_STRONG &&
        !liveness_at(verdicts, holder))
        spare_referents(holder);
}

void retained_end(ObjectDetails *record)
{
    for (Object *each; (each = stack_pop(&spared));)
        spare_referents(each);

    int64_t bytes = 0, count = 0;
    for (Object *each; (each = stack_pop(&candidates));) {
        if (in_program_heap(each) && liveness_at(verdicts, each) == CANDIDATE) {
            bytes += object_size(each);
            count++;
        }
    }
    SET_FIELD(record, retained, bytes);
    record->retained_objects = count;
    stack_clear(&candidates);
    stack_clear(&spared);
    g_clear_pointer(&verdicts, liveness_table_free);
}
