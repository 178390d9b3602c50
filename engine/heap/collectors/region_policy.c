#include "engine/heap/collectors/region_policy.h"

#include "engine/heap/cells.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/marking.h"
#include "engine/model/flags.h"

enum {
    /* A humongous array with more cards in its remembered set is hardly dead, and dear to check. */
    MOST_EAGER_CARDS = 32,
};

RegionPolicy region_policy;

static struct {
    size_t least_young, most_young, reserve, waste, most_old, most_live; /* all in percent */
    size_t mixed_count;
} limits;

/* Averages over the pauses so far, in which the later ones weigh more. */
static struct {
    double survival; /* the share of the young bytes that lives */
    double fixed_time, time_per_byte;
} usual = {.survival = 1,
           .fixed_time = COST_PAUSE,
           .time_per_byte = COST_MOVE / 32.0 + COST_MOVE_PER_KB / 1024.0};

static size_t least_per_mixed;
static size_t young_bytes, old_bytes, old_cards; /* of the pause under way */

void region_policy_init(void)
{
    limits.least_young = flag_number(FLAG_G1NewSizePercent);
    limits.most_young = flag_number(FLAG_G1MaxNewSizePercent);
    if (limits.least_young > limits.most_young)
        machine_fail("-XX:G1NewSizePercent must not be larger than -XX:G1MaxNewSizePercent");
    limits.reserve = flag_number(FLAG_G1ReservePercent);
    limits.waste = flag_number(FLAG_G1HeapWastePercent);
    limits.most_old = flag_number(FLAG_G1OldCSetRegionThresholdPercent);
    limits.most_live = flag_number(FLAG_G1MixedGCLiveThresholdPercent);
    limits.mixed_count = MAX(1, flag_number(FLAG_G1MixedGCCountTarget));
    region_policy.goal = MIN(flag_number(FLAG_MaxGCPauseMillis), UINT32_MAX) * 1000000;
    region_policy.initiating_percent = flag_number(FLAG_InitiatingHeapOccupancyPercent);
    region_policy.candidates = g_ptr_array_new();
    region_policy.set.choices = g_array_new(false, false, sizeof(RegionChoice));
    region_policy_size_eden();
}

static size_t percent_of_regions(size_t percent)
{
    return (memory.space_count * percent + 99) / 100;
}

size_t region_policy_survivor_target(void)
{
    return MAX(1, memory.space_count / 16);
}

bool region_policy_wants_marking(size_t needed)
{
    size_t old = regions_with_role(REGION_OLD) + regions_with_role(REGION_HUMONGOUS);
    size_t bytes = old * region_size() + needed;
    return bytes && bytes * 100 >= heap_capacity() * region_policy.initiating_percent;
}

/* Predictions */

static uint64_t young_time(size_t bytes)
{
    return (uint64_t)((double)bytes * usual.survival * usual.time_per_byte);
}

static uint64_t old_time(const Space *region)
{
    return (uint64_t)((double)space_used(region) * usual.time_per_byte) +
           remembered_set_size(region) * COST_CARD;
}

static double averaged(double average, double latest)
{
    return 0.7 * average + 0.3 * latest;
}

void region_policy_learn(void)
{
    const CollectionStats *stats = &collection.stats;
    region_policy.set.actual_time = stats->pause;
    double copying = (double)(stats->charged - stats->old_cards * COST_CARD),
           rest = (double)stats->pause - copying;
    usual.fixed_time =
        averaged(usual.fixed_time, MAX(COST_PAUSE, rest - (double)old_cards * COST_CARD));
    if (stats->moved_bytes)
        usual.time_per_byte = averaged(usual.time_per_byte, copying / (double)stats->moved_bytes);
    if (young_bytes) {
        size_t survived = stats->moved_bytes - MIN(old_bytes, stats->moved_bytes);
        double share = (double)survived / (double)young_bytes;
        /* To expect too few survivors costs a missed goal, so a rise is believed at once. */
        usual.survival = MAX(share, averaged(usual.survival, share));
    }
}

/* The young generation */

static void limit_eden(size_t most, EdenLimit limit)
{
    if (most < region_policy.eden_target) {
        region_policy.eden_target = most;
        region_policy.eden_limit = limit;
    }
}

static size_t minus(size_t a, size_t b)
{
    return a - MIN(a, b);
}

/* What the goal leaves for the young regions, beside the old ones that the next pause may take. */
static uint64_t time_for_young(void)
{
    const GPtrArray *candidates = region_policy.candidates;
    uint64_t taken = (uint64_t)usual.fixed_time;
    size_t most = MAX(least_per_mixed, percent_of_regions(limits.most_old));
    for (size_t i = minus(candidates->len, most); i < candidates->len; i++)
        taken += old_time(candidates->pdata[i]);
    return minus(region_policy.goal, taken);
}

void region_policy_size_eden(void)
{
    size_t survivors = regions_with_role(REGION_SURVIVOR);
    region_policy.eden_target = SIZE_MAX;
    limit_eden(minus(memory.space_count * limits.most_young / 100, survivors), EDEN_LIMIT_MAXIMUM);
    limit_eden(minus(time_for_young() / MAX(1, young_time(region_size())), survivors),
               EDEN_LIMIT_GOAL);
    size_t least = minus(percent_of_regions(limits.least_young), survivors);
    if (region_policy.eden_target < least) {
        region_policy.eden_target = least;
        region_policy.eden_limit = EDEN_LIMIT_MINIMUM;
    }
    /* The survivors need free regions too, and the reserve is for when they are more than usual. */
    size_t available = minus(regions_with_role(REGION_FREE) + regions_with_role(REGION_EDEN),
                             percent_of_regions(limits.reserve));
    limit_eden((size_t)((double)available / (1 + usual.survival)), EDEN_LIMIT_RESERVE);
    region_policy.eden_target = MAX(1, region_policy.eden_target);
}

/* The collection set */

static void begin_set(void)
{
    CollectionSet *set = &region_policy.set;
    *set = (CollectionSet){.number = collection.stats.number,
                           .log_id = collection.stats.id,
                           .kind = collection.stats.kind,
                           .choices = g_array_set_size(set->choices, 0)};
}

static void note_choice(Space *region, RegionReason reason)
{
    RegionChoice choice = {region, reason, space_used(region), remembered_set_size(region),
                           region_role(region) == REGION_OLD ? old_time(region) : 0};
    g_array_append_val(region_policy.set.choices, choice);
}

static void condemn(Space *region)
{
    region->is_condemned = true;
    remembered_set_replay(region);
}

static void choose_young(void)
{
    CollectionSet *set = &region_policy.set;
    set->eden_regions = regions_with_role(REGION_EDEN);
    set->survivor_regions = regions_with_role(REGION_SURVIVOR);
    young_bytes = old_bytes = old_cards = 0;
    FOR_EACH_SPACE(region) {
        if (region_role(region) <= REGION_SURVIVOR) {
            young_bytes += space_used(region);
            condemn(region);
        }
    }
    set->fixed_time = (uint64_t)usual.fixed_time;
    set->young_time = young_time(young_bytes);
}

static RegionReason judge_candidate(const Space *region, size_t chosen)
{
    const CollectionSet *set = &region_policy.set;
    size_t copied = (size_t)((double)young_bytes * usual.survival) + old_bytes + space_used(region);
    if (copied + region_size() > regions_obtainable() * region_size())
        return REGION_REASON_NO_ROOM;
    if (chosen < least_per_mixed)
        return REGION_REASON_MINIMUM;
    if (chosen >= percent_of_regions(limits.most_old))
        return REGION_REASON_LIMIT;
    uint64_t time = set->fixed_time + set->young_time + set->old_time + old_time(region);
    return time <= region_policy.goal ? REGION_REASON_FITS : REGION_REASON_OVER_GOAL;
}

/* Takes candidates in order, up to the first that has to wait. Returns how many. */
static size_t choose_candidates(void)
{
    GPtrArray *candidates = region_policy.candidates;
    size_t chosen = 0;
    while (candidates->len) {
        Space *region = candidates->pdata[candidates->len - 1];
        RegionReason reason = judge_candidate(region, chosen);
        note_choice(region, reason);
        if (reason != REGION_REASON_MINIMUM && reason != REGION_REASON_FITS)
            break;
        region_policy.set.old_time += old_time(region);
        old_bytes += space_used(region);
        old_cards += remembered_set_size(region);
        condemn(g_ptr_array_remove_index(candidates, candidates->len - 1));
        chosen++;
    }
    return chosen;
}

static void note_waiting_candidates(size_t count)
{
    while (count-- > 0)
        note_choice(region_policy.candidates->pdata[count], REGION_REASON_WAITING);
}

/* An array of primitives refers to nothing, so the remembered set and the young objects show
 * whether it is alive, with no marking. One that marking covers may be on the mark stack. */
static bool may_be_freed_eagerly(const Space *region)
{
    const Object *array = (Object *)region->start;
    return !class_has_cells(object_class(array)) && !(marking.is_active && marking_covers(array)) &&
           remembered_set_size(region) <= MOST_EAGER_CARDS;
}

static void note_other_regions(bool may_free_humongous)
{
    FOR_EACH_SPACE(region) {
        if (region_role(region) == REGION_HUMONGOUS && !space_is_empty(region)) {
            bool is_checked = may_free_humongous && may_be_freed_eagerly(region);
            note_choice(region, is_checked ? REGION_REASON_EAGER : REGION_REASON_HUMONGOUS);
            if (is_checked)
                condemn(region);
        } else if (region_role(region) == REGION_OLD &&
                   region_verdict(region) != REGION_REASON_WAITING) {
            note_choice(region, region_verdict(region));
        }
    }
}

void region_policy_choose(bool is_mixed)
{
    begin_set();
    choose_young();
    size_t chosen = is_mixed ? choose_candidates() : 0;
    note_waiting_candidates(minus(region_policy.candidates->len, is_mixed));
    note_other_regions(true);
    /* Mixed collections that take nothing would keep the next marking waiting for ever. */
    if (is_mixed && !chosen)
        region_policy_drop_candidates();
}

/* Candidates */

static size_t reclaimable(const Space *region)
{
    return region_size() - space_used(region);
}

static int least_rewarding_first(const void *a, const void *b)
{
    const Space *first = *(Space *const *)a, *second = *(Space *const *)b;
    double x = (double)reclaimable(first) / (double)(1 + old_time(first));
    double y = (double)reclaimable(second) / (double)(1 + old_time(second));
    return x != y ? (x > y) - (x < y) : (first < second) - (first > second);
}

/* The dearest candidates are given up, as long as their garbage is a tolerable waste. */
static void tolerate_waste(void)
{
    GPtrArray *candidates = region_policy.candidates;
    size_t allowed = heap_capacity() * limits.waste / 100, count = 0;
    for (; count < candidates->len && reclaimable(candidates->pdata[count]) <= allowed; count++) {
        allowed -= reclaimable(candidates->pdata[count]);
        region_set_verdict(candidates->pdata[count], REGION_REASON_WASTE);
    }
    g_ptr_array_remove_range(candidates, 0, count);
}

void region_policy_find_candidates(void)
{
    GPtrArray *candidates = region_policy.candidates;
    FOR_EACH_SPACE(region) {
        if (region_role(region) != REGION_OLD || region->snapshot_top == region->start)
            continue;
        bool is_too_live = space_used(region) * 100 >= region_size() * limits.most_live;
        region_set_verdict(region, is_too_live ? REGION_REASON_TOO_LIVE : REGION_REASON_WAITING);
        if (!is_too_live)
            g_ptr_array_add(candidates, region);
    }
    g_ptr_array_sort(candidates, least_rewarding_first);
    tolerate_waste();
    least_per_mixed = (candidates->len + limits.mixed_count - 1) / limits.mixed_count;
    begin_set();
    note_waiting_candidates(candidates->len);
    note_other_regions(false);
}

void region_policy_drop_candidates(void)
{
    for (GPtrArray *candidates = region_policy.candidates; candidates->len;)
        region_set_verdict(g_ptr_array_remove_index(candidates, candidates->len - 1),
                           REGION_REASON_UNMARKED);
}
