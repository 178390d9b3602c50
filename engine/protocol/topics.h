/* Every topic, with its parameters and its reply. The engine answers NAME with inspect_NAME(). */
#pragma once

#include "engine/protocol/schema.h"

#define TOPICS(X)                               \
    X(overview, OverviewParams, Overview)       \
    X(code, CodeParams, CodeReply)              \
    X(place, Nothing, PlaceReply)               \
    X(object, ObjectParams, ObjectReply)        \
    X(frames, FramesParams, StackRecord)        \
    X(scope, ScopeParams, FrameScope)           \
    X(evaluation, EvaluationParams, Evaluation) \
    X(heap, HeapParams, HeapReply)              \
    X(paths, PathsParams, PathsReply)           \
    X(threads, ThreadsParams, ThreadsReply)     \
    X(loaders, ClassChoice, LoadersReply)       \
    X(classes, ClassesParams, ClassesReply)     \
    X(jit, JitParams, JitReply)

const Topic *topic_named(const char *name); /* or NULL */
