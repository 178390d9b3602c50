#include "engine/heap/cards.h"

#include <string.h>

static void visit_cells_between(Object *object, Block card, CellVisitor visit)
{
    const Class *class = object_class(object);
    if (class->element_kind == 'L') {
        Object **cell = MAX(ELEMENTS(Object *, object), (Object **)card.start);
        Object **end = ELEMENTS(Object *, object) + object->length;
        for (; cell < end && block_holds(card, cell); cell++)
            visit(cell, object);
        return;
    }
    for (uint32_t i = 0; i < class->reference_count; i++) {
        Object **cell = object_at(object, class->reference_offsets[i]);
        if (block_holds(card, cell))
            visit(cell, object);
    }
    if (class->reference_kind && block_holds(card, referent_cell(object)))
        visit(referent_cell(object), object);
}

static void scan_card(Block card, CellVisitor visit)
{
    uint8_t *at = card.start - (size_t)memory.crossings[(card.start - memory.base) / CARD_SIZE] * 8;
    while (at < card.start + card.size) {
        Object *block = (Object *)at;
        at += block_size(block);
        if (at > card.start && !is_hole(block))
            visit_cells_between(block, card, visit);
    }
}

size_t cards_scan(const Space *space, const uint8_t *top, CellVisitor visit)
{
    uint8_t *first = card_of(space->start);
    uint8_t *end = first + align_up(top - space->start, CARD_SIZE) / CARD_SIZE;
    size_t count = 0;
    for (uint8_t *card = first; (card = memchr(card, 1, end - card)); card++, count++) {
        uint8_t *start = space->start + (card - first) * CARD_SIZE;
        *card = 0;
        scan_card((Block){start, MIN(CARD_SIZE, top - start)}, visit);
    }
    return count;
}

void cards_fill(const void *start, const void *end, bool dirty)
{
    if (start < end)
        memset(card_of(start), dirty, card_of((const uint8_t *)end - 1) + 1 - card_of(start));
}

void heap_copy_references(Object **to, Object *const *from, size_t count)
{
    if (G_UNLIKELY(heap.keeps_snapshot))
        for (size_t i = 0; i < count; i++)
            heap_snapshot_keep(to[i]);
    memmove(to, from, count * sizeof *to);
    cards_fill(to, to + count, true);
}
