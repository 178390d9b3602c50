/* Stopping the world. A thread stops for the collector only at a poll: before it jumps backwards,
 * calls, returns, or needs the runtime in any way, as to allocate, lock, resolve or throw. Threads
 * that are blocked, held or in native code are at a safepoint already. One that lost the processor
 * between two polls runs on to the next, a bytecode at a time, and so alike in every tier.
 *
 * On its way it touches only its frame, fields and elements. C code that allocates may therefore
 * still assume that no class is loaded, no string interned and no thread started meanwhile. */
#pragma once

#include "engine/model/machine.h"

bool thread_is_at_safepoint(const Thread *thread);

/* Before each bytecode of a thread that is running on. At a poll it stops there, and returns true
 * when the scheduler has chosen it again. */
bool safepoint_poll(void);
