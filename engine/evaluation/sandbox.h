/* Running an expression for real, in a fork that is thrown away afterwards. The frame's thread runs
 * it alone, with the real interpreter. A fork has closed the program's files already, and here it
 * has no input log either: whatever would need the world ends the evaluation. */
#pragma once

#include "engine/evaluation/scope.h"

/* This process is of no further use afterwards. */
Evaluation sandbox_evaluate(const EvaluationParams *params);
