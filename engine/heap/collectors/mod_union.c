#include "engine/heap/collectors/mod_union.h"

#include "engine/heap/cards.h"

static uint8_t *saved; /* a byte for each card */

void mod_union_init(void)
{
    saved = memory_map_zeros((memory.end - memory.base) / CARD_SIZE + 1);
}

static uint8_t *saved_card_of(const void *address)
{
    return saved + ((const uint8_t *)address - memory.base) / CARD_SIZE;
}

static void copy_dirty(uint8_t *to, const uint8_t *from, size_t count)
{
    for (const uint8_t *card = from; (card = memchr(card, 1, from + count - card)); card++)
        to[card - from] = 1;
}

void mod_union_save(const Space *space)
{
    copy_dirty(saved_card_of(space->start), card_of(space->start), cards_in_use(space));
}

void mod_union_restore(const Space *space)
{
    copy_dirty(card_of(space->start), saved_card_of(space->start), cards_in_use(space));
    memset(saved_card_of(space->start), 0, cards_in_use(space));
}

bool mod_union_has(const void *address)
{
    return saved && *saved_card_of(address);
}
