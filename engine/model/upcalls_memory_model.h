/* Upcalls to engine/memory_model. They do nothing unless it is tracking the run. */
#pragma once

#include "engine/model/object.h"

/* A native method has changed these bytes of an object, or of the statics of a mirror's class. */
void memory_model_note_write(Object *holder, const void *start, size_t size);

/* Lets go of the overwritten references that stale reads could still return, so that they never
 * outlast System.gc() or cause an OutOfMemoryError. */
void memory_model_drop_old_references(void);
