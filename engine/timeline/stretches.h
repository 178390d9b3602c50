/* Finds the stretches of a run that are spent in the library, for the timeline to fold: one
 * println takes more steps than most small programs. The leader watches the program's own
 * bytecodes, and a long gap between two of them is a stretch. Watching is slow, so it ends as soon
 * as the program proves not to be small. */
#pragma once

#include "engine/client/record.h"
#include "engine/model/machine.h"

void stretches_start(void);
void stretches_stop(void);
bool stretches_watch(const Method *method);

/* Call before each watched bytecode. */
void stretches_note(void);

/* Puts "stretches": those since the last call, and the one under way; and "outgrown" once
 * the watching has ended. */
void stretches_take(Record *record);
