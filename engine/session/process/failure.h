/* The engine words its own failures in English, because its locale belongs to the program. It sends
 * the printf format too, by which a front end translates them. */
#pragma once

#include "engine/protocol/schema/agent.h"

/* The failure that a message from the engine reports, in the user's language; or NULL. */
char *failure_describe(const AgentReport *message);
