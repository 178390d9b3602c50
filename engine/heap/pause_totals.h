/* How many pauses there have been and how long they took, in the three types that jstat counts, and
 * the heap on both sides of the latest few. Nothing in the machine reads this. */
#pragma once

#include "engine/heap/collection.h"

#define NO_COLLECTION "No GC"

typedef enum {
    PAUSE_YOUNG,
    PAUSE_FULL,
    PAUSE_IN_CYCLE, /* a part of a concurrent cycle, such as the remark */
    PAUSE_TYPES,
} PauseType;

typedef struct {
    uint64_t counts[PAUSE_TYPES];
    int64_t times[PAUSE_TYPES]; /* in nanoseconds */
    const char *last_cause;
    uint64_t desired_survivor_bytes;
} PauseTotals;

typedef struct {
    HeapUsage usage;
    size_t metaspace;
    PauseTotals totals;
} HeapSnapshot;

typedef struct {
    uint64_t id; /* the n of the log's GC(n) */
    HeapSnapshot before, after;
} PauseRecord;

enum {
    PAUSES_KEPT = 8
};

PauseType pause_type(const CollectionKind *kind);

static inline bool pause_is_young(const CollectionKind *kind)
{
    return pause_type(kind) == PAUSE_YOUNG;
}

static inline bool pause_is_full(const CollectionKind *kind)
{
    return pause_type(kind) == PAUSE_FULL;
}

void pause_totals_add(const CollectionStats *stats);

const PauseTotals *pause_totals(void);
/* One of the latest PAUSES_KEPT, by its number. */
const PauseRecord *pause_totals_recent(uint64_t number);
/* The heap as the first pause found it, before it could be resized; or NULL. */
const HeapUsage *pause_totals_first_usage(void);
