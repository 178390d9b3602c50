#include "engine/classfile/descriptor.h"
#include "engine/heap/cells.h"
#include "engine/heap/compaction.h"
#include "engine/inspect/header.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/heap/paths.h"
#include "engine/inspect/objects.h"

enum {
    MOST_FIELDS = 40,
    MOST_REFERRERS = 8,
};

static int by_offset(const void *a, const void *b)
{
    return (int)(*(const Field *const *)a)->offset - (int)(*(const Field *const *)b)->offset;
}

static void put_layout(ObjectDetails *record, const Object *object)
{
    const Class *class = object_class(object);
    size_t payload = class->element_kind ? 4 + ((size_t)object->length << class->element_shift) : 0;
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    for (; class; class = class->super)
        for (uint32_t i = 0; i < class->field_count; i++)
            if (!(class->fields[i].access & ACC_STATIC))
                g_ptr_array_add(fields, &class->fields[i]);
    g_ptr_array_sort(fields, by_offset);

    for (guint i = 0; i < fields->len; i++) {
        const Field *field = fields->pdata[i];
        payload += stored_size(field->kind);
        if (i >= MOST_FIELDS || !field->info)
            continue;
        FieldPlace row = {0};
        row.offset = field->offset;
        row.name = field->name;
        row.value = inspect_value_at(object_at(object, field->offset), field->kind);
        REPLY_ADD(record->layout, row);
    }
    record->padding = object_size(object) - OBJECT_HEADER_SIZE - payload;
}

static const Object *sought;
static bool was_found;

INLINE void compare_cell(HeapSlot *cell, Object *holder)
{
    if (G_UNLIKELY(heap_slot_get(cell) == sought || collection.is_evacuating))
        was_found |= heap_peek(cell) == sought;
}

static bool refers_to_sought(Object *holder)
{
    was_found = false;
    visit_cells(holder, compare_cell);
    return was_found;
}

/* The array that holds a class's statics would only repeat the static field. */
static bool is_array_of_statics(const Reachability *reachability, const Object *holder)
{
    Block block = {(uint8_t *)holder, object_size(holder)};
    for (guint i = 0; object_class(holder)->element_kind && i < reachability->roots->len; i++) {
        const Field *field = g_array_index(reachability->roots, ReachedRoot, i).field;
        if (field && block_holds(block, field->address))
            return true;
    }
    return false;
}

/* Its walk of the heap also serves the retained size. */
static void put_referrers(ObjectDetails *record, const Reachability *reachability,
                          const Object *object)
{
    int64_t count = 0;
    bool is_locked = false;
    for (guint i = 0; i < reachability->roots->len; i++) {
        const ReachedRoot *root = &g_array_index(reachability->roots, ReachedRoot, i);
        /* Its lock records and its monitor are one reason. */
        bool is_lock = root->object == object && root->root.kind == ROOT_MONITOR;
        bool repeats = is_lock && is_locked;
        is_locked |= is_lock;
        if (root->object == object && !repeats && count++ < MOST_REFERRERS)
            REPLY_ADD(record->referrers, root_step(root));
    }
    sought = object;
    FOR_EACH_SPACE(space) {
        FOR_EACH_OBJECT(holder, space) {
            retained_consider(reachability, holder);
            if (refers_to_sought(holder) && count++ < MOST_REFERRERS)
                REPLY_ADD(record->referrers, holder_step(holder, object));
        }
    }
    FOR_EACH_OBJECT(holder, &memory.system) {
        retained_consider(reachability, holder);
        if (reachability_liveness(reachability, holder) && refers_to_sought(holder) &&
            !is_array_of_statics(reachability, holder) && count++ < MOST_REFERRERS)
            REPLY_ADD(record->referrers, holder_step(holder, object));
    }
    record->referrer_count = count;
}

static void put_destination(ObjectDetails *record, const Object *object)
{
    const Move *moves = NULL;
    for (size_t i = 0, count = compaction_moves_ahead(&moves); i < count; i++)
        if (moves[i].from == object)
            SET_FIELD(record, destination, heap_offset_of(moves[i].to));
}

ObjectDetails object_details(const Reachability *reachability, Object *object)
{
    Liveness liveness = reachability_liveness(reachability, object);
    ObjectDetails record = {0};
    inspect_mention(object);
    inspect_put_object(&record.object, object, (ObjectView){.max_elements = DEFAULT_MAX_ELEMENTS});
    SET_FIELD(&record, reachable, liveness != LIVENESS_GARBAGE);
    record.softly = liveness == LIVENESS_SOFT;
    record.weakly = liveness == LIVENESS_WEAK;
    put_layout(&record, object);
    record.header = inspect_header(object);
    put_destination(&record, object);
    size_t index = reachability_index(reachability, object);
    if (index < reachability->count)
        record.path = path_steps(reachability, index);
    if (liveness == LIVENESS_STRONG)
        retained_begin(reachability, index);
    put_referrers(&record, reachability, object);
    if (liveness == LIVENESS_STRONG)
        retained_end(&record);
    return record;
}
