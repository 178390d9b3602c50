#include "engine/jit/deoptimization.h"

#include "engine/heap/heap.h"
#include "engine/interpreter/code.h"
#include "engine/interpreter/interpreter.h"
#include "engine/interpreter/upcalls_jit.h"
#include "engine/jit/dependents.h"
#include "engine/jit/log.h"
#include "engine/jit/queue.h"
#include "engine/model/upcalls_calls.h"

enum {
    /* After this many uncommon traps a method is compiled for whatever may come. */
    MAX_UNCOMMON_TRAPS = 6,
    /* The most calls and back edges that a deoptimised method waits for. */
    RECOMPILATION_DELAY = 500,
    /* In steps. The interval doubles for as long as no check finds anything. */
    SHORTEST_LINK_INTERVAL = 1 << 16,
    LONGEST_LINK_INTERVAL = 1 << 25,
    /* With much code, as under -Xcomp, waiting longer saves recompiling it again and again. */
    LINK_INTERVAL_PER_COMPILATION = 1 << 14,
};

static uint32_t valid_count;
static GPtrArray *unannounced; /* invalidated during a collection */
static uint64_t link_interval = LONGEST_LINK_INTERVAL;

void deoptimization_init(void)
{
    unannounced = g_ptr_array_new();
}

static void check_links_within(uint64_t steps)
{
    profile_set_timers((ProfileTimers){profile_timers.decay,
                                       MIN(profile_timers.link_check, machine.steps + steps)});
}

void deoptimization_watch(const Compilation *compilation)
{
    valid_count++;
    if (compilation->dependencies->unlinked->len > 0)
        link_interval =
            MIN(SHORTEST_LINK_INTERVAL + (uint64_t)valid_count * LINK_INTERVAL_PER_COMPILATION,
                LONGEST_LINK_INTERVAL);
    check_links_within(link_interval);
}

/* Picks out the code whose assumptions no longer hold. */
typedef struct Invalidation {
    bool (*applies_to)(const Dependencies *dependencies, const struct Invalidation *invalidation);
    const Method *method; /* if set, only its dependents are asked */
    int64_t number;       /* a pc, or an object's id */
} Invalidation;

static bool holds_method(const Dependencies *dependencies, const Invalidation *invalidation)
{
    return g_ptr_array_find(dependencies->methods, invalidation->method, NULL);
}

static bool assumes_not_overridden(const Dependencies *dependencies,
                                   const Invalidation *invalidation)
{
    return g_ptr_array_find(dependencies->not_overridden, invalidation->method, NULL);
}

/* Code that only calls the method may be pending, and its list is then the compiler thread's. */
static bool assumes_check_passes(const Dependencies *dependencies, const Invalidation *invalidation)
{
    return holds_method(dependencies, invalidation) &&
           bytecodes_contain(dependencies->must_pass, invalidation->method,
                             (uint32_t)invalidation->number);
}

static bool assumes_heap_memory(const Dependencies *dependencies, const Invalidation *invalidation)
{
    const Method *root = dependencies->methods->pdata[0];
    for (guint i = 0; root->profile->uses_raw_memory && i < dependencies->unsafe_callers->len; i++)
        if (((const Method *)dependencies->unsafe_callers->pdata[i])->profile->uses_raw_memory)
            return true;
    return false;
}

static bool calls_unsafe_from(const Dependencies *dependencies, const Invalidation *invalidation)
{
    return g_ptr_array_find(dependencies->unsafe_callers, invalidation->method, NULL);
}

static bool sees_through_handle(const Dependencies *dependencies, const Invalidation *invalidation)
{
    for (guint i = 0; i < dependencies->handles->len; i++)
        if (g_array_index(dependencies->handles, int64_t, i) == invalidation->number)
            return true;
    return false;
}

static bool lacks_linked_instruction(const Dependencies *dependencies,
                                     const Invalidation *invalidation)
{
    for (guint i = 0; i < dependencies->unlinked->len; i++) {
        const BytecodeRange *range = &g_array_index(dependencies->unlinked, BytecodeRange, i);
        if (op_quicken(&(Op){.pc = range->start}, range->method, false))
            return true;
    }
    return false;
}

static bool always(const Dependencies *dependencies, const Invalidation *invalidation)
{
    return true;
}

static bool is_invalidated(const MachineCode *code, const void *data)
{
    const Invalidation *invalidation = data;
    return invalidation->applies_to(code->dependencies, invalidation);
}

/* The method has shown that it is hot. It waits only for its profile to learn what else is new. */
static void set_counters_back(Profile *profile)
{
    uint64_t kept = tiers.threshold - MIN(tiers.threshold, RECOMPILATION_DELAY);
    profile->invocations = MIN(profile->invocations, kept);
    profile->back_edges = MIN(profile->back_edges, kept - profile->invocations);
}

static void mark_as_invalid(Compilation *compilation, const char *reason)
{
    set_counters_back(compilation->code->method->profile);
    compilation->deopt_reason = reason;
    compilation->deopt_step = machine.steps;
    compilation->deopt_line = -1;
    compilation->code->entry_point->compilation = NULL;
    g_clear_pointer(&compilation->code, code_free);
    valid_count--;

    /* Machine code keeps no counters, so it may hold only methods that are compiled. */
    Dependencies *dependencies = g_steal_pointer(&compilation->dependencies);
    for (guint i = 0; i < dependencies->methods->len; i++) {
        const Method *method = dependencies->methods->pdata[i];
        if (--method->profile->compilations == 0)
            code_uninstall_if(method, is_invalidated,
                              &(Invalidation){holds_method, .method = method});
    }
    dependencies_unref(dependencies);
}

/* Adds the compilations that it has undone to `undone`. */
static void invalidate(Invalidation invalidation, const char *reason, GPtrArray *undone)
{
    guint first = undone->len;
    for (const GList *link = dependents_of(invalidation.method); link; link = link->next) {
        const MachineCode *code = link->data;
        if (!code->is_secondary && is_invalidated(code, &invalidation))
            g_ptr_array_add(undone, code->entry_point->compilation);
    }
    code_uninstall_if(invalidation.method, is_invalidated, &invalidation);
    if (undone->len == first)
        return;
    for (guint i = first; i < undone->len; i++)
        mark_as_invalid(undone->pdata[i], reason);
    FOR_EACH_THREAD(thread)
        FOR_EACH_FRAME(frame, thread)
            frame->is_compiled = frame_is_compiled(frame);
}

static void announce(const Compilation *compilation)
{
    Method *method = method_table[compilation->method_id];
    if (!method)
        return;
    log_compilation(compilation);
    RAISE(EVENT_JIT_DEOPT, .class = method->owner, .method = method, .thread = machine.thread,
          .facts = {{FACT(reason), .text = compilation->deopt_reason},
                    {FACT(id), .number = compilation->id},
                    {FACT(subject), .text = compilation->deopt_subject ?: ""},
                    {FACT(at_line), .number = compilation->deopt_line}});
}

/* `subject` is the class that came, or else the method whose line was reached, or NULL. Returns
 * whether anything was undone. */
static bool deoptimize(Invalidation invalidation, const char *reason, const char *subject, int line)
{
    g_autoptr(GPtrArray) undone = g_ptr_array_new();
    invalidate(invalidation, reason, undone);
    for (guint i = 0; i < undone->len; i++) {
        Compilation *compilation = undone->pdata[i];
        compilation->deopt_subject = g_strdup(subject);
        compilation->deopt_line = line;
    }
    for (guint i = 0; i < undone->len; i++)
        announce(undone->pdata[i]);
    return undone->len > 0;
}

void jit_uncommon_trap(const Frame *frame, const Class *receiver)
{
    Method *method = frame->method;
    if (++method->profile->uncommon_traps == MAX_UNCOMMON_TRAPS) {
        method->profile->speculates = false;
        interpreter_forget_watches(method, false);
    }
    g_autofree char *subject = receiver ? class_dotted_name(receiver) : g_strdup(method->name);
    deoptimize((Invalidation){holds_method, .method = method},
               receiver ? "new receiver" : "unreached code", subject,
               method_line(method, frame->pc));
}

void jit_check_failed(const Frame *frame)
{
    const Method *method = frame->method;
    queue_finish_holders(method);
    deoptimize((Invalidation){assumes_check_passes, method, frame_pc(frame)}, "failed check",
               method->name, method_line(method, frame_pc(frame)));
}

void jit_raw_memory_used(void)
{
    deoptimize((Invalidation){.applies_to = assumes_heap_memory}, "raw memory", NULL, -1);
}

void jit_private_memory_used(const Method *method)
{
    deoptimize((Invalidation){calls_unsafe_from, .method = method}, "raw memory", NULL, -1);
}

void jit_check_links(void)
{
    profile_set_timers((ProfileTimers){profile_timers.decay, UINT64_MAX});
    while (unannounced->len > 0)
        announce(g_ptr_array_steal_index(unannounced, 0));
    if (!deoptimize((Invalidation){.applies_to = lacks_linked_instruction}, "newly linked", NULL,
                    -1))
        link_interval = MIN(2 * link_interval, LONGEST_LINK_INTERVAL);
    check_links_within(link_interval);
}

static void on_handle_changed(Frame *frame, const Slot *result)
{
    deoptimize((Invalidation){sees_through_handle, .number = object_id(frame->slots[0].ref)},
               "method handle changed", NULL, -1);
}

/* These two library methods are the only ones that make a handle lead to other code. */
static void hook_handle_changes(const Class *class)
{
    static const MethodHooks hooks = {.leave = on_handle_changed};
    Symbol name = class->name == SYMBOL("java/lang/invoke/MethodHandle") ? SYMBOL("updateForm")
                  : class->name == SYMBOL("java/lang/invoke/LambdaForm")
                      ? SYMBOL("compileToBytecode")
                      : NULL;
    for (uint32_t i = 0; name && i < class->file->method_count; i++)
        if (class->methods[i].name == name)
            class->methods[i].hooks = &hooks;
}

void jit_class_defined(Class *class)
{
    if (!tiers.is_on)
        return;
    hook_handle_changes(class);
    for (uint32_t i = 0; class->super && i < class->super->vtable_length; i++) {
        Method *inherited = class->super->vtable[i];
        if (class->vtable[i] == inherited || inherited->is_overridden)
            continue;
        inherited->is_overridden = true;
        if (dependents_of(inherited)) {
            g_autofree char *name = class_dotted_name(class);
            deoptimize((Invalidation){assumes_not_overridden, .method = inherited}, "class loaded",
                       name, -1);
        }
    }
}

/* Classes are half freed by now, so the events wait until the bytecode has ended. */
void jit_release(const Method *method)
{
    if (!dependents_of(method))
        return;
    invalidate((Invalidation){always, .method = method}, "class unloaded", unannounced);
    if (unannounced->len > 0)
        check_links_within(0);
}
