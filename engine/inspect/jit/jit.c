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

static GVariant *method_record(const Method *method)
{
    const Compilation *compilation = compilation_holding(method);
    Record record = RECORD_INIT;
    inspect_put_method(&record, method);
    record_put_int(&record, "invocations", (int64_t)method->profile->invocations);
    record_put_int(&record, "back_edges", (int64_t)method->profile->back_edges);
    record_put_string(&record, "tier",
                      compilation ? (compilation->method_id == method->id ? "compiled" : "inlined")
                      : method->profile->is_refused ? "refused"
                                                    : "interpreted");
    if (compilation)
        record_put_int(&record, "compilation", compilation->id);
    return record_end(&record);
}

/* The hottest, in the order of their ids so that they keep their places. */
static void put_methods(Record *reply, bool library)
{
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    for (uint32_t id = 1; id < method_table_length; id++) {
        Method *method = method_table[id];
        if (method && method->profile && method->profile->was_entered &&
            (library || method->owner->is_user))
            g_ptr_array_add(methods, method);
    }
    record_put_int(reply, "methods_omitted", MAX(0, (int)methods->len - MAX_METHODS_SHOWN));
    g_ptr_array_sort(methods, compare_heat);
    g_ptr_array_set_size(methods, (int)MIN(methods->len, MAX_METHODS_SHOWN));
    g_ptr_array_sort(methods, compare_ids);
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < methods->len; i++)
        record_list_add(&list, method_record(methods->pdata[i]));
    record_put_list(reply, "methods", &list);
}

static GVariant *compilation_record(const Compilation *compilation)
{
    const Method *method = method_table[compilation->method_id];
    Record record = RECORD_INIT;
    inspect_put_method(&record, method);
    record_put_int(&record, "id", compilation->id);
    record_put_bool(&record, "osr", compilation->is_osr);
    record_put_int(&record, "line", method_line(method, compilation->pc));
    record_put_int(&record, "step", (int64_t)compilation->step);
    if (jit_options.runs_machine_code)
        record_put_int(&record, "bytes", compilation->size);
    if (compilation->replaces) {
        record_put_int(&record, "replaces", compilation->replaces->id);
        record_put_string(&record, "cause", compilation->replaces->deopt_reason);
    }
    if (!compilation->dependencies) {
        record_put_string(&record, "reason", compilation->deopt_reason);
        record_put_string(&record, "subject", compilation->deopt_subject);
        record_put_int(&record, "at_line", compilation->deopt_line);
        record_put_int(&record, "deopt_step", (int64_t)compilation->deopt_step);
    }
    return record_end(&record);
}

static bool is_listed(const Compilation *compilation, bool library)
{
    const Method *method = method_table[compilation->method_id];
    return method && (library || method->owner->is_user);
}

/* The latest first. */
static void put_compilations(Record *reply, bool library)
{
    RecordList list = RECORD_LIST_INIT;
    int count = 0;
    for (guint i = jit_compilations()->len; i-- > 0 && count < MAX_COMPILATIONS_SHOWN;) {
        if (is_listed(compilation_at(i), library)) {
            record_list_add(&list, compilation_record(compilation_at(i)));
            count++;
        }
    }
    record_put_list(reply, "compilations", &list);
    record_put_int(reply, "compilations_omitted", (int)jit_compilations()->len - count);
}

static int64_t id_in_event(const Event *event)
{
    bool is_ours = event && (event->kind == EVENT_JIT_COMPILE || event->kind == EVENT_JIT_DEOPT);
    return is_ours ? event->facts[1].number : 0;
}

/* The one that the event is about, or that was asked for; otherwise the latest, valid if possible.
 */
static const Compilation *chosen_compilation(GVariant *params)
{
    int64_t id = record_int(params, "compilation", 0);
    id = id > 0 && id <= jit_compilations()->len ? id : id_in_event(stop_context.event);
    if (id && is_listed(compilation_at(id - 1), true))
        return compilation_at(id - 1);
    const Compilation *chosen = NULL;
    for (guint i = jit_compilations()->len; i-- > 0 && !(chosen && chosen->dependencies);) {
        const Compilation *each = compilation_at(i);
        if (is_listed(each, record_bool(params, "library")) && (!chosen || each->dependencies))
            chosen = each;
    }
    return chosen;
}

static void put_speeds(Record *reply)
{
    size_t count;
    const SpeedSample *samples = speed_samples(&count);
    RecordList list = RECORD_LIST_INIT;
    for (size_t i = 0; i < count; i++) {
        Record record = RECORD_INIT;
        record_put_int(&record, "step", (int64_t)samples[i].step);
        record_put_int(&record, "speed", (int64_t)samples[i].steps_per_second);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "speeds", &list);
    record_put_int(reply, "exits", (int64_t)machine_code_exits);
}

static void put_totals(Record *record)
{
    record_put_int(record, "threshold", (int64_t)tiers.threshold);
    record_put_int(record, "code_bytes",
                   jit_options.runs_machine_code ? (int64_t)jit_code_size() : 0);
}

GVariant *inspect_jit(GVariant *params)
{
    Record reply = RECORD_INIT;
    record_put_bool(&reply, "on", tiers.is_on);
    record_put_bool(&reply, "runs_machine_code", jit_options.runs_machine_code);
    put_totals(&reply);
    record_put_int(&reply, "code_capacity", (int64_t)code_cache_capacity());
    if (profile_timers.decay != UINT64_MAX)
        record_put_int(&reply, "next_decay", (int64_t)profile_timers.decay);
    put_methods(&reply, record_bool(params, "library"));
    put_compilations(&reply, record_bool(params, "library"));
    if (record_bool(params, "speeds"))
        put_speeds(&reply);

    const Compilation *chosen = chosen_compilation(params);
    if (chosen)
        record_put(&reply, "chosen", compilation_record(chosen));
    if (chosen && chosen->dependencies && jit_options.runs_machine_code &&
        record_bool(params, "explain"))
        record_put(&reply, "explanation", explain_compilation(chosen, params));
    return record_end(&reply);
}

GVariant *inspect_execution(GVariant *params)
{
    bool library = record_bool(params, "library");
    FOR_EACH_FRAME(frame, inspect_shown_thread(library)) {
        const Method *method = frame->method;
        if (!method->profile || !(library || method->owner->is_user))
            continue;
        Record record = RECORD_INIT;
        record_put_string(&record, "method", method->name);
        record_put_int(&record, "count", (int64_t)heat(method));
        put_totals(&record);
        return record_end(&record);
    }
    return NULL;
}
