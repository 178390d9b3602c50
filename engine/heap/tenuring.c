#include "engine/heap/tenuring.h"

#include "engine/heap/collection.h"
#include "engine/model/flags.h"

static unsigned max_threshold, target_percent;

void tenuring_init(void)
{
    if (flag_is_on(FLAG_AlwaysTenure))
        flag_set_ergonomic(FLAG_MaxTenuringThreshold, 0);
    max_threshold = flag_number(FLAG_MaxTenuringThreshold);
    target_percent = flag_number(FLAG_TargetSurvivorRatio);
    collection.tenuring_threshold = max_threshold;
}

void tenuring_adjust(size_t survivor_capacity)
{
    CollectionStats *stats = &collection.stats;
    stats->desired_survivor_bytes = MAX(8, align_down(survivor_capacity * target_percent / 100, 8));
    unsigned age = 1;
    for (uint64_t total = 0; age < MAX_AGE; age++) {
        total += stats->bytes_of_age[age];
        if (total > stats->desired_survivor_bytes)
            break;
    }
    stats->max_threshold = max_threshold;
    stats->next_threshold = collection.tenuring_threshold = MIN(age, max_threshold);
}
