/* Most expressions that people ask about are a path from a variable: `nodes[i].next.key`.
 * Those are simply looked up, without waiting for the compiler. */
#pragma once

#include "engine/evaluation/scope.h"

/* False for anything else, and wherever there is doubt: then javac decides. */
bool names_evaluate(const EvaluationScope *scope, const char *expression, TypedValue *value);
