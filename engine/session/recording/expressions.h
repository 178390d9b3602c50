/*
 * The session's part in evaluating an expression (engine/evaluation/evaluation.h): it has the
 * expression compiled, and makes the fork that serves as a sandbox, whenever the engine asks.
 */
#pragma once

#include "engine/session/recording/recording.h"

typedef struct {
    Process *process; /* stopped, at the moment in question */
    FrameChoice frame;
    const char *expression;
    gboolean is_guard;

    /* Results. */
    EvaluationOutcome outcome; /* EVALUATION_NEEDS_CODE if it does not compile */
    CompiledExpression *code;  /* or NULL; the recording's cache owns it */
} EvaluationJob;

/* Gives a new message. While the recording is interruptible, a move that waits leaves it pending.
 */
ExpressionValue *expressions_evaluate(Recording *recording, EvaluationJob *job);

/* Answers a process that waits at a guard. One that can never be decided pauses the run, and sets
 * `guard_failure`. */
void expressions_answer_guard(Recording *recording, Process *process,
                              const GuardQuestion *question);
