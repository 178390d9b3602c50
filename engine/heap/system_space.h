/* The system space holds what the VM allocates on the program's behalf: all that booting leaves,
 * statics, mirrors, linked call sites. It lies outside -Xmx, its objects never move, and they raise
 * no events. Most collections treat it as a root and read its dirty cards; only a collection of the
 * whole heap traces and sweeps it. */
#pragma once

#include "engine/heap/space.h"

void system_space_init(void);
Block system_space_take(size_t size, size_t preferred_size, bool may_grow);
/* Takes back an allocation window that is no longer used, of which `rest` is the unused end. */
void system_space_close(Block rest);
/* After the whole heap has been traced, and the program heap swept: also unloads dead classes. */
void system_space_sweep(void);
