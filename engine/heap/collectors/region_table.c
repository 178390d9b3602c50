#include "engine/heap/collectors/region_table.h"

#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/model/flags.h"

enum {
    FEWEST_REGIONS = 8,
    USUAL_MOST_REGIONS = 2048,
    MOST_REGIONS = 65536,
};

typedef struct {
    RegionRole role;
    RegionReason verdict;
    size_t row_length;      /* in regions, where a humongous object starts */
    GHashTable *remembered; /* a set of card numbers plus one, or NULL */
} Region;

static const char *const region_names[REGION_ROLES] = {"eden", "survivor", "old", "humongous",
                                                       "free"};
static const char *const page_names[REGION_ROLES] = {
    [REGION_SMALL] = "small", [REGION_LARGE] = "large", [REGION_FREE] = "free"};

static const char *const *role_names;
static Region *regions;
static size_t max_count, role_counts[REGION_ROLES];

static Region *region_of(const Space *space)
{
    return &regions[space - memory.spaces];
}

size_t region_size(void)
{
    return (size_t)1 << memory.region_shift;
}

RegionRole region_role(const Space *region)
{
    return region_of(region)->role;
}

size_t regions_with_role(RegionRole role)
{
    return role_counts[role];
}

size_t regions_obtainable(void)
{
    return role_counts[REGION_FREE] + max_count - memory.space_count;
}

RegionReason region_verdict(const Space *region)
{
    return region_of(region)->verdict;
}

void region_set_verdict(Space *region, RegionReason verdict)
{
    region_of(region)->verdict = verdict;
}

static size_t usual_size(HeapSizes sizes)
{
    return MAX(MIN(sizes.maximum / 16, MB), sizes.maximum / USUAL_MOST_REGIONS);
}

static void divide_heap(HeapSizes sizes, size_t size, const char *const *names)
{
    role_names = names;
    memory.region_shift = g_bit_storage(size) - 1;
    max_count = sizes.maximum / region_size();
    regions = g_new0(Region, max_count);
    memory_reserve(max_count * region_size(), max_count);
    regions_grow_to(MAX(FEWEST_REGIONS, sizes.initial / region_size()));
}

void regions_init(HeapSizes sizes)
{
    size_t size = flag_number(FLAG_G1HeapRegionSize) ?: usual_size(sizes);
    size_t least = MAX(KB, sizes.maximum / MOST_REGIONS), most = sizes.maximum / 4;
    if (size != usual_size(sizes) && (size < least || size > most))
        machine_fail("in this heap, -XX:G1HeapRegionSize must lie between %zu and %zu", least,
                     most);
    divide_heap(sizes, size, region_names);
    flag_set_ergonomic(FLAG_G1HeapRegionSize, region_size());
}

void regions_init_pages(HeapSizes sizes)
{
    divide_heap(sizes, usual_size(sizes), page_names);
}

void regions_grow_to(size_t count)
{
    while (memory.space_count < MIN(count, max_count)) {
        Space *region = memory_add_space(role_names[REGION_FREE], region_size(), region_size());
        region->snapshot_top = region->copies_start = region->start;
        region_of(region)->role = REGION_FREE;
        role_counts[REGION_FREE]++;
    }
}

void region_assign(Space *region, RegionRole role)
{
    role_counts[region_role(region)]--;
    role_counts[role]++;
    region_of(region)->role = role;
    region_of(region)->verdict = REGION_REASON_UNMARKED;
    region->is_pinned = role == REGION_HUMONGOUS;
    region->name = role_names[role];
    region->has_cards =
        role_names != page_names && (role == REGION_OLD || role == REGION_HUMONGOUS);
}

/* Just past the lowest row of free regions, which may take in some that the heap has yet to add. */
static size_t end_of_row(size_t count)
{
    size_t end = 0, length = 0;
    for (; end < memory.space_count && length < count; end++)
        length = regions[end].role == REGION_FREE ? length + 1 : 0;
    return end + count - length;
}

bool regions_have_row(size_t count)
{
    return end_of_row(count) <= max_count;
}

Space *regions_claim(RegionRole role, size_t count, bool may_grow)
{
    size_t end = end_of_row(count);
    if (end > (may_grow ? max_count : memory.space_count))
        return NULL;
    regions_grow_to(end);
    Space *first = &memory.spaces[end - count];
    for (size_t i = 0; i < count; i++)
        region_assign(first + i, role);
    region_of(first)->row_length = count;
    cards_fill(first->start, first[count - 1].end, false);
    return first;
}

void region_release(Space *region)
{
    size_t count = region_role(region) == REGION_HUMONGOUS ? region_of(region)->row_length : 1;
    for (Space *each = region; each < region + count; each++) {
        space_empty(each);
        each->snapshot_top = each->start;
        region_assign(each, REGION_FREE);
        region_of(each)->row_length = 0;
        remembered_set_forget(each);
    }
}

int regions_summarize(SpaceUsage spaces[MAX_SPACES])
{
    size_t used[REGION_ROLES] = {0};
    FOR_EACH_SPACE(region)
        used[region_role(region)] += space_used(region);
    int count = 0;
    for (RegionRole role = 0; role < REGION_ROLES; role++)
        if (role_names[role])
            spaces[count++] = (SpaceUsage){.name = role_names[role],
                                           .used = used[role],
                                           .capacity = role_counts[role] * region_size(),
                                           .maximum = max_count * region_size()};
    return count;
}

static void *card_key(const void *cell)
{
    return GSIZE_TO_POINTER(((const uint8_t *)cell - memory.program) / CARD_SIZE + 1);
}

/* Every collection takes all the young regions, so it sees their references anyway. */
static bool needs_remembering(HeapSlot *cell)
{
    const Space *source = space_of(cell), *target = space_of(heap_slot_get(cell));
    return source != target && source->has_cards;
}

void remembered_set_add(HeapSlot *cell)
{
    if (!needs_remembering(cell))
        return;
    Region *target = region_of(space_of(heap_slot_get(cell)));
    if (!target->remembered)
        target->remembered = g_hash_table_new(NULL, NULL);
    g_hash_table_add(target->remembered, card_key(cell));
}

bool remembered_set_lists(const Space *region, const void *address)
{
    GHashTable *cards = region_of(region)->remembered;
    return cards && g_hash_table_contains(cards, card_key(address));
}

bool remembered_set_has(HeapSlot *cell)
{
    return in_program_heap(cell) &&
           (!needs_remembering(cell) || remembered_set_lists(space_of(heap_slot_get(cell)), cell));
}

size_t remembered_set_size(const Space *region)
{
    GHashTable *cards = region_of(region)->remembered;
    return cards ? g_hash_table_size(cards) : 0;
}

void remembered_set_forget(const Space *region)
{
    g_clear_pointer(&region_of(region)->remembered, g_hash_table_unref);
}

static void dirty_card(void *key, void *value, void *data)
{
    heap_dirty_card(memory.program + (GPOINTER_TO_SIZE(key) - 1) * CARD_SIZE);
}

void remembered_set_replay(const Space *region)
{
    g_autoptr(GHashTable) cards = g_steal_pointer(&region_of(region)->remembered);
    if (cards)
        g_hash_table_foreach(cards, dirty_card, NULL);
}
