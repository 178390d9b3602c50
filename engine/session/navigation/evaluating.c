/* Expressions at the moment on screen. */
#include "engine/session/navigation/handlers.h"
#include "engine/session/recording/expressions.h"

/* Nothing can be allocated in the middle of a collection. But the program's values are then what
 * they were before the bytecode that caused it, so a replay up to there answers instead. */
static ExpressionValue *evaluate_before_collection(Recording *recording, EvaluationJob job,
                                                   Process **before)
{
    if (!*before)
        *before =
            travel_replay_aside(recording, (Moment){recording_shown(recording).step, 0}, NULL);
    job.process = *before;
    return *before ? expressions_evaluate(recording, &job) : NULL;
}

Message *serve_evaluate(Navigator *navigator, const Request *request, GError **error)
{
    Recording *recording = navigator->recording;
    g_auto(Arena) scratch = {0};
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(message_unref);
    g_autoptr(Process) before_collection = NULL;
    ExpressionValues reply = {.at = recording_shown(recording)};
    FOR_EACH_ITEM(given, request->expressions) {
        EvaluationJob job = {
            .process = travel_shown(recording, error),
            .frame = request->frame,
            .expression = arena_adopt(&scratch, g_strstrip(g_strdup(*given))),
        };
        if (!job.process)
            return NULL;
        recording->is_interruptible = TRUE;
        ExpressionValue *value = expressions_evaluate(recording, &job);
        g_ptr_array_add(held, value);
        recording->is_interruptible = FALSE;
        if (job.outcome == EVALUATION_NEEDS_HEAP) {
            g_ptr_array_add(held, evaluate_before_collection(recording, job, &before_collection));
            value = held->pdata[held->len - 1] ?: value;
        }
        value->expression = *given;
        LIST_ADD(&scratch, reply.values, *value);
    }
    return MESSAGE_COPY(ExpressionValues, &reply);
}
