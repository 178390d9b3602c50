/* Every topic, with its parameters and its reply. The engine answers NAME with inspect_NAME(). */
#pragma once

#include "engine/protocol/schema.h"

#define TOPICS(X) MOMENT_TOPICS(X) TRACER_TOPICS(X)

/* About the run as a whole. A session has replays answer these (engine/debug_agent/tracers). */
#define TRACER_TOPICS(X)                              \
    X(values, ValuesParams, ValuesReply)              \
    X(calls, CallsParams, CallsReply)                 \
    X(line_counts, LineCountsParams, LineCountsReply) \
    X(races, RacesParams, RacesReply)                 \
    X(memory, MemoryParams, MemoryReply)              \
    X(statement, StatementParams, StatementReply)

#define MOMENT_TOPICS(X)                        \
    X(overview, OverviewParams, Overview)       \
    X(code, CodeParams, CodeReply)              \
    X(place, Nothing, PlaceReply)               \
    X(object, ObjectParams, ObjectReply)        \
    X(frames, FramesParams, StackRecord)        \
    X(scope, ScopeParams, FrameScope)           \
    X(evaluation, EvaluationParams, Evaluation) \
    X(heap, HeapParams, HeapReply)              \
    X(costs, Nothing, CostsReply)               \
    X(paths, PathsParams, PathsReply)           \
    X(threads, ThreadsParams, ThreadsReply)     \
    X(loaders, ClassChoice, LoadersReply)       \
    X(classes, ClassesParams, ClassesReply)     \
    X(tool, ToolParams, ToolReply)              \
    X(counters, Nothing, CountersReply)         \
    X(jit, JitParams, JitReply)

const Topic *topic_named(const char *name); /* or NULL */
