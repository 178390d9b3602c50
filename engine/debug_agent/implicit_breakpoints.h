/* Implicit breakpoints stop the program although the user set none: an exception that nothing will
 * catch, a full heap, a deadlock. */
#pragma once

#include "engine/model/event.h"

/* Every process must hear of every throw, to tell a first throw from a `finally` throwing again. */
void implicit_breakpoints_on_throw(const Event *event);

/* The reason to give for a stop at this event; REASON_NONE if none matches. */
StopReason implicit_breakpoint_reason(const Event *event);
