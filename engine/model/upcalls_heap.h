/* Upcalls of a coloured reference, defined in engine/heap. */
#pragma once

#include "engine/model/object.h"

typedef struct HeapSlot HeapSlot;

/* Where an object lies that may have been relocated since it was marked. It changes nothing. */
__attribute__((cold, pure)) Object *forwarding_find(Object *object);
/* The load barrier's slow path, for a slot with a bad colour. It may mark or move the slot's
 * object, but no object that the program holds. It raises no event, and never collects. */
__attribute__((cold)) Object *load_barrier_heal(const HeapSlot *cell);
