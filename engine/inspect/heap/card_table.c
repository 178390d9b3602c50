/* Some cards of the table, each with the references that a collector looks for on it. */
#include "engine/heap/cards.h"
#include "engine/heap/collectors/mod_union.h"
#include "engine/heap/collectors/region_table.h"
#include "engine/heap/marking.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

enum {
    MOST_CARDS = 8,
    MOST_OBJECTS = 6,
    MOST_LINKS = 4, /* of one card */
};

static struct {
    CardRecord *record;
    Block bytes;
    const Space *region; /* whose remembered set is asked for, or NULL */
} listed;

static bool leaves_its_space(const Object *holder, const Object *target)
{
    return in_program_heap(target) && space_of(target) != space_of(holder);
}

static bool is_black_to_white(const Object *holder, const Object *target)
{
    return marking.is_active && marking.is_incremental && !barriers.keeps_snapshot &&
           marking_covers(holder) && is_scanned(holder) && !marking_is_live(target);
}

static void list_link(HeapSlot *cell, Object *holder)
{
    Object *target = block_holds(listed.bytes, cell) ? heap_peek(cell) : NULL;
    if (!target || (listed.region && space_of(target) != listed.region))
        return;
    bool is_followed = collection.is_active && holder == collection.edge.holder &&
                       stop_context.event && heap_current(stop_context.event->object) == target;
    if (!is_followed && !leaves_its_space(holder, target) && !is_black_to_white(holder, target))
        return;
    listed.record->is_read |= is_followed;
    if (listed.record->link_count++ >= MOST_LINKS)
        return;
    const Class *class = object_class(holder);
    CardLink link = {.holder = inspect_reference(holder),
                     .target = inspect_reference(target),
                     .space = space_of(target)->name,
                     .is_white = is_black_to_white(holder, target)};
    if (memory.region_shift) {
        SET_FIELD(&link, holder_region, space_of(holder) - memory.spaces);
        link.target_region = space_of(target) - memory.spaces;
    }
    link.member = reply_keep(
        class->element_kind
            ? g_strdup_printf("[%zu]", ((uint8_t *)cell - (uint8_t *)element_slot(holder, 0)) /
                                           (size_t)heap_slot_size())
            : reachability_member(holder, target));
    REPLY_ADD(listed.record->links, link);
}

static bool matters(const uint8_t *start)
{
    if (listed.region)
        return remembered_set_lists(listed.region, start);
    const Object *holder = collection.is_active ? collection.edge.holder : NULL;
    return *card_of(start) || mod_union_has(start) ||
           (holder && block_holds((Block){(uint8_t *)start, CARD_SIZE}, holder));
}

/* An array may be far longer than a card. */
static void list_links(Object *holder)
{
    if (object_class(holder)->element_kind != 'L') {
        visit_cells(holder, list_link);
        return;
    }
    HeapSlot *cell = MAX(element_slot(holder, 0), (HeapSlot *)listed.bytes.start);
    for (; cell < element_slot(holder, holder->length) && block_holds(listed.bytes, cell);
         cell = heap_slot_after(cell, 1))
        list_link(cell, holder);
}

static CardRecord card_record(const Space *space, uint8_t *start)
{
    CardRecord record = {.index = (start - memory.program) / CARD_SIZE,
                         .dirty = *card_of(start),
                         .matters = matters(start),
                         .saved = mod_union_has(start)};
    listed.record = &record;
    listed.bytes = (Block){start, CARD_SIZE};
    for (Object *object = space_object_at(space, (uint8_t *)cards_find_block(start) ?: space->top);
         object && (uint8_t *)object < start + CARD_SIZE;
         object = space_object_at(space, object_at(object, object_size(object)))) {
        if (record.object_count++ < MOST_OBJECTS)
            REPLY_ADD(record.objects, inspect_reference(object));
        list_links(object);
    }
    listed.record = NULL;
    return record;
}

typedef struct {
    const Space *space;
    uint8_t *start;
} CardPlace;

static int by_address(const void *a, const void *b)
{
    const uint8_t *first = ((const CardPlace *)a)->start, *second = ((const CardPlace *)b)->start;
    return (first > second) - (first < second);
}

/* Objects are being moved about, and the crossing map is for where they will be. */
static bool is_compacting(void)
{
    return collection.is_active && !collection.is_evacuating && !marking.is_incremental &&
           g_str_has_prefix(collection.stats.kind->name, "full");
}

void put_card_table(HeapReply *reply, const HeapParams *params)
{
    CardTableRecord table = {.skipped = MAX(params->first_card, 0)};
    listed.region = NULL;
    if (params->has_remembered_by && memory.region_shift &&
        (uint64_t)params->remembered_by < memory.space_count) {
        listed.region = &memory.spaces[params->remembered_by];
        SET_FIELD(&table, remembered_by, params->remembered_by);
    }
    CardPlace chosen[MOST_CARDS], clean[MOST_CARDS];
    size_t count = 0, clean_count = 0;
    FOR_EACH_SPACE(space) {
        for (size_t i = 0; space->has_cards && i < cards_in_use(space); i++) {
            CardPlace place = {space, space->start + i * CARD_SIZE};
            table.count++;
            table.dirty += *card_of(place.start);
            if (!matters(place.start)) {
                if (clean_count < MOST_CARDS)
                    clean[clean_count++] = place;
            } else if (table.mattering++ >= table.skipped && count < MOST_CARDS) {
                chosen[count++] = place;
            }
        }
    }
    for (size_t i = 0; i < clean_count && count < MOST_CARDS && !listed.region; i++)
        chosen[count++] = clean[i];
    qsort(chosen, count, sizeof *chosen, by_address);
    for (size_t i = 0; i < count && !is_compacting(); i++)
        REPLY_ADD(table.cards, card_record(chosen[i].space, chosen[i].start));
    reply->card_table = REPLY_COPY(table);
}
