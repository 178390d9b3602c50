/* How an engine meets the JDK's tools (engine/protocol/tools/endpoint.h) and SIGQUIT.
 *
 * On its own, it looks after them whenever the scheduler polls for input. No Java thread runs for
 * that, so a seeded run stays the same while it is looked at. Only a request that is meant to
 * change the run, such as GC.run, is carried out by a thread, which is started for it.
 *
 * Under a session the front end answers, for the moment on screen, and the engine only passes
 * SIGQUIT on to it. */
#pragma once

#include <stdbool.h>

void attach_service_init(bool is_under_session);
