#include "engine/heap/collectors/load_barrier.h"

#include "engine/heap/collectors/relocation.h"
#include "engine/heap/marking.h"
#include "engine/model/observer.h"

Healings healings;

void load_barrier_set_good(uintptr_t colour)
{
    colours.good = colour;
    colours.bad = barriers.kinds & BARRIER_LOAD ? ALL_COLOURS & ~colour : 0;
}

/* "Marked0", "Marked1" or "Remapped", from a reference's bits. */
static const char *colour_name(uintptr_t bits)
{
    return bits & COLOUR_MARKED0 ? "Marked0" : bits & COLOUR_MARKED1 ? "Marked1" : "Remapped";
}

Object *load_barrier_heal(const HeapSlot *cell)
{
    Object *object = heap_slot_get(cell);
    if (observer.is_querying)
        return object;
    uintptr_t before = heap_slot_bits(cell);
    HealingKind kind = object == uncoloured(before) ? HEALED_COLOUR : HEALED_REMAPPED;
    if (colours.good != COLOUR_REMAPPED) {
        if (marking_keep(object))
            kind = HEALED_MARKED;
    } else if (relocation_awaits(uncoloured(before))) {
        object = relocate(object);
        kind = HEALED_RELOCATED;
    }
    heap_slot_set((HeapSlot *)cell, object);
    healings.cell = cell;
    healings.before = before;
    healings.kind = kind;
    healings.counts[kind]++;
    return object;
}

void load_barrier_heal_for_bytecode(HeapSlot *cell, Object *holder)
{
    static const char *const causes[HEALING_KINDS] = {"recoloured", "marked", "remapped",
                                                      "relocated"};
    Object *object = load_barrier_heal(cell);
    healings.holder = holder;
    RAISE(EVENT_GC_BARRIER, .object = object, .class = object_class(object),
          .cause = causes[healings.kind],
          .facts = {{FACT(referrer), .number = holder ? object_id(holder) : -1},
                    {FACT(from), .text = colour_name(healings.before)},
                    {FACT(to), .text = colour_name(colours.good)},
                    {FACT(old_address), .number = heap_offset_of(uncoloured(healings.before))},
                    {FACT(address), .number = heap_offset_of(object)}});
}
