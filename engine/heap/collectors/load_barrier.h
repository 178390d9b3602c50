/* The load barrier of `zgc`. A reference in the heap carries a colour (model/reference_encoding.h),
 * and at any time one colour is good. Changing the good colour in a pause makes every reference in
 * the heap bad at once. When the program then reads one, the barrier does for that object whatever
 * the collector has yet to do, and *heals* the slot: it writes the reference back with the present
 * address and the good colour. So each slot takes the slow path once, and the program only ever
 * holds references that are good.
 *
 *     good colour           a bad reference's object is
 *     Marked0 or Marked1    looked up in the last cycle's forwarding tables, and marked
 *     Remapped              relocated, if its page is in the relocation set
 *
 * The two marked colours take turns, so a reference that the last cycle marked is bad in this one.
 * Healing must come out the same in every tier, so compiled code neither drops nor moves a load. */
#pragma once

#include "engine/model/heap_slot.h"

/* What the slow path had to do, beside changing the colour. */
typedef enum {
    HEALED_COLOUR,    /* nothing else */
    HEALED_MARKED,    /* the object was white */
    HEALED_REMAPPED,  /* it had been moved */
    HEALED_RELOCATED, /* it was waiting to be moved */
    HEALING_KINDS,
} HealingKind;

typedef struct {
    const HeapSlot *cell; /* the latest that was healed */
    Object *holder;       /* of that, if a bytecode read it from an object */
    uintptr_t before;     /* its bits until then */
    HealingKind kind;
    uint64_t counts[HEALING_KINDS]; /* since the cycle began */
} Healings;

extern Healings healings;

/* At a safepoint. The caller must then heal the roots, which have no colour of their own. */
void load_barrier_set_good(uintptr_t colour);

/* For a bytecode that is about to read a bad reference: heals it, and raises gc.barrier. `holder`
 * is NULL for a static or a constant. Natives heal through heap_load(), with no event. */
void load_barrier_heal_for_bytecode(HeapSlot *cell, Object *holder);
