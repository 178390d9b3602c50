/* Objects that a read-only evaluation makes for itself: a literal, a box, an iterator. They lie
 * outside both heaps, nothing in the machine refers to them, and they last for one evaluation. */
#pragma once

#include "engine/model/class.h"

void scratch_clear(void);
bool scratch_holds(const Object *object);

/* These give NULL when there is no room. `length` counts only for an array. */
Object *scratch_new(const Class *class, int32_t length);
/* The string pool's, if it has this one. */
Object *scratch_literal(Symbol text);
