/* The three things that a collector trades against each other: how long the program waits at a
 * time (latency), how much work is done in all (throughput), and how much memory the heap takes
 * (footprint). Times are by machine_time(), so they are the same with or without a seed. */
#pragma once

#include "engine/heap/collection.h"
#include "engine/protocol/schema/costs.h"

enum {
    MOST_COST_SLICES = 256
};

typedef struct {
    int64_t pauses, full_pauses, pause_time, pause_work;
    int64_t origin; /* of the slices: the program's first allocation */
    /* The run so far. When it outgrows them, every two slices become one. */
    int64_t slice_time;
    CostSlice slices[MOST_COST_SLICES];
    size_t slice_count;
} Costs;

extern Costs costs;

void costs_note_use(const HeapUsage *usage);
/* These have just ended. */
void costs_note_pause(const CollectionStats *stats, bool is_full);
void costs_note_stall(int64_t nanos);

/* What costs_note_use() would do at `time`, to a copy. */
void costs_add_use(Costs *copy, int64_t time, const HeapUsage *usage);
