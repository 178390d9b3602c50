#include "engine/evaluation/evaluation.h"

#include "engine/evaluation/names.h"
#include "engine/evaluation/read_only.h"
#include "engine/evaluation/results.h"
#include "engine/evaluation/scratch.h"
#include "engine/heap/gc_threads.h"

static EvaluationOutcome read_value(const EvaluationParams *params, TypedValue *value)
{
    EvaluationScope scope;
    if (!scope_find(params->frame, params->main_class, &scope))
        return EVALUATION_NO_FRAME;
    if (!params->code)
        return names_evaluate(&scope, params->expression, value) ? EVALUATION_VALUE
                                                                 : EVALUATION_NEEDS_CODE;
    g_autoptr(BoundExpression) bound = bound_expression_new(params->code, &scope);
    if (!bound)
        return EVALUATION_NO_FRAME;
    /* An exception's message, and an object that the expression made, take the real machine. */
    if (read_only_evaluate(bound, scope.frame, value) != READ_ONLY_DONE ||
        (value->kind == 'L' && scratch_holds(value->slot.ref)))
        return collector_is_running() ? EVALUATION_NEEDS_HEAP : EVALUATION_NEEDS_SANDBOX;
    return EVALUATION_VALUE;
}

Evaluation inspect_evaluation(const EvaluationParams *params)
{
    TypedValue value;
    Evaluation answer = {.outcome = read_value(params, &value)};
    if (answer.outcome != EVALUATION_VALUE)
        return answer;
    if (!collector_is_running() && result_needs_to_string(value))
        return (Evaluation){.outcome = EVALUATION_NEEDS_SANDBOX};
    answer.result = result_describe(value);
    return answer;
}
