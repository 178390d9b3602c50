/* G1's policy: how to keep a pause within -XX:MaxGCPauseMillis. A pause costs about as much as it
 * copies, so the policy learns from earlier pauses how much of Eden survives and what a byte costs.
 * From that it decides how many regions Eden may have, and which old regions to add to the
 * collection set: garbage first, that is, those that free the most for their time. */
#pragma once

#include "engine/heap/collectors/region_table.h"
#include "engine/protocol/schema/collectors.h"

/* What was decided about an old or humongous region. Times are predicted, in nanoseconds. */
typedef struct {
    Space *region;
    RegionReason reason;
    size_t live, remembered;
    uint64_t time;
} RegionChoice;

/* The latest decision: the collection set of a pause, or the candidates that marking has left. */
typedef struct {
    uint64_t number; /* of the collection that made it; 0 before the first */
    uint64_t log_id;
    const CollectionKind *kind;
    size_t eden_regions, survivor_regions;
    uint64_t fixed_time, young_time, old_time;
    uint64_t actual_time; /* once the pause has ended */
    GArray *choices;      /* of RegionChoice: the candidates in order, and then the others */
} CollectionSet;

typedef struct {
    uint64_t goal;        /* in nanoseconds */
    size_t eden_target;   /* in regions */
    EdenLimit eden_limit; /* what decided it */
    size_t initiating_percent;
    GPtrArray *candidates; /* old regions for mixed collections, the most rewarding last */
    CollectionSet set;
} RegionPolicy;

extern RegionPolicy region_policy;

void region_policy_init(void);
size_t region_policy_survivor_target(void);
/* Whether the old regions, with a humongous object of `needed` bytes, call for marking. */
bool region_policy_wants_marking(size_t needed);

/* Condemns the regions of this pause: the young ones, some candidates if it `is_mixed`, and the
 * humongous arrays that may be dead. */
void region_policy_choose(bool is_mixed);
/* After that pause. */
void region_policy_learn(void);
/* After each pause, and whenever the number of free regions has changed otherwise. */
void region_policy_size_eden(void);

/* Once marking has shown how much of each old region is alive. */
void region_policy_find_candidates(void);
void region_policy_drop_candidates(void);
