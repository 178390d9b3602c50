/* G1's latest decision, with its reason for each old region. */
#include "engine/heap/collectors/region_policy.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/reply.h"

enum {
    MOST_ROWS = 64
};

void put_collection_set(HeapReply *reply)
{
    const CollectionSet *set = &region_policy.set;
    CollectionSetRecord record = {.number = set->number,
                                  .log_id = set->log_id,
                                  .collection = set->kind ? set->kind->name : "",
                                  .goal = region_policy.goal,
                                  .fixed_time = set->fixed_time,
                                  .young_time = set->young_time,
                                  .old_time = set->old_time,
                                  .actual_time = set->actual_time,
                                  .eden_regions = set->eden_regions,
                                  .survivor_regions = set->survivor_regions,
                                  .eden_target = region_policy.eden_target,
                                  .eden_limit = region_policy.eden_limit};
    /* At the end of a pause, the policy has yet to hear of it. */
    if (!collection.is_active && set->number == collection.finished)
        record.actual_time = collection.stats.pause;
    for (guint i = 0; i < set->choices->len; i++) {
        const RegionChoice *choice = &g_array_index(set->choices, RegionChoice, i);
        RegionRow row = {.index = choice->region - memory.spaces,
                         .reason = choice->reason,
                         .live = choice->live,
                         .remembered = choice->remembered,
                         .time = choice->time};
        record.old_regions +=
            row.reason == REGION_REASON_MINIMUM || row.reason == REGION_REASON_FITS;
        if (i < MOST_ROWS)
            REPLY_ADD(record.rows, row);
        else
            record.rows_omitted++;
    }
    reply->collection_set = REPLY_COPY(record);
}
