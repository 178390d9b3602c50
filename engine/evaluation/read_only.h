/* A small interpreter that cannot change the machine, so it needs no fork. It follows calls, and
 * writes only to objects of its own (scratch.h). It gives up at anything more: another write, a
 * lock, a class that is not ready, most native methods, or a long calculation. */
#pragma once

#include "engine/evaluation/scope.h"

typedef enum {
    READ_ONLY_DONE,
    READ_ONLY_THROWS, /* an exception that nothing in the expression catches */
    READ_ONLY_GAVE_UP,
} ReadOnlyOutcome;

/* A compiled expression, bound to the slots of one place in one method. */
typedef struct BoundExpression BoundExpression;

/* NULL if the code does not fit the scope. */
BoundExpression *bound_expression_new(const CompiledExpression *code, const EvaluationScope *scope);
void bound_expression_free(BoundExpression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoundExpression, bound_expression_free)

/* Copies the variables that it takes from the frame, which may be NULL if it takes none. */
void bound_expression_arguments(const BoundExpression *expression, const Frame *frame, Slot *args);

ReadOnlyOutcome read_only_evaluate(const BoundExpression *expression, const Frame *frame,
                                   TypedValue *value);
