/* The JIT's options, and when code is made and installed. */
#include "engine/jit/jit.h"

#include "engine/interpreter/code.h"
#include "engine/interpreter/compile_commands.h"
#include "engine/interpreter/interpreter.h"
#include "engine/interpreter/upcalls_jit.h"
#include "engine/jit/deoptimization.h"
#include "engine/jit/dependents.h"
#include "engine/jit/log.h"
#include "engine/jit/queue.h"
#include "engine/memory_model/memory_model.h"
#include "engine/model/flags.h"

enum {
    SMALLEST_CACHE_SIZE = 4 << 10,
    HUGE_METHOD = 8000,
    DEEPEST_INLINING = 30,
    /* A secondary entry point waits for this fraction of the threshold. */
    ENTRY_THRESHOLD_DIVISOR = 2,
    /* Whoever sets a threshold below this wants to see compiled code in a short run. */
    LOW_THRESHOLD = 1000,
    /* Several times what is usual. */
    CODE_BYTES_PER_NODE = 100,
};

JitOptions jit_options;

static GPtrArray *compilations;

static uint32_t limited_flag(FlagId id, uint32_t most)
{
    if (flag_number(id) > most)
        flag_set_ergonomic(id, most);
    return flag_number(id);
}

void jit_init(void)
{
    bool compiles_at_once = !flag_is_on(FLAG_UseInterpreter);
    uint64_t threshold = MAX(flag_number(FLAG_CompileThreshold), 1);
    tiers = (Tiers){
        .is_on = flag_is_on(FLAG_UseCompiler) && processor_is_supported(),
        .speculates = !compiles_at_once,
        .threshold = compiles_at_once ? 1 : threshold,
        .half_life = MAX(flag_number(FLAG_CounterHalfLifeSteps), 1),
    };
    tiers.entry_threshold = (int64_t)(tiers.threshold / ENTRY_THRESHOLD_DIVISOR) + 1;
    if (!flag_is_on(FLAG_UseCounterDecay))
        tiers.half_life = UINT64_MAX;
    if (!flag_is_given(FLAG_BackgroundCompilation))
        flag_set_ergonomic(FLAG_BackgroundCompilation, tiers.threshold >= LOW_THRESHOLD);

    bool analyzes_escapes = flag_is_on(FLAG_DoEscapeAnalysis);
    jit_options = (JitOptions){
        .inlines = flag_is_on(FLAG_Inline),
        .small_method = limited_flag(FLAG_MaxInlineSize, HUGE_METHOD),
        .largest_hot_method = limited_flag(FLAG_FreqInlineSize, HUGE_METHOD),
        .inlining_depth = limited_flag(FLAG_MaxInlineLevel, DEEPEST_INLINING),
        .analyzes_escapes = flag_is_on(FLAG_EliminateAllocations) && analyzes_escapes,
        .elides_locks = flag_is_on(FLAG_EliminateLocks),
        .runs_machine_code = flag_is_on(FLAG_UseMachineCode),
        .compiles_in_background = flag_is_on(FLAG_BackgroundCompilation),
        .checks_passes = flag_is_on(FLAG_VerifyPasses),
        .prints_compilations = flag_is_on(FLAG_PrintCompilation),
        .prints_inlining = flag_is_on(FLAG_PrintInlining),
    };

    size_t cache_size = flag_number(FLAG_ReservedCodeCacheSize);
    code_cache_init(MAX(cache_size, SMALLEST_CACHE_SIZE));
    compilations = g_ptr_array_new();
    queue_init();
    deoptimization_init();
    compile_commands_init();
}

void jit_begin_program(void)
{
    profile_set_timers((ProfileTimers){tiers.is_on ? tiers.half_life : UINT64_MAX, UINT64_MAX});
    for (uint32_t id = 1; id < method_table_length; id++) {
        Profile *profile = method_table[id] ? method_table[id]->profile : NULL;
        if (profile)
            profile->invocations = profile->back_edges = 0;
    }
}

size_t jit_code_size(void)
{
    size_t size = 0;
    for (guint i = 0; i < compilations->len; i++) {
        const Compilation *compilation = compilations->pdata[i];
        size += compilation->code ? compilation_code(compilation)->bytes->len : 0;
    }
    return size;
}

const GPtrArray *jit_compilations(void)
{
    return compilations;
}

const MachineCode *compilation_code(const Compilation *compilation)
{
    queue_finish(compilation->code);
    return compilation->code;
}

static Job job_at(const Frame *frame, bool at_loop, Purpose purpose)
{
    return (Job){purpose, frame->method, frame->pc, at_loop, .inlines = jit_options.inlines};
}

static EntryPoint *entry_point_of(const Job *job)
{
    return job->at_loop ? &method_site(job->method, job->pc)->loop : &job->method->profile->start;
}

/* Machine code does not report its accesses. */
static bool may_install_code(void)
{
    return jit_options.runs_machine_code && !memory_model.is_observed;
}

static bool holds_watched_bytecode(const Compilation *compilation)
{
    const GArray *parsed = compilation->dependencies->parsed;
    for (guint i = 0; observer.watches && i < parsed->len; i++) {
        const BytecodeRange *range = &g_array_index(parsed, BytecodeRange, i);
        const MethodInfo *info = range->method->info;
        for (uint32_t pc = range->start; pc < range->end;
             pc += instruction_checked_length(info->code, info->code_length, pc))
            if (is_watched(range->method, pc))
                return true;
    }
    return false;
}

/* A secondary entry point inlines only compiled methods, so it is out of date when one more is. */
static bool could_inline_more(const MachineCode *code, const void *newly_compiled)
{
    const GPtrArray *scopes = code->dependencies->scopes;
    for (guint i = 0; code->is_secondary && i < scopes->len; i++) {
        const Scope *scope = scopes->pdata[i];
        if (!scope->is_inlined && scope->method == newly_compiled)
            return true;
    }
    return false;
}

static void mark_as_compiled(const GPtrArray *methods)
{
    for (guint i = 0; i < methods->len; i++) {
        const Method *method = methods->pdata[i];
        if (method->profile->compilations++ == 0)
            code_uninstall_if(method, could_inline_more, method);
    }
}

static Compilation *commit(Job *job)
{
    Profile *profile = job->method->profile;
    Compilation *compilation = g_new(Compilation, 1);
    *compilation = (Compilation){
        .id = compilations->len + 1,
        .method_id = job->method->id,
        .pc = job->pc,
        .is_osr = job->at_loop,
        .step = machine.steps,
        .replaces = profile->latest,
        .dependencies = g_rc_box_acquire(job->dependencies),
    };
    compilation->code = g_steal_pointer(&job->code);
    compilation->code->entry_point = entry_point_of(job);
    *compilation->code->entry_point = (EntryPoint){.compilation = compilation};
    profile->latest = compilation;
    g_ptr_array_add(compilations, compilation);
    mark_as_compiled(job->dependencies->methods);
    dependents_add(compilation->code);
    deoptimization_watch(compilation);
    if (may_install_code() && !holds_watched_bytecode(compilation))
        code_install(compilation->code);
    return compilation;
}

/* Whether a method is compiled must not depend on how far the compiler thread has come. So sizes
 * are estimated from the graphs, and waited for only when the estimates would fill the cache. */
static bool fits_in_cache(MachineCode *code, uint32_t node_count)
{
    static size_t estimate;
    estimate += (size_t)node_count * CODE_BYTES_PER_NODE;
    if (estimate <= code_cache_capacity())
        return true;
    queue_finish(code);
    estimate = jit_code_size() + code->bytes->len;
    return estimate <= code_cache_capacity();
}

static Compilation *compile(const Frame *frame, bool at_loop)
{
    g_auto(Job) job = job_at(frame, at_loop, FOR_COMPILATION);
    if (job_parse(&job)) {
        uint32_t node_count = job.graph->node_count;
        queue_add(&job);
        if (fits_in_cache(job.code, node_count))
            return commit(&job);
        log_full_cache();
    }
    frame->method->profile->is_refused = true;
    return NULL;
}

void jit_compile_hot(Frame *frame, bool at_loop)
{
    Method *method = frame->method;
    Profile *profile = method->profile;
    const Compilation *compilation =
        machine.booted && !profile->is_refused ? compile(frame, at_loop) : NULL;
    if (!compilation) {
        profile->invocations = profile->back_edges = 0;
        return;
    }
    frame->is_compiled = true;
    log_compilation(compilation);
    RAISE(
        EVENT_JIT_COMPILE, .class = method->owner, .method = method, .thread = machine.thread,
        .cause = compilation->replaces ? compilation->replaces->deopt_reason : NULL,
        .facts = {{FACT(osr), .number = at_loop},
                  {FACT(id), .number = compilation->id},
                  {FACT(count), .number = (int64_t)(profile->invocations + profile->back_edges)}});
}

/* While a compilation's own code holds a breakpoint, a copy that stops there takes its place. */
void jit_compile_entry_point(const Frame *frame, bool at_loop)
{
    g_auto(Job) job = job_at(frame, at_loop, FOR_ENTRY_POINT);
    EntryPoint *entry_point = entry_point_of(&job);
    if (frame->method->profile->pending_holders > 0) {
        entry_point->misses = tiers.entry_threshold * 3 / 4;
        queue_prefer(frame->method);
        queue_collect();
        return;
    }
    job.repeats = entry_point->compilation;
    if (may_install_code() && job.repeats && !holds_watched_bytecode(job.repeats)) {
        code_install(job.repeats->code);
    } else if (may_install_code() && job_parse(&job)) {
        job.code->entry_point = entry_point;
        job.code->is_secondary = true;
        dependents_add(job.code);
        queue_add(&job);
        code_install(g_steal_pointer(&job.code));
    } else {
        entry_point->misses = INT64_MIN;
    }
}

typedef struct {
    const Method *only;
    bool library;
} WatchChange;

static bool is_affected(const MachineCode *code, const void *data)
{
    const WatchChange *which = data;
    for (guint i = 0; i < code->dependencies->methods->len; i++)
        if (method_is_affected(code->dependencies->methods->pdata[i], which->only, which->library))
            return true;
    return false;
}

void jit_forget_code(const Method *only, bool library)
{
    code_uninstall_if(only, is_affected, &(WatchChange){only, library});
}
