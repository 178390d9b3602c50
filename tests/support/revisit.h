/* Checks that the past is shown as the live run showed it. */
#pragma once

#include "tests/support/debuggee.h"

/* The leader forks often, so some checkpoints fall inside native calls. */
#define DENSE_CHECKPOINTS "-XX:CheckpointSteps=200k"

/* Makes the Threads page's answer the debuggee's state. `params` is in GVariant's text format. */
GVariant *query_threads(Debuggee *debuggee, const char *params);

/* Runs to the end, stopping at random events of this kind. Then goes back to each of those stops
 * in random order, and expects what the live run showed. */
void revisit_events(Debuggee *debuggee, const char *kind, int steps_per_stop);
