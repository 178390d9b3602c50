/* The topic "costs". */
#include "engine/heap/costs.h"

#include "engine/inspect/heap/heap.h"
#include "engine/inspect/reply.h"
#include "engine/model/machine.h"

CostsReply inspect_costs(const Nothing *params)
{
    Costs now = costs;
    HeapUsage usage = heap_usage();
    costs_add_use(&now, machine_time(), &usage);
    CostsReply reply = {
        .collector = heap_collector_name(),
        .time = machine_time() - now.origin,
        .program_time = MAX(machine_time() - now.origin - machine.gc_time, 0),
        .pauses = now.pauses,
        .full_pauses = now.full_pauses,
        .pause_time = now.pause_time,
        .pause_work = now.pause_work,
        .slice_time = now.slice_time,
    };
    /* A pause that is under way counts as neither yet. */
    int64_t under_way = collection.is_active ? collection_pause_so_far() : 0;
    reply.concurrent_work = MAX(reply.time - reply.program_time - now.pause_time - under_way, 0);
    for (const CostSlice *slice = now.slices; slice < now.slices + now.slice_count; slice++) {
        reply.longest = MAX(reply.longest, slice->longest);
        reply.most_used = MAX(reply.most_used, slice->most_used);
        reply.footprint = MAX(reply.footprint, slice->footprint);
        REPLY_ADD(reply.slices, *slice);
    }
    return reply;
}
