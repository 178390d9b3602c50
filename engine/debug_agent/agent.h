/* The engine's side of a session (engine/protocol/wire.h). It becomes the machine's observer: it
 * runs towards a goal, stops there, and answers the session until it is given the next goal. */
#pragma once

#include "engine/protocol/launch.h"

/* Call before the machine boots. It first stops at step 0. */
void agent_serve(const Launch *launch);
