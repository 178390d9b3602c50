#include "engine/heap/costs.h"

#include "engine/model/machine.h"

enum {
    FIRST_SLICE_TIME = 64
};

Costs costs = {.slice_time = FIRST_SLICE_TIME};

/* A slice without a footprint has seen no use yet. */
static void merge(CostSlice *into, CostSlice other)
{
    if (other.longest > into->longest) {
        into->longest = other.longest;
        into->collection = other.collection;
        into->is_full = other.is_full;
    }
    if (!other.footprint)
        return;
    into->least_used = into->footprint ? MIN(into->least_used, other.least_used) : other.least_used;
    into->most_used = MAX(into->most_used, other.most_used);
    into->footprint = MAX(into->footprint, other.footprint);
}

static void halve(Costs *all)
{
    for (size_t i = 0; i < MOST_COST_SLICES; i++) {
        CostSlice slice = all->slices[i];
        all->slices[i] = (CostSlice){0};
        merge(&all->slices[i / 2], slice);
    }
    all->slice_count = (all->slice_count + 1) / 2;
    all->slice_time *= 2;
}

static void add(Costs *all, int64_t time, CostSlice news)
{
    if (all->slice_count == 0)
        all->origin = time;
    time -= all->origin;
    while (time / all->slice_time >= MOST_COST_SLICES)
        halve(all);
    size_t index = MAX(time, 0) / all->slice_time;
    merge(&all->slices[index], news);
    all->slice_count = MAX(all->slice_count, index + 1);
}

void costs_add_use(Costs *copy, int64_t time, const HeapUsage *usage)
{
    CostSlice slice = {.least_used = (gint64)usage->used, .most_used = (gint64)usage->used};
    for (int i = 0; i < usage->count; i++)
        slice.footprint += (gint64)usage->spaces[i].capacity;
    add(copy, time, slice);
}

void costs_note_use(const HeapUsage *usage)
{
    costs_add_use(&costs, machine_time(), usage);
}

void costs_note_pause(const CollectionStats *stats, bool is_full)
{
    int64_t start = machine_time() - stats->pause;
    costs.pauses++;
    costs.full_pauses += is_full;
    costs.pause_time += stats->pause;
    costs.pause_work += stats->work_time;
    add(&costs, start,
        (CostSlice){
            .longest = stats->pause, .collection = (gint64)stats->number, .is_full = is_full});
    costs_add_use(&costs, start, &stats->before);
    costs_note_use(&stats->after);
}

void costs_note_stall(int64_t nanos)
{
    add(&costs, machine_time() - nanos, (CostSlice){.longest = nanos});
}
