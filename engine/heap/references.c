#include "engine/heap/references.h"

#include "engine/heap/collection.h"
#include "engine/heap/heap.h"
#include "engine/model/event.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_threads.h"

static const char *const kind_names[] = {
    [REFERENCE_SOFT] = "soft",
    [REFERENCE_WEAK] = "weak",
    [REFERENCE_FINAL] = "final",
    [REFERENCE_PHANTOM] = "phantom",
};

static Object **pending; /* a handle on the head of the chain, or NULL */

bool heap_has_pending_references(void)
{
    return pending != NULL;
}

Object *heap_take_pending_references(void)
{
    Object *head = pending ? *pending : NULL;
    g_clear_pointer(&pending, handle_free);
    return head;
}

void references_announce(void)
{
    if (pending)
        threads_signal(&heap);
}

void references_begin(Discovery *discovery, bool clears_soft)
{
    discovery->clears_soft = clears_soft;
    discovery->is_closed = false;
    for (size_t kind = 0; kind < G_N_ELEMENTS(discovery->found); kind++)
        discovery->found[kind].length = 0;
}

/* A final reference keeps its referent; `next` says that it is on the pending list already. */
static bool is_strong(const Discovery *discovery, Object *reference, ReferenceKind kind)
{
    return discovery->is_closed || (kind == REFERENCE_SOFT && !discovery->clears_soft) ||
           (kind == REFERENCE_FINAL && heap_slot_get(REF_SLOT(reference, "next")));
}

void references_discover(Discovery *discovery, Object *reference)
{
    ReferenceKind kind = object_class(reference)->reference_kind;
    if (!heap_slot_get(referent_cell(reference)))
        return;
    if (is_strong(discovery, reference, kind))
        discovery->trace(referent_cell(reference), reference);
    else
        stack_push(&discovery->found[kind], reference);
}

static void add_to_pending(Object *reference, Object *referent, ReferenceKind kind)
{
    if (!pending)
        pending = handle_new(NULL, HANDLE_STRONG);
    SET_REF(reference, "discovered", *pending);
    *pending = reference;
    if (!heap_is_system(referent))
        RAISE(EVENT_GC_REFERENCE, .object = referent, .class = object_class(referent),
              .cause = kind_names[kind],
              .facts = {{FACT(reference), .number = object_id(reference)}});
}

/* Returns the referent if it is dead. Otherwise it brings the cell up to date. */
static Object *dead_referent(const Discovery *discovery, Object *reference)
{
    HeapSlot *cell = referent_cell(reference);
    if (heap_slot_get(cell) && !discovery->survivor(heap_slot_get(cell), NULL))
        return heap_slot_get(cell);
    discovery->trace(cell, reference);
    return NULL;
}

static void clear_dead(Discovery *discovery, ReferenceKind kind)
{
    for (Object *reference; (reference = stack_pop(&discovery->found[kind]));) {
        Object *referent = dead_referent(discovery, reference);
        if (referent) {
            heap_slot_set(referent_cell(reference), NULL);
            add_to_pending(reference, referent, kind);
        }
    }
}

/* All are judged before any is revived, so that finalizable objects in a cycle die together. */
static void revive_for_finalizers(Discovery *discovery)
{
    ObjectStack *found = &discovery->found[REFERENCE_FINAL];
    size_t dead = 0;
    for (size_t i = 0; i < found->length; i++)
        if (dead_referent(discovery, found->items[i]))
            found->items[dead++] = found->items[i];
    found->length = dead;

    discovery->is_closed = true;
    for (Object *reference; (reference = stack_pop(found));) {
        SET_REF(reference, "next", reference);
        add_to_pending(reference, heap_slot_get(referent_cell(reference)), REFERENCE_FINAL);
        discovery->trace(referent_cell(reference), reference);
    }
    discovery->drain();
}

void references_process(Discovery *discovery)
{
    for (ReferenceKind kind = REFERENCE_SOFT; kind <= REFERENCE_PHANTOM; kind++) {
        size_t count = discovery->found[kind].length;
        int64_t start = count ? input_clock() : 0;
        if (kind == REFERENCE_FINAL)
            revive_for_finalizers(discovery);
        else
            clear_dead(discovery, kind);
        collection.stats.references[kind - REFERENCE_SOFT].count += count;
        collection.stats.references[kind - REFERENCE_SOFT].time +=
            count ? input_clock() - start : 0;
    }
}
