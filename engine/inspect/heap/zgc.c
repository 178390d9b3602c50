/* The program's references with their colours, and the forwarding tables. */
#include "engine/heap/cells.h"
#include "engine/heap/collectors/load_barrier.h"
#include "engine/heap/collectors/relocation.h"
#include "engine/heap/marking.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

enum {
    MOST_REFERENCES = 24,
    MOST_OF_ONE_ARRAY = 8,
    MOST_SEARCHED = 4096, /* objects, nearest to the roots first */
    MOST_TABLES = 6,
    MOST_ROWS = 6,
};

static ColouredBits bits_record(uintptr_t bits)
{
    return (ColouredBits){.colour = bits & COLOUR_MARKED0   ? REFERENCE_MARKED0
                                    : bits & COLOUR_MARKED1 ? REFERENCE_MARKED1
                                                            : REFERENCE_REMAPPED,
                          .address = (uint8_t *)uncoloured(bits) - memory.program};
}

static bool was_just_healed(const HeapSlot *cell)
{
    return stop_context.event && stop_context.event->kind == EVENT_GC_BARRIER &&
           cell == healings.cell;
}

/* Takes the name. Past the limit, only the reference that the event is about gets in. */
static void put_reference(ZgcRecord *record, const HeapSlot *cell, Object *holder, char *name)
{
    g_autofree char *owned = name;
    Object *target = heap_peek(cell);
    if (!target || !in_program_heap(target) ||
        (record->references.count >= MOST_REFERENCES && !was_just_healed(cell)))
        return;
    ColouredReference row = {.name = reply_keep(g_steal_pointer(&owned)),
                             .bits = bits_record(heap_slot_bits(cell)),
                             .target = inspect_reference(target),
                             .present = (int64_t)heap_offset_of(target)};
    if (holder)
        row.holder = inspect_reference(holder);
    if (was_just_healed(cell))
        row.before = REPLY_COPY(bits_record(healings.before));
    REPLY_ADD(record->references, row);
}

static void put_statics(ZgcRecord *record, const Class *class)
{
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
        if (field->address && field->kind == 'L' &&
            (class->is_user || was_just_healed(field->address)))
            put_reference(record, field->address, NULL, g_strdup(field->name));
}

static void put_members(ZgcRecord *record, Object *holder)
{
    const Class *class = object_class(holder);
    for (int32_t i = 0; class->element_kind == 'L' && i < holder->length; i++)
        if (i < MOST_OF_ONE_ARRAY || was_just_healed(element_slot(holder, i)))
            put_reference(record, element_slot(holder, i), holder, g_strdup_printf("[%d]", i));
    for (; class; class = class->super)
        for (const Field *field = class->fields; field < class->fields + class->field_count;
             field++)
            if (field->offset && field->kind == 'L')
                put_reference(record, field_slot(holder, field->offset), holder,
                              g_strconcat(".", field->name, NULL));
}

static int oldest_first(const void *a, const void *b)
{
    int64_t first = object_id(*(Object *const *)a), second = object_id(*(Object *const *)b);
    return (first > second) - (first < second);
}

static void put_references(ZgcRecord *record, const Reachability *reachability)
{
    FOR_EACH_CLASS(class)
        put_statics(record, class);
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    for (size_t i = 0; reachability && i < MIN(reachability->count, MOST_SEARCHED); i++) {
        Object *object = reachability->objects[i];
        if (in_program_heap(object) &&
            (object_class(object)->is_user || mark_is_own_array(object->mark)))
            g_ptr_array_add(holders, object);
    }
    if (was_just_healed(healings.cell) && healings.holder &&
        !g_ptr_array_find(holders, healings.holder, NULL))
        g_ptr_array_add(holders, healings.holder);
    g_ptr_array_sort(holders, oldest_first);
    for (guint i = 0; i < holders->len; i++)
        put_members(record, holders->pdata[i]);
}

/* Keeps the lowest few addresses, in order. */
static void keep_lowest(GPtrArray *lowest, Object *address)
{
    guint place = lowest->len;
    while (place > 0 && address < (Object *)lowest->pdata[place - 1])
        place--;
    if (place < MOST_ROWS)
        g_ptr_array_insert(lowest, (int)place, address);
    g_ptr_array_set_size(lowest, (int)MIN(lowest->len, MOST_ROWS));
}

static ForwardingRow forwarding_row(Object *from)
{
    ForwardingRow row = {.from = (int64_t)heap_offset_of(from)};
    if (!relocation_awaits(from))
        SET_FIELD(&row, to, heap_offset_of(forwarding_find(from)));
    /* Once marking is complete, an old table may name what has died since. */
    if (!marking.is_complete)
        row.object = inspect_reference(forwarding_find(from));
    return row;
}

static void put_rows(ForwardingRecord *record, const ForwardingTable *table, Object *focus)
{
    g_autoptr(GPtrArray) origins = g_ptr_array_new();
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].is_used)
            keep_lowest(origins,
                        (Object *)(table->page->start + (size_t)table->entries[i].from * 8));
    if (table->moved_objects < table->live_objects)
        FOR_EACH_OBJECT(object, table->page)
            keep_lowest(origins, object);
    if (focus && !g_ptr_array_find(origins, focus, NULL))
        g_ptr_array_add(origins, focus);
    for (guint i = 0; i < origins->len; i++)
        REPLY_ADD(record->rows, forwarding_row(origins->pdata[i]));
}

/* Where the object lay that the event on screen has moved or looked up, if on this page. */
static Object *origin_in(const ForwardingTable *table)
{
    const Event *event = stop_context.event;
    const Object *origin = NULL;
    if (event && event->kind == EVENT_GC_MOVE)
        origin = collection.edge.origin;
    else if (was_just_healed(healings.cell) && uncoloured(healings.before) != event->object)
        origin = uncoloured(healings.before);
    return origin && space_of(origin) == table->page ? (Object *)origin : NULL;
}

static void put_tables(ZgcRecord *record)
{
    const GPtrArray *set = relocation_set();
    record->table_count = set->len;
    for (guint i = 0; i < set->len; i++) {
        const ForwardingTable *table = set->pdata[i];
        if (i >= MOST_TABLES && !origin_in(table))
            continue;
        ForwardingRecord row = {.start = table->page->start - memory.program,
                                .live = (int64_t)table->live_bytes,
                                .objects = (int64_t)table->live_objects,
                                .moved = (int64_t)table->moved_objects,
                                .is_freed = table->is_freed,
                                .is_in_place = table->is_in_place};
        put_rows(&row, table, origin_in(table));
        REPLY_ADD(record->tables, row);
    }
}

void put_zgc(HeapReply *reply, const Reachability *reachability)
{
    ZgcRecord record = {.good = bits_record(colours.good).colour,
                        .marked = (int64_t)healings.counts[HEALED_MARKED],
                        .relocated = (int64_t)healings.counts[HEALED_RELOCATED]};
    for (HealingKind kind = 0; kind < HEALING_KINDS; kind++)
        record.healed += (int64_t)healings.counts[kind];
    put_references(&record, reachability);
    put_tables(&record);
    reply->zgc = REPLY_COPY(record);
}
