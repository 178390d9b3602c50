/* How full and how fragmented CMS's old space is, and how far its cycle has come. */
#include "engine/heap/collectors/cms.h"

#include "engine/heap/cards.h"
#include "engine/heap/collectors/cms_space.h"
#include "engine/heap/collectors/generations.h"
#include "engine/heap/collectors/mod_union.h"
#include "engine/heap/cycle.h"
#include "engine/heap/marking.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/reply.h"

static void count_hole(CmsRecord *record, size_t size)
{
    record->holes += size > 0;
    record->largest_hole = MAX(record->largest_hole, (int64_t)size);
}

static void count_colour(CmsRecord *record, const Reachability *reachability, const Object *object)
{
    if (!is_reached(object)) {
        record->white++;
        return;
    }
    ++*(is_scanned(object) ? &record->black : &record->grey);
    if (reachability_liveness(reachability, object) == LIVENESS_GARBAGE) {
        record->floating++;
        record->floating_bytes += (int64_t)object_size(object);
    }
}

static void count_blocks(CmsRecord *record, const Reachability *reachability, const Space *old)
{
    record->has_floating = true;
    count_hole(record, space_room(old));
    FOR_EACH_BLOCK(block, old) {
        if (is_hole(block))
            count_hole(record, block_size(block));
        else if (marking.is_incremental)
            count_colour(record, reachability, block);
    }
}

void put_cms(HeapReply *reply, const Reachability *reachability)
{
    const Space *old = generations.old;
    CmsRecord record = {.used = space_used(old),
                        .capacity = space_capacity(old),
                        .initiating = cms_initiating_bytes(),
                        .refused = cms_refused_bytes(),
                        .cycles = cycle.finished,
                        .abandoned = cycle.abandoned};
    if (cms_space_swept_to())
        SET_FIELD(&record, swept, cms_space_swept_to() - memory.program);
    if (marking.is_incremental && !marking.is_complete)
        for (const uint8_t *card = old->start; card < old->top; card += CARD_SIZE)
            record.changed_cards += *card_of(card) || mod_union_has(card);
    if (reachability)
        count_blocks(&record, reachability, old);
    reply->cms = REPLY_COPY(record);
}
