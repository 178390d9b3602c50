/* Three-colour marking. An object is white until it is reached, grey while it waits on the mark
 * stack, and black once its references have been followed. No black object refers to a white one,
 * so when nothing is grey, whatever is white is garbage.
 *
 * A program that runs between the steps of marking can break that rule: it may store a white object
 * in a black one, and erase the last other path to it. Undoing either half is enough. G1's snapshot
 * barrier reports each reference that is overwritten, so all that was reachable at the start gets
 * marked. CMS's incremental update reads again each card that was stored into, in the last pause.
 */
#pragma once

#include "engine/heap/collection.h"
#include "engine/heap/marks.h"

typedef struct {
    bool is_active;
    bool covers_system;
    bool is_incremental; /* covers only what lies below each space's snapshot_top */
    bool is_complete;    /* whatever is still white is dead, and may refer to what has been freed */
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

/* Starts marking beside the program, in the phases "roots" and "young". The second goes through the
 * spaces that are not covered. */
void marking_begin_concurrent(void);
/* The same in the one phase "snapshot", and turns the snapshot barrier on. */
void marking_take_snapshot(void);
/* Starts from the roots alone, as the load barrier reports the rest. Unless the extent is
 * EXTENT_PROGRAM, the program must not run until marking has ended. */
void marking_begin_coloured(Extent extent);
/* Makes a white object grey, with no event. Returns whether it was white. */
bool marking_keep(Object *object);
/* Scans about this many bytes of grey objects. Returns how many objects: 0 if none was grey. */
size_t marking_advance(size_t budget);
/* For an object that is placed in a covered space meanwhile, and so counts as live. It is grey if
 * it `may_refer` to others already, and otherwise black. */
void marking_adopt(Object *object, bool may_refer);
/* Incremental update: the phases "roots", "young" and "cards" look for what has changed. */
void marking_rescan(void);
/* Goes through the phases "remark" and "references". */
void marking_complete(void);
void marking_abandon(void);
/* The white objects that the barrier has reported, and that marking has yet to make grey. */
size_t marking_reported(Object *const **objects);
