#include "engine/heap/pause_totals.h"

static PauseTotals totals = {.last_cause = NO_COLLECTION};
static PauseRecord recent[PAUSES_KEPT];
static HeapUsage first_usage;

/* HotSpot's logs name every collector's pauses alike. */
PauseType pause_type(const CollectionKind *kind)
{
    if (g_str_has_prefix(kind->title, "Pause Young"))
        return PAUSE_YOUNG;
    return g_str_has_prefix(kind->title, "Pause Full") ? PAUSE_FULL : PAUSE_IN_CYCLE;
}

void pause_totals_add(const CollectionStats *stats)
{
    PauseRecord *record = &recent[stats->number % PAUSES_KEPT];
    record->id = stats->id;
    record->before = (HeapSnapshot){stats->before, stats->metaspace_before, totals};
    PauseType type = pause_type(stats->kind);
    totals.counts[type]++;
    totals.times[type] += stats->end_time - stats->start_time;
    if (stats->cause)
        totals.last_cause = stats->cause;
    if (stats->desired_survivor_bytes)
        totals.desired_survivor_bytes = stats->desired_survivor_bytes;
    record->after = (HeapSnapshot){stats->after, stats->metaspace_after, totals};
    if (first_usage.count == 0)
        first_usage = stats->before;
}

const PauseTotals *pause_totals(void)
{
    return &totals;
}

const PauseRecord *pause_totals_recent(uint64_t number)
{
    return &recent[number % PAUSES_KEPT];
}

const HeapUsage *pause_totals_first_usage(void)
{
    return first_usage.count > 0 ? &first_usage : NULL;
}
