#include "engine/heap/tenuring.h"

#include "engine/heap/settings.h"

static unsigned max_threshold, target_percent;

void tenuring_init(void)
{
    max_threshold = settings_number("MaxTenuringThreshold", MAX_AGE, 0, MAX_AGE);
    target_percent = settings_number("TargetSurvivorRatio", 50, 0, 100);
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
