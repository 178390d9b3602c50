#include "engine/memory_model/final_fields.h"

#include "engine/heap/heap.h"

enum {
    MAX_SEARCHED = 1024 /* references */
};

typedef struct {
    Object *object;
    bool is_frozen; /* a final field led to it */
} Reached;

typedef struct {
    Reached queue[MAX_SEARCHED];
    uint32_t count;
    GHashTable *seen[2]; /* by is_frozen */
    bool has_overflowed;
} Search;

/* For when there was too much to search. */
static uint64_t all_frozen_at;

static uint64_t frozen_at(const Shadow *shadow)
{
    /* A static field is not reached through anything. */
    return shadow->id ? MAX(shadow->frozen_at, all_frozen_at) : 0;
}

bool write_is_frozen(const Shadow *shadow, Access write)
{
    return write.step <= frozen_at(shadow);
}

static void reach(Search *search, Object *object, bool is_frozen)
{
    if (!object || heap_is_system(object) || !g_hash_table_add(search->seen[is_frozen], object))
        return;
    if (search->count == MAX_SEARCHED)
        search->has_overflowed = true;
    else
        search->queue[search->count++] = (Reached){object, is_frozen};
}

static void follow_references(Search *search, Reached from)
{
    const Object *object = from.object;
    const Class *class = object_class(object);
    if (class->element_kind == 'L') {
        search->has_overflowed |= object->length > MAX_SEARCHED;
        for (int32_t i = 0; i < object->length && !search->has_overflowed; i++)
            reach(search, heap_peek(element_slot(object, i)), from.is_frozen);
    }
    for (; class; class = class->super) {
        for (const Field *field = class->fields; field < class->fields + class->field_count;
             field++)
            if (field->kind == 'L' && !(field->access & ACC_STATIC))
                reach(search, heap_peek(field_slot(object, field->offset)),
                      from.is_frozen || (field->access & ACC_FINAL));
    }
}

void final_fields_freeze_from(Object *object, const Shadow *source, Access publication)
{
    /* A loop that polls a reference needs only one search. */
    static int64_t last_object;
    static uint64_t last_step;
    bool is_frozen = write_is_frozen(source, publication);
    uint64_t step = is_frozen ? frozen_at(source) : publication.step;
    object = heap_current(object);
    if (!object || step <= all_frozen_at || (step == last_step && object_id(object) == last_object))
        return;
    last_object = object_id(object);
    last_step = step;
    const Shadow *known = shadow_find(object);
    if (known && known->frozen_at >= step)
        return;

    static Search search;
    search.count = 0;
    search.has_overflowed = false;
    search.seen[false] = g_hash_table_new(NULL, NULL);
    search.seen[true] = g_hash_table_new(NULL, NULL);
    reach(&search, object, is_frozen);
    for (uint32_t i = 0; i < search.count && !search.has_overflowed; i++) {
        Reached reached = search.queue[i];
        /* Without a shadow there is no write to freeze. */
        Shadow *shadow = reached.is_frozen ? shadow_find(reached.object) : NULL;
        if (shadow)
            shadow->frozen_at = MAX(shadow->frozen_at, step);
        follow_references(&search, reached);
    }
    g_hash_table_unref(search.seen[false]);
    g_hash_table_unref(search.seen[true]);
    if (search.has_overflowed)
        all_frozen_at = step;
}

bool field_leads_to_frozen(const Field *field)
{
    return (field->access & (ACC_FINAL | ACC_STATIC)) == ACC_FINAL && field->kind == 'L' &&
           field->owner->name != SYMBOL("java/lang/String");
}

static bool has_final_references(const Class *class)
{
    enum {
        UNKNOWN,
        NO,
        YES
    };
    static uint8_t answers[MAX_CLASSES];
    if (answers[class->id] == UNKNOWN) {
        bool has = class->super && has_final_references(class->super);
        for (uint32_t i = 0; i < class->field_count; i++)
            has |= field_leads_to_frozen(&class->fields[i]);
        answers[class->id] = has ? YES : NO;
    }
    return answers[class->id] == YES;
}

void final_fields_note_store(Object *object)
{
    if (!in_program_heap(object) || !has_final_references(object_class(object)))
        return;
    Shadow *shadow = shadow_of(object, false);
    /* Other threads get the object from the first that stores it, so their stores add nothing. */
    if (!shadow)
        all_frozen_at = machine.steps;
    else if (!shadow->publication.thread || shadow->publication.thread == machine.thread->id)
        shadow->publication = (Access){.step = machine.steps, .thread = machine.thread->id};
}

void final_fields_note_read(Object *holder)
{
    Shadow *shadow = in_program_heap(holder) ? shadow_find(holder) : NULL;
    if (!shadow || happens_before(shadow->publication, current_clock()))
        return;
    final_fields_freeze_from(holder, shadow, shadow->publication);
    shadow->publication.step = 0; /* one search is enough */
}
