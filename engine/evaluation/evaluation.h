/* Evaluating a Java expression without changing the run. There are three ways, and the cheapest
 * that is sure of its answer is used:
 *
 *     names.h       a variable, its fields and elements  no compiler, no fork
 *     read_only.h   bytecode that only reads             compiled by javac
 *     sandbox.h     anything else                        compiled, and run in a fork
 *
 * The session compiles and forks when an answer asks for it. */
#pragma once

#include "engine/evaluation/scope.h"

/* The topic "evaluation": the first two ways. */
Evaluation inspect_evaluation(const EvaluationParams *params);
