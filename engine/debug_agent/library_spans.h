/* Finds the spans of a run that are spent in the library, for the timeline to fold: one
 * println takes more steps than most small programs. The leader watches the program's own
 * bytecodes, and a long gap between two of them is a span. Watching is slow, so it ends as soon
 * as the program proves not to be small. */
#pragma once

#include "engine/model/machine.h"
#include "engine/protocol/schema/agent.h"

void library_spans_start(void);
void library_spans_stop(void);
bool library_spans_watch(const Method *method);

/* Call before each watched bytecode. */
void library_spans_on_bytecode(void);

/* Reports those since the last call, and the one under way. */
void library_spans_take(AgentReport *report);
