#include "engine/heap/collectors/generations.h"

#include "engine/heap/cards.h"
#include "engine/heap/compaction.h"
#include "engine/heap/tenuring.h"
#include "engine/model/flags.h"

const CollectionKind young_copying = {
    "young", "Pause Young", {"stop", "roots", "cards", "copy", "references", "swap"}};

Generations generations;

static Space *eden, *old;
static size_t survivor_ratio, pretenure_size;
static bool old_has_grown;

static size_t unit_for(size_t size)
{
    return size < 2 * MB ? CARD_SIZE : 64 * KB;
}

static size_t survivor_size(size_t young)
{
    size_t size = young / (survivor_ratio + 2);
    return MAX(CARD_SIZE, align_down(size, size < 64 * KB ? CARD_SIZE : unit_for(young)));
}

static void resize_young(size_t size)
{
    generations.young_size = CLAMP(size, 4 * CARD_SIZE, generations.max_young_size);
    space_resize(eden, generations.young_size - 2 * survivor_size(generations.young_size));
    space_resize(generations.from, survivor_size(generations.young_size));
    space_resize(generations.to, survivor_size(generations.young_size));
}

/* The young generation's share of a heap; `given` is 0 unless an option sets it. */
static size_t young_share(size_t given, size_t heap_size)
{
    size_t size = given ? given : heap_size / (generations.new_ratio + 1),
           unit = unit_for(heap_size);
    return align_down(CLAMP(size, 4 * unit, heap_size - unit), unit);
}

static bool is_pretenured(size_t size)
{
    return pretenure_size && size >= pretenure_size;
}

bool generations_belongs_in_old(size_t size)
{
    return is_pretenured(size) || size > space_capacity(eden);
}

static size_t old_reserve(void)
{
    return old->limit - old->top;
}

static Block take_old(size_t size, bool may_grow)
{
    if (may_grow && size > space_room(old) && size <= old_reserve())
        space_resize(old, (space_used(old) + size) * 3 / 2);
    Block block = space_take(old, size, size);
    if (block.size)
        cards_note_block(block.start, size);
    return block;
}

void generations_divide(HeapSizes sizes)
{
    generations.new_ratio = flag_number(FLAG_NewRatio);
    survivor_ratio = flag_number(FLAG_SurvivorRatio);
    size_t least = flag_number(FLAG_NewSize);
    size_t most = flag_number(FLAG_MaxNewSize);
    if (MAX(least, most) >= sizes.maximum)
        machine_fail("the young generation (-Xmn) must be smaller than the heap (-Xmx)");

    generations.max_young_size = young_share(most, sizes.maximum);
    if (least > generations.max_young_size)
        generations.max_young_size = young_share(least, sizes.maximum);
    size_t survivor = survivor_size(generations.max_young_size);
    memory_reserve(sizes.maximum, 4);
    eden = memory_add_space("eden", 0, generations.max_young_size - 2 * survivor);
    generations.from = memory_add_space("s0", 0, survivor);
    generations.to = memory_add_space("s1", 0, survivor);
    old = memory_add_space("old", 0, sizes.maximum - generations.max_young_size);
    old->has_cards = true;
    generations.eden = eden;
    generations.old = old;
    generations.take_old = take_old;
    generations.least_young_size = least ? young_share(least, sizes.maximum) : 0;

    if (sizes.initial == sizes.maximum)
        resize_young(generations.max_young_size);
    else
        resize_young(generations.least_young_size ?: young_share(0, sizes.initial));
    space_resize(old, sizes.initial > generations.young_size
                          ? sizes.initial - generations.young_size
                          : generations.young_size);
    flag_set_ergonomic(FLAG_NewSize, generations.young_size);
    flag_set_ergonomic(FLAG_MaxNewSize, generations.max_young_size);
}

void generations_init(HeapSizes sizes)
{
    pretenure_size = flag_number(FLAG_PretenureSizeThreshold);
    generations_divide(sizes);
}

static Block place_in_old(size_t size, bool may_grow)
{
    Block block = generations.take_old(size, may_grow);
    if (block.size) {
        collection.placement = is_pretenured(size)                ? "pretenured"
                               : generations_belongs_in_old(size) ? "too large"
                                                                  : "no room";
    }
    return block;
}

Block generations_take(size_t size, size_t preferred_size, bool may_grow)
{
    /* An object that is large enough to be pretenured must not fit in an allocation window, or it
     * would never come here. */
    if (pretenure_size)
        preferred_size = MIN(preferred_size, align_down(pretenure_size - 1, 8));
    Block block = generations_belongs_in_old(size) ? place_in_old(size, may_grow)
                                                   : space_take(eden, size, preferred_size);
    if (block.size || !may_grow)
        return block;
    if ((block = place_in_old(size, true)).size)
        return block;
    resize_young(generations.max_young_size);
    return space_take(eden, size, preferred_size);
}

static void swap_survivors(void)
{
    Space *emptied = generations.from;
    generations.from = generations.to;
    generations.to = emptied;
}

void generations_compact(Extent extent)
{
    size_t capacity = space_capacity(old);
    cards_fill(old->start, old->top, false);
    space_resize(old, MAX(capacity, heap_used()));
    mark_and_compact((Space *[]){old, eden, generations.from, generations.to}, 4, extent);
    space_resize(old, MAX(capacity, 2 * space_used(old)));
    if (space_is_empty(generations.from) && !space_is_empty(generations.to))
        swap_survivors();
    if (!space_is_empty(eden) || !space_is_empty(generations.from))
        cards_fill(old->start, old->top, true);
    old_has_grown = false;
}

void generations_collect_all(const char *cause, Extent extent)
{
    collection_begin(&full_compaction, cause);
    generations_compact(extent);
    collection_end();
}

Space *generations_enlarge_old(bool tenured, size_t size)
{
    if (!tenured || size > old_reserve())
        return NULL;
    space_resize(old, (space_used(old) + size) * 5 / 4);
    old_has_grown = true;
    return old;
}

size_t generations_affordable_young_size(void)
{
    return MAX(32 * MB, align_down(space_used(old), MB));
}

void generations_set_young_size(size_t size)
{
    resize_young(size);
    space_resize(old, MAX(space_capacity(old), generations.new_ratio * generations.young_size));
}

/* A collection costs what survives, and a little for the roots and cards. While that is a
 * noticeable share of what was allocated, a larger Eden pays for itself. */
void generations_grow_young_if_costly(void)
{
    const CollectionStats *stats = &collection.stats;
    size_t cost = stats->moved_bytes + 64 * stats->roots + CARD_SIZE / 2 * stats->cards + 64 * KB;
    if (generations.young_size == generations.max_young_size || cost < space_capacity(eden) / 32 ||
        2 * generations.young_size > generations_affordable_young_size())
        return;
    generations_set_young_size(2 * generations.young_size);
}

static Block young_generation(void)
{
    return (Block){eden->start, old->start - eden->start};
}

bool generations_evacuate(EvacuationPlan plan)
{
    eden->is_condemned = generations.from->is_condemned = true;
    plan.range = young_generation();
    plan.survivors = generations.to;
    plan.threshold = collection.tenuring_threshold;
    bool succeeded = evacuate(&plan);
    if (succeeded) {
        space_empty(eden);
        space_empty(generations.from);
        tenuring_adjust(space_capacity(generations.to));
    }
    evacuation_end();
    swap_survivors();
    if (succeeded)
        collection_phase("swap");
    generations.usual_promotion =
        (3 * generations.usual_promotion + collection.stats.promoted_bytes) / 4;
    return succeeded;
}

/* The textbooks' allocation guarantee: the old space can take all that is young, or at least as
 * much as is usually promoted. */
static bool promotion_looks_safe(void)
{
    return space_is_empty(generations.to) &&
           old_reserve() >=
               MIN(generations.usual_promotion, space_used(eden) + space_used(generations.from));
}

void generations_collect(const char *cause, size_t needed,
                         bool (*collect_young)(const char *cause, bool may_resize))
{
    if (generations_belongs_in_old(needed) || !promotion_looks_safe()) {
        collector->collect_all(cause, EXTENT_WHOLE);
        generations.usual_promotion -= generations.usual_promotion / 4;
    } else if (!collect_young(cause, needed > 0)) {
        collector->collect_all("Promotion Failure", EXTENT_WHOLE);
    } else if (old_has_grown) {
        collector->collect_all(cause, EXTENT_WHOLE);
    }
}

bool generations_remember(HeapSlot *cell)
{
    return block_holds(young_generation(), cell) ||
           !block_holds(young_generation(), heap_slot_get(cell));
}

const Space *generations_to_space(void)
{
    return generations.to;
}
