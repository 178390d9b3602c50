#include "engine/heap/collectors/size_policy.h"

#include "engine/heap/collectors/generations.h"
#include "engine/heap/gc_threads.h"
#include "engine/model/flags.h"

#define LATEST_WEIGHT 0.5
#define GROWTH 2.0
#define SHRINKING_FOR_PAUSE 0.75
#define SHRINKING_FOR_FOOTPRINT 0.95
/* Memory is given back only when the goal is met with room to spare, or sizes would see-saw. */
#define COMFORTABLE 0.5
#define LONGEST_GOAL_MILLIS (INT64_MAX / 1000000)

typedef struct {
    size_t initial_size;
    int64_t last_time; /* when it was last resized */
    double pause, share;
} Generation;

SizePolicy size_policy;

static Generation young, old;
static bool adapts;

void size_policy_init(void)
{
    adapts = flag_is_on(FLAG_UseAdaptiveSizePolicy);
    if (flag_is_given(FLAG_MaxGCPauseMillis))
        size_policy.pause_goal =
            (int64_t)MIN(flag_number(FLAG_MaxGCPauseMillis), LONGEST_GOAL_MILLIS) * 1000000;
    size_policy.share_goal = 1 / (1 + (double)flag_number(FLAG_GCTimeRatio));
    young.initial_size = generations.young_size;
    old.initial_size = space_capacity(generations.old);
}

static void measure(Generation *generation)
{
    double pause = (double)collection_pause_so_far();
    double share = pause / (double)(machine_time() - generation->last_time);
    double weight = generation->last_time ? LATEST_WEIGHT : 1;
    generation->pause += weight * (pause - generation->pause);
    generation->share += weight * (share - generation->share);
    generation->last_time = machine_time();
}

static void announce(const Generation *generation, const char *reason, size_t before, size_t after)
{
    size_policy.decisions[size_policy.count++ % SIZE_DECISIONS_KEPT] =
        (SizeDecision){collection.stats.number,    generation == &old, reason, before, after,
                       (int64_t)generation->pause, generation->share};
    if (after != before)
        RAISE(EVENT_GC_RESIZE, .cause = reason,
              .facts = {{FACT(collection), .text = collection.stats.kind->name},
                        {FACT(space), .text = generation == &old ? "old" : "young"},
                        {FACT(before), .number = before},
                        {FACT(capacity), .number = after}});
}

static size_t scaled(size_t size, double factor)
{
    size = (size_t)((double)size * factor);
    return align_down(size, size < 2 * MB ? CARD_SIZE : 64 * KB);
}

/* The throughput and footprint goals, which both generations follow. */
static size_t size_for_share(const Generation *generation, size_t size, const char **reason)
{
    if (generation->share > size_policy.share_goal) {
        *reason = "throughput";
        return scaled(size, GROWTH);
    }
    bool may_shrink =
        generation->share < COMFORTABLE * size_policy.share_goal && size > generation->initial_size;
    *reason = may_shrink ? "footprint" : "met";
    return may_shrink ? MAX(scaled(size, SHRINKING_FOR_FOOTPRINT), generation->initial_size) : size;
}

static const char *reason_or_limit(const char *reason, size_t before, size_t wanted, size_t after)
{
    if (after != before || wanted == before)
        return reason;
    return wanted > before ? "largest" : "smallest";
}

static size_t wanted_young_size(size_t size, const char **reason)
{
    double goal = size_policy.pause_goal ? (double)size_policy.pause_goal : G_MAXDOUBLE;
    if (young.pause > goal) {
        *reason = "pause";
        return scaled(size, SHRINKING_FOR_PAUSE);
    }
    size_t wanted = size_for_share(&young, size, reason);
    if (wanted > size && young.pause * GROWTH > goal) {
        *reason = "conflict";
        return size;
    }
    return wanted;
}

void size_policy_resize_young(void)
{
    measure(&young);
    size_t before = generations.young_size;
    if (!adapts || generations.least_young_size == generations.max_young_size) {
        announce(&young, "fixed", before, before);
        return;
    }
    const char *reason;
    size_t wanted = wanted_young_size(before, &reason);
    generations_set_young_size(CLAMP(wanted, generations.least_young_size,
                                     MAX(before, generations_affordable_young_size())));
    size_t after = generations.young_size;
    announce(&young, reason_or_limit(reason, before, wanted, after), before, after);
}

void size_policy_resize_old(void)
{
    measure(&old);
    size_t before = collection.stats.before.spaces[collection.stats.before.count - 1].capacity;
    if (!adapts) {
        announce(&old, "fixed", before, space_capacity(generations.old));
        return;
    }
    const char *reason;
    size_t wanted = size_for_share(&old, before, &reason), live = space_used(generations.old);
    /* It stays between half full and an eighth, or the program's live data would not bound it. */
    size_t most = MAX(before, 8 * MAX(live, generations.young_size));
    space_resize(generations.old, CLAMP(wanted, 2 * live, MAX(most, 2 * live)));
    size_t after = space_capacity(generations.old);
    if (after > before && wanted <= before)
        reason = "live";
    announce(&old, reason_or_limit(reason, before, wanted, after), before, after);
}
