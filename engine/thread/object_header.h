/* What a program can learn from an object's header: its identity hash, and the word itself. */
#pragma once

#include "engine/model/machine.h"

/* Object.hashCode(). The first call writes the hash into the header. */
int32_t object_hash(Object *object);
/* The same for machine code, as in stack_lock_try_enter(). It returns -1 for failure. */
int32_t object_try_hash(Object *object, uint64_t step);

/* The mark word as Unsafe reads it and the views show it. The spare bits are 0, as in HotSpot. An
 * address stands for the real one, and is the same in every run. These change nothing. */
uint64_t visible_mark_word(const Object *object);
uint64_t visible_stack_address(const Thread *thread, const void *address);
uint64_t visible_monitor_address(const Monitor *monitor);
