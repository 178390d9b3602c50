/* Evacuation copies the live objects out of the condemned spaces (those being collected), which are
 * then free as a whole: its cost follows what lives, and dead objects are never touched. Each
 * copied object is forwarded: its mark word becomes a pointer to the copy, so that the other
 * references to it find the one copy.
 *
 * If there is no room for a copy, the object stays where it is. The collector must then keep the
 * condemned spaces, and follow with a full collection. */
#pragma once

#include "engine/heap/collection.h"

typedef struct {
    Extent extent;
    /* The condemned spaces lie within this range, and a card outside it stays dirty while it refers
     * into it. */
    Block range;
    Space *survivors, *tenured; /* where copies go; either may be NULL */
    unsigned threshold;         /* the age of promotion; above MAX_AGE, objects do not age */
    bool is_parallel;           /* the workers do it: see work_queues.h */

    /* These may be NULL. The first finds more room, once that space has too little. */
    Space *(*more_room)(bool tenured, size_t size);
    /* Gives room for a promoted object, or NULL, in place of the top of `tenured`. */
    Object *(*promote)(size_t size);
    /* Is called for each reference from one object of the range to another, once it is up to
     * date. */
    void (*remember)(HeapSlot *cell);
} EvacuationPlan;

/* Goes through the phases "roots", "cards", "copy" and "references". Returns whether all found
 * room. */
bool evacuate(const EvacuationPlan *plan);
/* Ends the evacuation, once the collector has emptied the condemned spaces or decided to keep
 * them. */
void evacuation_end(void);

/* Whether an object of a condemned space is live, but was left in place for lack of room. */
bool evacuation_failed_for(const Object *object);
