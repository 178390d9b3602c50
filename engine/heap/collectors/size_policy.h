/* Adaptive sizing: after each collection, the generation that was collected is resized towards
 * three goals, in this order.
 *
 *   pause        young pauses last no longer than MaxGCPauseMillis. Less survives a smaller Eden.
 *   throughput   at most 1 / (1 + GCTimeRatio) of the time goes to collecting. A larger generation
 *                is collected less often.
 *   footprint    once both are met, memory is given back, down to the size at the start.
 *
 * Times come from the work done (gc_threads.h), and are averaged with the latest weighing most. */
#pragma once

#include "engine/heap/collection.h"

typedef struct {
    uint64_t collection; /* its number */
    bool is_old;
    /* "pause", "throughput", "footprint", or "live" for what has survived. If the size stays,
     * "met", "conflict" between the first two, "smallest", "largest" or "fixed". */
    const char *reason;
    size_t before, after;
    int64_t pause; /* the average, in nanoseconds */
    double share;  /* of the time that went to collecting this generation: the average */
} SizeDecision;

enum {
    SIZE_DECISIONS_KEPT = 32
};

typedef struct {
    int64_t pause_goal; /* in nanoseconds, or 0 */
    double share_goal;
    uint64_t count;
    SizeDecision decisions[SIZE_DECISIONS_KEPT]; /* a ring */
} SizePolicy;

extern SizePolicy size_policy;

/* After generations_init(). */
void size_policy_init(void);
/* As the last work of a collection that allocation has made necessary. */
void size_policy_resize_young(void);
void size_policy_resize_old(void);
