#include "engine/evaluation/sandbox.h"

#include "engine/evaluation/names.h"
#include "engine/evaluation/read_only.h"
#include "engine/evaluation/results.h"
#include "engine/evaluation/sandbox_loading.h"
#include "engine/inspect/values.h"
#include "engine/loader/access.h"
#include "engine/model/observer.h"
#include "engine/natives/natives.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/scheduler.h"

#include <setjmp.h>
#include <sys/resource.h>

enum {
    MAX_STEPS = 200000000,
    MAX_SECONDS = 5, /* of processor time, for work that takes few steps; then it is killed */
    MAX_MESSAGE = 300,
};

static struct {
    jmp_buf abandoned;
    Evaluation answer;
    TypedValue value;
} sandbox;

/* The ways in which it ends early. A value that is known by then stands. */

static G_NORETURN void abandon(EvaluationOutcome outcome, const char *detail)
{
    if (!sandbox.answer.result.text)
        sandbox.answer = (Evaluation){.outcome = outcome, .detail = detail};
    longjmp(sandbox.abandoned, true);
}

static void on_too_long(void)
{
    abandon(EVALUATION_ENDLESS, NULL);
}

static void on_blocked(void)
{
    abandon(EVALUATION_WAITS, NULL);
}

static void on_ended(int status, const char *failure)
{
    abandon(failure ? EVALUATION_FAILED : EVALUATION_EXITS, failure);
}

static void on_world_needed(void)
{
    const Frame *frame = frame_at_or_below(machine.thread, machine.thread->frame);
    const Method *method = frame ? frame->method : NULL;
    if (!method || g_str_has_prefix(method->name, "write"))
        abandon(method ? EVALUATION_OUTPUT : EVALUATION_OUTSIDE, "");
    if (g_str_has_prefix(method->name, "read") || g_str_has_prefix(method->name, "available"))
        abandon(EVALUATION_INPUT, NULL);
    const char *class = method->owner->name, *slash = strrchr(class, '/');
    abandon(EVALUATION_OUTSIDE,
            reply_keep(g_strconcat(slash ? slash + 1 : class, ".", method->name, NULL)));
}

static void do_nothing(void)
{
}

/* A buffer would swallow what is printed, and so would a stream that another thread has locked. */
static void on_print(Frame *frame)
{
    const Class *system = LIBRARY_CLASS("java/lang/System");
    for (const char *const *name = (const char *[]){"out", "err", NULL}; *name; name++)
        if (frame->slots[0].ref ==
            heap_load(class_declared_field(system, symbol_of(*name), NULL)->address))
            abandon(EVALUATION_OUTPUT, NULL);
}

/* From JDK 21, exit() first looks through the class path for a logger. */
static void on_exit_called(Frame *frame)
{
    abandon(EVALUATION_EXITS, NULL);
}

static void hook_methods(Class *class, const char *prefix, const MethodHooks *hooks)
{
    for (uint32_t i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        if (g_str_has_prefix(method->name, prefix)) {
            method->hooks = hooks;
            interpreter_retranslate(method);
        }
    }
}

static void hook_library(void)
{
    static const MethodHooks printing = {.enter = on_print}, exiting = {.enter = on_exit_called};
    hook_methods(LIBRARY_CLASS("java/io/PrintStream"), "write", &printing);
    hook_methods(LIBRARY_CLASS("java/lang/Runtime"), "exit", &exiting);
}

static void isolate(Thread *thread)
{
    setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_SECONDS, MAX_SECONDS});
    results_note_end_of_run();
    inputs_cut_off(on_world_needed);
    scheduler_run_alone(thread, on_blocked);
    events.wanted = 0;
    observer = (Observer){.stop_at = machine.steps + MAX_STEPS,
                          .reached = on_too_long,
                          .arrived = do_nothing,
                          .ended = on_ended};
    thread->exception = NULL;
    /* The program's heap may be a few kilobytes, and full. */
    thread->window = &heap.system;
}

static Slot take_result(Slot *args)
{
    char kind = machine.thread->frame->method->descriptor[1];
    sandbox.value = (TypedValue){args[0], kind};
    return NO_VALUE;
}

/* Its classes may touch any member, and its lambdas those of the frame's nest. */
static Class *define_classes(const CompiledExpression *code, Class *frame_class)
{
    Class *first = NULL;
    FOR_EACH_ITEM(file, code->classes) {
        Class *class = TRY_NULL(class_define(&(Definition){.loader = frame_class->loader,
                                                           .bytes = file->bytes.items,
                                                           .length = file->bytes.count}));
        class->is_trusted = true;
        class->is_user = false;
        if (class->package == frame_class->package)
            class->nest_host = class_nest_host(frame_class);
        first = first ?: class;
    }
    for (uint32_t i = 0; first && i < first->method_count; i++)
        if (first->methods[i].access & ACC_NATIVE)
            first->methods[i].native = take_result;
    return first;
}

static void run_code(const CompiledExpression *code, const EvaluationScope *scope)
{
    g_autoptr(BoundExpression) bound = bound_expression_new(code, scope);
    if (!bound)
        abandon(EVALUATION_NO_FRAME, NULL);
    Class *class = define_classes(code, scope->class);
    if (!class || !class_initialize(class, "vm"))
        return;
    Slot args[MAX_ARGUMENT_SLOTS] = {0};
    bound_expression_arguments(bound, scope->frame, args);
    java_call(class_declared_method(class, SYMBOL("evaluate"), NULL), args);
}

/* "NullPointerException: Cannot read field…" */
static const char *describe_exception(void)
{
    Object *exception = exception_take();
    const char *name = reply_keep(inspect_class_name(object_class(exception)));
    name = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    const Object *message = call_virtual(exception, "getMessage", "()Ljava/lang/String;").ref;
    if (!message)
        return name;
    GString *text = g_string_new(reply_keep(string_to_utf8(message, MAX_MESSAGE)));
    g_string_replace(text, "$this", "this", 0);
    return reply_keep(g_strconcat(name, ": ", reply_keep(g_string_free(text, FALSE)), NULL));
}

static void evaluate(const EvaluationParams *params, const EvaluationScope *scope)
{
    sandbox.value = (TypedValue){NO_VALUE, 'V'};
    hook_library();
    sandbox_loading_init(OR_EMPTY(CompiledExpression, params->code)->class_path);
    if (params->code)
        run_code(params->code, scope);
    else if (!names_evaluate(scope, params->expression, &sandbox.value))
        abandon(EVALUATION_NEEDS_CODE, NULL);
    if (exception_pending())
        abandon(EVALUATION_THREW, describe_exception());

    inspect_forget_objects();
    sandbox.answer.result = result_describe(sandbox.value);
    const Object *text =
        result_needs_to_string(sandbox.value)
            ? call_virtual(sandbox.value.slot.ref, "toString", "()Ljava/lang/String;").ref
            : NULL;
    if (text)
        result_set_text(&sandbox.answer.result, text);
}

Evaluation sandbox_evaluate(const EvaluationParams *params)
{
    EvaluationScope scope;
    if (!scope_find(params->frame, params->main_class, &scope))
        return (Evaluation){.outcome = EVALUATION_NO_FRAME};
    inspect_forget_mentions();
    isolate(scope.thread);
    if (!setjmp(sandbox.abandoned))
        evaluate(params, &scope);
    return sandbox.answer;
}
