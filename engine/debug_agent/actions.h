/* What the user makes the machine do. An action is an input: the session gives it to the leader,
 * and again to each replay at the same moment. The machine may be in the middle of anything then,
 * so it waits until the next bytecode, or until every thread is blocked. */
#pragma once

#include "engine/protocol/schema/agent.h"

/* Answers with `then` or with `error`. */
AgentReport actions_give(const Action *action);

int64_t actions_given(void);
bool actions_are_waiting(void);
void actions_perform(void);
