/* The generational collector, by the rules of HotSpot's Serial.
 *
 *     | eden                | s0 | s1 | old                                |
 *
 * Objects are born in Eden. A young collection copies the few that live, from Eden and one survivor
 * space to the other, and promotes to the old space those that are old enough or do not fit. When
 * the old space fills, a full collection compacts everything into it.
 *
 * Invariant: each reference to a young object from the old or the system space is on a dirty card.
 */
#include "engine/heap/cards.h"
#include "engine/heap/collectors/generational_log.h"
#include "engine/heap/compaction.h"
#include "engine/heap/evacuation.h"
#include "engine/heap/settings.h"
#include "engine/heap/tenuring.h"
#include "engine/model/options.h"

static const CollectionKind young_collection = {
    "young", "Pause Young", {"stop", "roots", "cards", "copy", "references", "swap"}};

static Space *eden, *from, *to, *old;
static size_t young_size, max_young_size;
static size_t new_ratio, survivor_ratio, pretenure_size;
static size_t usual_promotion; /* a running average, in bytes */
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
    young_size = MIN(size, max_young_size);
    space_resize(eden, young_size - 2 * survivor_size(young_size));
    space_resize(from, survivor_size(young_size));
    space_resize(to, survivor_size(young_size));
}

/* The young generation's share of a heap; `given` is 0 unless an option sets it. */
static size_t young_share(size_t given, size_t heap_size)
{
    size_t size = given ? given : heap_size / (new_ratio + 1), unit = unit_for(heap_size);
    return align_down(CLAMP(size, 4 * unit, heap_size - unit), unit);
}

static void init(HeapSizes sizes)
{
    new_ratio = settings_number("NewRatio", 2, 1, 1000);
    survivor_ratio = settings_number("SurvivorRatio", 8, 1, 1000);
    pretenure_size = settings_number("PretenureSizeThreshold", 0, 0, SIZE_MAX);
    size_t fixed = options_size("-Xmn", 0);
    size_t least = settings_number("NewSize", fixed, 0, SIZE_MAX);
    size_t most = settings_number("MaxNewSize", fixed, 0, SIZE_MAX);
    if (MAX(least, most) >= sizes.maximum)
        machine_fail("the young generation (-Xmn) must be smaller than the heap (-Xmx)");

    max_young_size = young_share(most, sizes.maximum);
    if (least > max_young_size)
        max_young_size = young_share(least, sizes.maximum);
    size_t survivor = survivor_size(max_young_size);
    memory_reserve(sizes.maximum, 4);
    eden = memory_add_space("eden", 0, max_young_size - 2 * survivor);
    from = memory_add_space("s0", 0, survivor);
    to = memory_add_space("s1", 0, survivor);
    old = memory_add_space("old", 0, sizes.maximum - max_young_size);
    old->has_cards = true;

    if (sizes.initial == sizes.maximum)
        resize_young(max_young_size);
    else
        resize_young(least ? young_share(least, sizes.maximum) : young_share(0, sizes.initial));
    space_resize(old, sizes.initial > young_size ? sizes.initial - young_size : young_size);
}

static bool is_pretenured(size_t size)
{
    return pretenure_size && size >= pretenure_size;
}

static bool belongs_in_old(size_t size)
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
    if (block.size) {
        cards_note_block(block.start, size);
        collection.placement = is_pretenured(size)    ? "pretenured"
                               : belongs_in_old(size) ? "too large"
                                                      : "no room";
    }
    return block;
}

static Block take(size_t size, size_t preferred_size, bool may_grow)
{
    /* An object that is large enough to be pretenured must not fit in an allocation window, or it
     * would never come here. */
    if (pretenure_size)
        preferred_size = MIN(preferred_size, align_down(pretenure_size - 1, 8));
    Block block =
        belongs_in_old(size) ? take_old(size, may_grow) : space_take(eden, size, preferred_size);
    if (block.size || !may_grow)
        return block;
    if ((block = take_old(size, true)).size)
        return block;
    resize_young(max_young_size);
    return space_take(eden, size, preferred_size);
}

static void swap_survivors(void)
{
    Space *emptied = from;
    from = to;
    to = emptied;
}

static void collect_all(const char *cause, Extent extent)
{
    collection_begin(&full_compaction, cause);
    size_t capacity = space_capacity(old);
    cards_fill(old->start, old->top, false);
    space_resize(old, MAX(capacity, heap_used()));
    mark_and_compact((Space *[]){old, eden, from, to}, 4, extent);
    space_resize(old, MAX(capacity, 2 * space_used(old)));
    if (space_is_empty(from) && !space_is_empty(to))
        swap_survivors();
    if (!space_is_empty(eden) || !space_is_empty(from))
        cards_fill(old->start, old->top, true);
    old_has_grown = false;
    collection_end();
}

static Space *more_room(bool tenured, size_t size)
{
    if (!tenured || size > old_reserve())
        return NULL;
    space_resize(old, (space_used(old) + size) * 5 / 4);
    old_has_grown = true;
    return old;
}

/* A collection costs what survives, and a little for the roots and cards. While that is a
 * noticeable share of what was allocated, a larger Eden pays for itself. But each checkpoint holds
 * a copy of Eden, so its size is limited in proportion to the live data. */
static void grow_young_if_costly(void)
{
    const CollectionStats *stats = &collection.stats;
    size_t cost = stats->moved_bytes + 64 * stats->roots + CARD_SIZE / 2 * stats->cards + 64 * KB;
    if (young_size == max_young_size || cost < space_capacity(eden) / 32 ||
        2 * young_size > MAX(32 * MB, space_used(old)))
        return;
    resize_young(2 * young_size);
    space_resize(old, MAX(space_capacity(old), new_ratio * young_size));
}

static Block young_generation(void)
{
    return (Block){eden->start, old->start - eden->start};
}

static bool collect_young(const char *cause, bool may_grow)
{
    collection_begin(&young_collection, cause);
    eden->is_condemned = from->is_condemned = true;
    bool succeeded = evacuate(&(EvacuationPlan){.range = young_generation(),
                                                .survivors = to,
                                                .tenured = old,
                                                .threshold = collection.tenuring_threshold,
                                                .more_room = more_room});
    if (succeeded) {
        space_empty(eden);
        space_empty(from);
        tenuring_adjust(space_capacity(to));
        if (may_grow)
            grow_young_if_costly();
    }
    evacuation_end();
    swap_survivors();
    if (succeeded)
        collection_phase("swap");
    usual_promotion = (3 * usual_promotion + collection.stats.promoted_bytes) / 4;
    collection_end();
    return succeeded;
}

/* The textbooks' allocation guarantee: the old space can take all that is young, or at least as
 * much as is usually promoted. */
static bool promotion_looks_safe(void)
{
    return space_is_empty(to) &&
           old_reserve() >= MIN(usual_promotion, space_used(eden) + space_used(from));
}

static void collect(const char *cause, size_t needed)
{
    if (belongs_in_old(needed) || !promotion_looks_safe()) {
        collect_all(cause, EXTENT_WHOLE);
        usual_promotion -= usual_promotion / 4;
    } else if (!collect_young(cause, needed > 0)) {
        collect_all("Promotion Failure", EXTENT_WHOLE);
    } else if (old_has_grown) {
        collect_all(cause, EXTENT_WHOLE);
    }
}

static bool remembers(HeapSlot *cell)
{
    return block_holds(young_generation(), cell) ||
           !block_holds(young_generation(), heap_slot_get(cell));
}

static const Space *next_to_fill(void)
{
    return to;
}

const Collector generational_collector = {
    .name = "generational",
    .log_name = "Serial",
    .usual = &young_collection,
    .init = init,
    .take = take,
    .give_back = space_give_back,
    .collect = collect,
    .collect_all = collect_all,
    .remembers = remembers,
    .to_space = next_to_fill,
    .log_change = generational_log_change,
    .log_exit = generational_log_exit,
};
