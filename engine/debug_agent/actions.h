/* What the user makes the machine do. An action is an input: the session gives it to the leader,
 * and again to each replay at the same moment. The machine may be in the middle of anything then,
 * so it waits until the next bytecode, or until every thread is blocked. */
#pragma once

#include "engine/protocol/record.h"

#include <stdbool.h>

/* Answers with {then}, a condition to run to so that the effect shows, or with {error}. */
GVariant *actions_give(GVariant *message);

int64_t actions_given(void);
bool actions_are_waiting(void);
void actions_perform(void);
