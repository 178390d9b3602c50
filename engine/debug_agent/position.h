/* The moment that this process has reached. It is reported with every stop and every fork. */
#pragma once

#include "engine/protocol/schema/agent.h"

void position_put(AgentReport *record);

/* The processor time that this process has used, in microseconds. */
int64_t position_run_time(void);
