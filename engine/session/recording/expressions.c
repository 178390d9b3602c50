#include "engine/session/recording/expressions.h"

#include "engine/protocol/wire.h"

#include <glib/gi18n.h>

enum {
    MAX_CACHED = 4096,
    MAX_EXPRESSION_LENGTH = 16 << 10,
};

static const char *main_class(const Recording *recording)
{
    const Launch *launch = recording->host->launch;
    return launch->kind == LAUNCH_CLASS && g_utf8_validate(launch->program, -1, NULL)
               ? launch->program
               : NULL;
}

static Message *ask(Recording *recording, Process *process, Request *query, GError **error)
{
    g_autoptr(Request) held = query;
    return recording_query(recording, process, &held->query, error);
}

static gboolean must_yield(Recording *recording)
{
    if (!recording->is_interruptible)
        return FALSE;
    recording->host->woken(recording->host->session);
    return recording->pausing;
}

/* Compiling */

/* The code depends only on the variables that the expression mentions, so a step seldom needs new
 * code. A name that merely occurs inside another does no harm. */
static char *cache_key(const FrameScope *scope, const EvaluationJob *job)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %" G_GINT64_FORMAT " %s%s", job->is_guard, scope->class_id,
                    scope->method, scope->descriptor);
    FOR_EACH_ITEM(local, scope->locals)
        if (strstr(job->expression, local->name) || g_str_equal(local->name, "this") ||
            strstr(job->expression, "\\u"))
            g_string_append_printf(key, " %s %s", local->name, local->signature);
    g_string_append_printf(key, "\n%s", job->expression);
    return g_string_free(key, FALSE);
}

/* NULL without an error if a move is waiting. */
static CompiledExpression *compile(Recording *recording, const EvaluationJob *job,
                                   gboolean whole_line, GError **error)
{
    ExpressionCompiler *compiler = recording->host->launch->compiler;
    ScopeParams params = {
        .frame = job->frame, .main_class = main_class(recording), .whole_line = whole_line};
    g_autoptr(FrameScope) scope = ask(recording, job->process, QUERY_SCOPE(&params), error);
    if (!scope)
        return NULL;
    g_autofree char *key = cache_key(scope, job);
    CompiledExpression *code = g_hash_table_lookup(recording->compiled, key);
    if (code || must_yield(recording))
        return code;
    if (!compiler) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                            _("This run has no compiler for expressions"));
        return NULL;
    }

    params.with_classes = true;
    g_autoptr(FrameScope) whole = ask(recording, job->process, QUERY_SCOPE(&params), error);
    code = whole ? compiler->compile(compiler, whole, job->expression, job->is_guard, error) : NULL;
    if (code)
        g_hash_table_insert(recording->compiled, g_steal_pointer(&key), code);
    return code;
}

/* Running */

static Evaluation *run_in_sandbox(Recording *recording, Process *process,
                                  const EvaluationParams *params, GError **error)
{
    process_reap(FALSE);
    g_autoptr(Process) sandbox = recording_fork(recording, process, error);
    if (!sandbox)
        return NULL;
    g_autoptr(GError) failure = NULL;
    Evaluation *answer = recording_evaluate(recording, sandbox, params, &failure);
    if (answer || g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return answer;
    /* The kernel ends a sandbox that has used up its time, or too much memory. */
    return strstr(failure->message, g_strsignal(SIGKILL))
               ? MESSAGE_NEW(Evaluation, .outcome = EVALUATION_ENDLESS)
               : MESSAGE_NEW(Evaluation, .outcome = EVALUATION_FAILED, .detail = failure->message);
}

static char *describe_failure(const Evaluation *answer)
{
    switch (answer->outcome) {
    case EVALUATION_THREW:
        return g_strdup(answer->detail);
    case EVALUATION_ENDLESS:
        return g_strdup(_("It takes too long, and may never end"));
    case EVALUATION_WAITS:
        return g_strdup(_("It would have to wait, and nothing else runs meanwhile"));
    case EVALUATION_OUTPUT:
        return g_strdup(_("An expression cannot print or write"));
    case EVALUATION_INPUT:
        return g_strdup(_("An expression cannot read input"));
    case EVALUATION_OUTSIDE:
        return g_strdup_printf(_("An expression cannot reach outside the program, as %s does"),
                               answer->detail);
    case EVALUATION_EXITS:
        return g_strdup(_("An expression cannot end the program"));
    case EVALUATION_NEEDS_HEAP:
        return g_strdup(_("It cannot run during a garbage collection"));
    case EVALUATION_FAILED:
        return g_strdup_printf(_("It could not be evaluated: %s"), answer->detail);
    default:
        return g_strdup(_("There is no such frame at this moment"));
    }
}

/* NULL without an error if a move is waiting. */
static Evaluation *evaluate(Recording *recording, EvaluationJob *job, GError **error)
{
    EvaluationParams params = {
        .frame = job->frame, .main_class = main_class(recording), .expression = job->expression};
    g_autoptr(Evaluation) answer =
        job->is_guard ? MESSAGE_NEW(Evaluation, .outcome = EVALUATION_NEEDS_CODE)
                      : ask(recording, job->process, QUERY_EVALUATION(&params), error);
    if (answer && answer->outcome == EVALUATION_NEEDS_CODE) {
        params.code = job->code = compile(recording, job, FALSE, error);
        if (!job->code || job->code->error)
            return job->code ? g_steal_pointer(&answer) : NULL;
        message_unref(answer);
        answer = ask(recording, job->process, QUERY_EVALUATION(&params), error);
    }
    if (!answer || answer->outcome != EVALUATION_NEEDS_SANDBOX)
        return g_steal_pointer(&answer);
    return must_yield(recording) ? NULL : run_in_sandbox(recording, job->process, &params, error);
}

ExpressionValue *expressions_evaluate(Recording *recording, EvaluationJob *job)
{
    job->code = NULL;
    job->outcome = EVALUATION_FAILED;
    if (strlen(job->expression) > MAX_EXPRESSION_LENGTH)
        return MESSAGE_NEW(ExpressionValue, .expression = job->expression,
                           .error = _("The expression is too long"));
    if (g_hash_table_size(recording->compiled) > MAX_CACHED)
        g_hash_table_remove_all(recording->compiled);

    g_autoptr(GError) error = NULL;
    g_autoptr(Evaluation) answer = evaluate(recording, job, &error);
    g_autofree char *failure = NULL;
    ExpressionValue value = {0};
    if (answer)
        job->outcome = answer->outcome;
    if (error)
        value.error = error->message;
    else if (!answer)
        SET_FIELD(&value, pending, true);
    else if (answer->outcome == EVALUATION_VALUE)
        value = answer->result;
    else if (job->code && job->code->error)
        value.error = job->code->error;
    else
        value.error = failure = describe_failure(answer);
    value.expression = job->expression;
    return MESSAGE_COPY(ExpressionValue, &value);
}

/* Guards */

/* `i` is unknown where a for loop begins, although the same line comes round with it. */
static gboolean is_in_scope_elsewhere_on_line(Recording *recording, const EvaluationJob *job)
{
    const CompiledExpression *code = compile(recording, job, TRUE, NULL);
    return code && !code->error;
}

void expressions_answer_guard(Recording *recording, Process *process, const GuardQuestion *question)
{
    EvaluationJob job = {.process = process,
                         .frame = question->frame,
                         .expression = question->expression,
                         .is_guard = !question->is_watch};
    g_autoptr(ExpressionValue) value = expressions_evaluate(recording, &job);
    GuardVerdict verdict = {
        .holds = value->value.kind == VALUE_BOOLEAN && value->value.integer,
        .code = job.code && !job.code->error ? job.code : NULL,
        .out_of_scope = job.outcome == EVALUATION_NEEDS_CODE &&
                        (question->is_watch || is_in_scope_elsewhere_on_line(recording, &job)),
        .text = value->text,
    };
    if (value->error && !question->is_watch && job.outcome != EVALUATION_THREW &&
        !verdict.out_of_scope) {
        g_free(recording->guard_failure);
        recording->guard_failure = g_strdup_printf(_("The condition “%s” cannot be tested. %s"),
                                                   question->expression, value->error);
        recording->pausing = verdict.stop = TRUE;
    }
    wire_send_command(process->socket,
                      &(AgentCommand){.kind = COMMAND_VERDICT, .verdict = verdict});
}
