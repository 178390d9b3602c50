#include "engine/heap/cards.h"

#include <string.h>

enum {
    LOOKAHEAD = 16
};

/* What a card refers to is seldom in the processor's cache. So each cell waits in a short queue,
 * while its object is fetched. */
typedef struct {
    Block targets;
    CellVisitor visit;
    struct {
        HeapSlot *cell;
        Object *holder;
    } queue[LOOKAHEAD];
    size_t next;
} Scan;

INLINE void enqueue(Scan *scan, HeapSlot *cell, Object *holder)
{
    size_t slot = scan->next++ % LOOKAHEAD;
    if (scan->queue[slot].cell)
        scan->visit(scan->queue[slot].cell, scan->queue[slot].holder);
    scan->queue[slot].cell = cell;
    scan->queue[slot].holder = holder;
}

INLINE void consider(Scan *scan, HeapSlot *cell, Object *holder)
{
    if (block_holds(scan->targets, heap_slot_get(cell))) {
        __builtin_prefetch(heap_slot_get(cell), 1);
        enqueue(scan, cell, holder);
    }
}

INLINE void scan_cells_between(Scan *scan, Object *object, Block card)
{
    const Class *class = object_class(object);
    if (class->element_kind == 'L') {
        HeapSlot *cell = MAX(element_slot(object, 0), (HeapSlot *)card.start);
        HeapSlot *end = element_slot(object, object->length);
        for (; cell < end && block_holds(card, cell); cell = heap_slot_after(cell, 1))
            consider(scan, cell, object);
        return;
    }
    for (uint32_t i = 0; i < class->reference_count; i++) {
        HeapSlot *cell = field_slot(object, class->reference_offsets[i]);
        if (block_holds(card, cell))
            consider(scan, cell, object);
    }
    if (class->reference_kind && block_holds(card, referent_cell(object)))
        consider(scan, referent_cell(object), object);
}

uint8_t *cards_walk_start(const void *address)
{
    size_t card = ((const uint8_t *)address - memory.base) / CARD_SIZE;
    return memory.base + card * CARD_SIZE - (size_t)memory.crossings[card] * 8;
}

Object *cards_find_block(const void *address)
{
    uint8_t *start = cards_walk_start(address);
    const Space *space = space_of(start);
    Object *block = space_block_at(space, start);
    while (block && (const void *)object_at(block, block_size(block)) <= address)
        block = space_block_at(space, object_at(block, block_size(block)));
    return block;
}

static void scan_card(Scan *scan, Block card)
{
    uint8_t *at = cards_walk_start(card.start);
    while (at < card.start + card.size) {
        Object *block = (Object *)at;
        at += block_size(block);
        if (at > card.start && !is_hole(block))
            SPECIALISED_BY_ENCODING(scan_cells_between(scan, block, card));
    }
}

size_t cards_scan(const Space *space, const uint8_t *top, Block targets, CellVisitor visit)
{
    Scan scan = {.targets = targets, .visit = visit};
    uint8_t *first = card_of(space->start);
    uint8_t *end = first + align_up(top - space->start, CARD_SIZE) / CARD_SIZE;
    size_t count = 0;
    for (uint8_t *card = first; (card = memchr(card, 1, end - card)); card++, count++) {
        uint8_t *start = space->start + (card - first) * CARD_SIZE;
        *card = 0;
        scan_card(&scan, (Block){start, MIN(CARD_SIZE, top - start)});
    }
    for (int i = 0; i < LOOKAHEAD; i++)
        enqueue(&scan, NULL, NULL);
    return count;
}

void cards_fill(const void *start, const void *end, bool dirty)
{
    if (start < end)
        memset(card_of(start), dirty, card_of((const uint8_t *)end - 1) + 1 - card_of(start));
}
