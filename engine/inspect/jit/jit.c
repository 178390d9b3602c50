#include "engine/inspect/jit/jit.h"

#include "engine/inspect/events.h"
#include "engine/inspect/jit/explanation.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"
#include "engine/interpreter/speed.h"
#include "engine/jit/jit.h"

enum {
    MAX_METHODS_SHOWN = 40,
    MAX_COMPILATIONS_SHOWN = 60,
};

static uint64_t heat(const Method *method)
{
    return method->profile->invocations + method->profile->back_edges;
}

static int compare_heat(const void *a, const void *b)
{
    const Method *x = *(Method *const *)a, *y = *(Method *const *)b;
    return heat(x) != heat(y) ? (heat(x) < heat(y) ? 1 : -1) : (int)x->id - (int)y->id;
}

static int compare_ids(const void *a, const void *b)
{
    return (int)(*(Method *const *)a)->id - (int)(*(Method *const *)b)->id;
}

static const Compilation *compilation_at(guint index)
{
    return jit_compilations()->pdata[index];
}

/* The latest valid one that holds the method; its own, if it has one. */
static const Compilation *compilation_holding(const Method *method)
{
    const Compilation *found = NULL;
    for (guint i = jit_compilations()->len; method_is_compiled(method) && i-- > 0;) {
        const Compilation *each = compilation_at(i);
        if (each->dependencies && each->method_id == method->id)
            return each;
        if (!found && each->dependencies &&
            g_ptr_array_find(each->dependencies->methods, method, NULL))
            found = each;
    }
    return found;
}

static MethodCounters method_record(const Method *method)
{
    const Compilation *compilation = compilation_holding(method);
    MethodCounters record = {0};
    record.counted = inspect_method(method);
    record.invocations = (int64_t)method->profile->invocations;
    record.back_edges = (int64_t)method->profile->back_edges;
    record.tier = compilation
                      ? (compilation->method_id == method->id ? TIER_COMPILED : TIER_INLINED)
                  : method->profile->is_refused ? TIER_REFUSED
                                                : TIER_INTERPRETED;
    if (compilation)
        SET_FIELD(&record, compilation, compilation->id);
    return record;
}

/* The hottest, in the order of their ids so that they keep their places. */
static void put_methods(JitReply *reply, bool library)
{
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    for (uint32_t id = 1; id < method_table_length; id++) {
        Method *method = method_table[id];
        if (method && method->profile && method->profile->was_entered &&
            (library || method->owner->is_user))
            g_ptr_array_add(methods, method);
    }
    reply->methods_omitted = MAX(0, (int)methods->len - MAX_METHODS_SHOWN);
    g_ptr_array_sort(methods, compare_heat);
    g_ptr_array_set_size(methods, (int)MIN(methods->len, MAX_METHODS_SHOWN));
    g_ptr_array_sort(methods, compare_ids);
    for (guint i = 0; i < methods->len; i++)
        REPLY_ADD(reply->methods, method_record(methods->pdata[i]));
}

static CompilationRecord compilation_record(const Compilation *compilation)
{
    const Method *method = method_table[compilation->method_id];
    CompilationRecord record = {0};
    record.compiled = inspect_method(method);
    record.id = compilation->id;
    record.osr = compilation->is_osr;
    record.line = method_line(method, compilation->pc);
    record.step = (int64_t)compilation->step;
    if (jit_options.runs_machine_code && compilation->dependencies)
        SET_FIELD(&record, bytes, compilation_code(compilation)->bytes->len);
    if (compilation->replaces) {
        SET_FIELD(&record, replaces, compilation->replaces->id);
        record.cause = compilation->replaces->deopt_reason;
    }
    if (!compilation->dependencies) {
        record.reason = compilation->deopt_reason;
        record.subject = compilation->deopt_subject;
        record.at_line = compilation->deopt_line;
        SET_FIELD(&record, deopt_step, (int64_t)compilation->deopt_step);
    }
    return record;
}

static bool is_listed(const Compilation *compilation, bool library)
{
    const Method *method = method_table[compilation->method_id];
    return method && (library || method->owner->is_user);
}

/* The latest first. */
static void put_compilations(JitReply *reply, bool library)
{
    int count = 0;
    for (guint i = jit_compilations()->len; i-- > 0 && count < MAX_COMPILATIONS_SHOWN;) {
        if (is_listed(compilation_at(i), library)) {
            REPLY_ADD(reply->compilations, compilation_record(compilation_at(i)));
            count++;
        }
    }
    reply->compilations_omitted = (int)jit_compilations()->len - count;
}

static int64_t id_in_event(const Event *event)
{
    bool is_ours = event && (event->kind == EVENT_JIT_COMPILE || event->kind == EVENT_JIT_DEOPT);
    return is_ours ? event->facts[1].number : 0;
}

/* The one that the event is about, or that was asked for; otherwise the latest, valid if possible.
 */
static const Compilation *chosen_compilation(const JitParams *params)
{
    int64_t id = params->compilation;
    id = id > 0 && id <= jit_compilations()->len ? id : id_in_event(stop_context.event);
    if (id && is_listed(compilation_at(id - 1), true))
        return compilation_at(id - 1);
    const Compilation *chosen = NULL;
    for (guint i = jit_compilations()->len; i-- > 0 && !(chosen && chosen->dependencies);) {
        const Compilation *each = compilation_at(i);
        if (is_listed(each, params->library) && (!chosen || each->dependencies))
            chosen = each;
    }
    return chosen;
}

static void put_speeds(JitReply *reply)
{
    size_t count;
    const SpeedSample *samples = speed_samples(&count);
    for (size_t i = 0; i < count; i++) {
        SpeedRecord record = {0};
        record.step = (int64_t)samples[i].step;
        record.speed = (int64_t)samples[i].steps_per_second;
        REPLY_ADD(reply->speeds, record);
    }
    reply->exits = (int64_t)machine_code_exits;
}

static int64_t code_bytes(void)
{
    return jit_options.runs_machine_code ? (int64_t)jit_code_size() : 0;
}

JitReply inspect_jit(const JitParams *params)
{
    JitReply reply = {0};
    reply.on = tiers.is_on;
    reply.runs_machine_code = jit_options.runs_machine_code;
    reply.threshold = (int64_t)tiers.threshold;
    reply.code_bytes = code_bytes();
    reply.code_capacity = (int64_t)code_cache_capacity();
    if (profile_timers.decay != UINT64_MAX)
        SET_FIELD(&reply, next_decay, (int64_t)profile_timers.decay);
    put_methods(&reply, params->library);
    put_compilations(&reply, params->library);
    if (params->speeds)
        put_speeds(&reply);

    const Compilation *chosen = chosen_compilation(params);
    if (chosen)
        reply.chosen = REPLY_COPY(compilation_record(chosen));
    if (chosen && chosen->dependencies && jit_options.runs_machine_code && params->explain)
        reply.explanation = REPLY_COPY(explain_compilation(chosen, params));
    return reply;
}

const ExecutionRecord *inspect_execution(bool library)
{
    FOR_EACH_FRAME(frame, inspect_shown_thread(library)) {
        const Method *method = frame->method;
        if (!method->profile || !(library || method->owner->is_user))
            continue;
        return REPLY_COPY((ExecutionRecord){method->name, (int64_t)heat(method),
                                            (int64_t)tiers.threshold, code_bytes()});
    }
    return NULL;
}
