/* Three-colour marking. An object is white until it is reached, grey while it waits on the mark
 * stack, and black once its references have been followed. No black object refers to a white one,
 * so when nothing is grey, whatever is white is garbage.
 *
 * A program that runs between the steps of marking can break that rule: it may store a white object
 * in a black one, and erase the last other path to it. The snapshot barrier therefore reports each
 * reference that is overwritten, and so all that was reachable at the start gets marked. */
#pragma once

#include "engine/heap/collection.h"
#include "engine/heap/marks.h"

typedef struct {
    bool is_active;
    bool covers_system;
    bool is_incremental; /* covers only what lies below each space's snapshot_top */
} Marking;

extern Marking marking;

static inline bool marking_covers(const Object *object)
{
    if (!in_program_heap(object))
        return marking.covers_system;
    return !marking.is_incremental || (const uint8_t *)object < space_of(object)->snapshot_top;
}

static inline bool marking_is_live(const Object *object)
{
    return !marking_covers(object) || is_reached(object);
}

/* Marks in one go, through the phases "roots", "mark" and "references". */
void marking_run(Extent extent);
/* From now on the workers share that: see work_queues.h. */
void marking_use_workers(void);
/* After the program heap has been swept: sweeps the system space if that was traced too. */
void marking_end(void);

/* Starts incremental marking from the roots, and from the objects that it does not cover. */
void marking_take_snapshot(void);
/* Scans about this many bytes of grey objects. Returns whether any are left. */
bool marking_advance(size_t budget);
/* Goes through the phases "remark" and "references". */
void marking_complete_snapshot(void);
void marking_abandon_snapshot(void);
/* The white objects that the barrier has reported, and that marking has yet to make grey. */
size_t marking_reported(Object *const **objects);
