/* Trouble is what stops a run although the user set no breakpoint: an exception that nothing will
 * catch, a full heap, a deadlock. */
#pragma once

#include "engine/model/event.h"

/* Every process must hear of every throw, to tell a first throw from a `finally` throwing again. */
void trouble_note_throw(const Event *event);

/* The reason to give for a stop at this event; NULL if it is no trouble. */
const char *trouble_name(const Event *event);
