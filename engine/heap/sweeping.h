/* Sweeping walks a space after marking, and turns each object that was not reached into a hole. */
#pragma once

#include "engine/heap/space.h"

typedef void (*HoleVisitor)(Block hole, void *data);

/* Neighbouring holes merge, and one at the top lowers the top. `found` may be NULL. */
void sweep_space(Space *space, HoleVisitor found, void *data);
void sweep_program_heap(void);
