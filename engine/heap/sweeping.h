/* Sweeping walks a space after marking, and turns each object that was not reached into a hole.
 * Neighbouring holes merge, and one at the top lowers the top. */
#pragma once

#include "engine/heap/space.h"

typedef void (*HoleVisitor)(Block hole, void *data);

/* `found` may be NULL. */
void sweep_space(Space *space, HoleVisitor found, void *data);
void sweep_program_heap(void);

/* A sweep in steps, between which the program runs. Whatever is placed ahead of it must be marked.
 */
typedef struct {
    Space *space;
    uint8_t *next; /* the first block that it has not seen; at first the space's start */
    HoleVisitor found;
    void *data;
    size_t open_size; /* of the hole that ends at `next`, and may yet grow */
} Sweep;

/* Goes on for about this many bytes, and returns how many blocks it saw: 0 once it is at the top.
 */
size_t sweep_advance(Sweep *sweep, size_t budget);
/* Reports the open hole as it is. */
void sweep_close_hole(Sweep *sweep);
