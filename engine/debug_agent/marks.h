/* What the leader tells the timeline as it goes: a mark for each notable event, and samples of the
 * heap's size. A flood of one kind becomes a count. */
#pragma once

#include "engine/model/event.h"
#include "engine/protocol/schema/agent.h"

uint64_t marks_events(void);
void marks_on_event(const Event *event);
void marks_sample_heap(void);

/* Reports all since the last call. Send the report before the machine goes on. */
void marks_take(AgentReport *report);
