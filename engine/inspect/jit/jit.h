/* The topic "jit". */
#pragma once

#include "engine/protocol/schema/jit.h"
#include "engine/protocol/schema/overview.h"

JitReply inspect_jit(const JitParams *params);
/* For the overview: the counters of the method on screen. NULL while the JIT is off. */
const ExecutionRecord *inspect_execution(bool library);
