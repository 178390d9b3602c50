/* The old space of CMS. Its objects stay where they are, so a promoted object goes into a hole from
 * the free lists, and fails if no single hole is large enough, however much is free in all.
 *
 * While the sweep runs there are two sets of lists: the holes that it has made, and the older ones
 * that still lie ahead of it. */
#pragma once

#include "engine/heap/space.h"

void cms_space_init(Space *space);

/* Room for one object, or NULL. It is cut from the low end of a hole, and the rest of that hole
 * serves the next objects until cms_space_flush(). */
Object *cms_space_take(size_t size);
void cms_space_flush(void);

void cms_space_begin_sweep(void);
/* As sweep_advance(). */
size_t cms_space_sweep(size_t budget);
/* See Collector.is_dangling. */
bool cms_space_is_dangling(const HeapSlot *cell);
/* Where the sweep has come to, or NULL if there is none. */
const uint8_t *cms_space_swept_to(void);
/* Before a full collection, and after it. The first finishes any sweep, since the dead objects
 * ahead of it may refer to memory that has been reused. */
void cms_space_forget_holes(void);
void cms_space_list_holes(void);
