/* The processes that a program has started, and those that they have started. In the window the
 * engine leads a Unix session of its own, which they stay in even when their parent has gone. */
#pragma once

#include <glib.h>

/* Kills the members of that engine's session, and whatever descends from them, but for this
 * process's own children: the engine and its forks. The engine must not have been reaped yet, so
 * that its id is still its own. */
void descendants_kill(GPid engine);
