/* When methods are compiled, and when that is undone. */
#include "engine/jit/jit.h"

#include "engine/interpreter/code.h"
#include "engine/interpreter/interpreter.h"
#include "engine/jit/log.h"
#include "engine/model/options.h"
#include "engine/model/upcalls.h"

enum {
    DEFAULT_THRESHOLD = 10000,
    DEFAULT_HALF_LIFE = 100000000,
    DEFAULT_CACHE_SIZE = 48 << 20,
    SMALLEST_CACHE_SIZE = 4 << 10,
    /* An entrance waits for this fraction of the threshold. */
    ENTRY_THRESHOLD_DIVISOR = 8,
    /* After this many deoptimisations a method is compiled for whatever may come. */
    MAX_UNCOMMON_TRAPS = 6,
};

JitOptions jit_options;

static GPtrArray *compilations;
static GPtrArray *valid; /* those of them that still hold */
static size_t code_size;

void jit_init(void)
{
    const char *mode = "-Xmixed";
    for (const char *const *each = options_all(); *each; each++)
        if (g_strv_contains((const char *[]){"-Xint", "-Xmixed", "-Xcomp", NULL}, *each) &&
            options_has(*each))
            mode = *each;
    bool compiles_at_once = g_str_equal(mode, "-Xcomp");
    uint64_t threshold = MAX(options_size("-XX:CompileThreshold=", DEFAULT_THRESHOLD), 1);
    tiers = (Tiers){
        .is_on = !g_str_equal(mode, "-Xint") && processor_is_supported(),
        .speculates = !compiles_at_once,
        .threshold = compiles_at_once ? 1 : threshold,
        .half_life = MAX(options_size("-XX:CounterHalfLifeSteps=", DEFAULT_HALF_LIFE), 1),
    };
    tiers.entry_threshold = (int64_t)(tiers.threshold / ENTRY_THRESHOLD_DIVISOR) + 1;
    if (!options_flag("UseCounterDecay", true))
        tiers.half_life = UINT64_MAX;

    bool analyzes_escapes = options_flag("DoEscapeAnalysis", true);
    jit_options = (JitOptions){
        .inlines = options_flag("Inline", true),
        .analyzes_escapes = options_flag("EliminateAllocations", true) && analyzes_escapes,
        .elides_locks = options_flag("EliminateLocks", true),
        .runs_machine_code = options_flag("UseMachineCode", true),
        .checks_passes = options_flag("VerifyPasses", true),
        .prints_compilations = options_flag("PrintCompilation", false),
        .prints_inlining = options_flag("PrintInlining", false),
    };
    /* There is one compiler, the program waits for it, and no option is locked. */
    options_flag("UnlockDiagnosticVMOptions", false);
    options_flag("TieredCompilation", false);
    options_flag("BackgroundCompilation", false);
    options_has("-Xbatch");

    size_t cache_size = options_size("-XX:ReservedCodeCacheSize=", DEFAULT_CACHE_SIZE);
    code_cache_init(MAX(cache_size, SMALLEST_CACHE_SIZE));
    compilations = g_ptr_array_new();
    valid = g_ptr_array_new();
}

void jit_begin_program(void)
{
    next_decay = tiers.is_on ? tiers.half_life : UINT64_MAX;
    for (uint32_t id = 1; id < method_table_length; id++) {
        Profile *profile = method_table[id] ? method_table[id]->profile : NULL;
        if (profile)
            profile->invocations = profile->back_edges = 0;
    }
}

const GPtrArray *jit_compilations(void)
{
    return compilations;
}

size_t jit_code_size(void)
{
    return code_size;
}

static Job job_at(const Frame *frame, bool at_loop, Purpose purpose)
{
    return (Job){purpose, frame->method, frame->pc, at_loop, .inlines = jit_options.inlines};
}

static EntryPoint *entry_point_of(const Job *job)
{
    return job->at_loop ? &method_site(job->method, job->pc)->loop : &job->method->profile->start;
}

static void install(Job *job)
{
    job->code->entry_point = entry_point_of(job);
    code_install(g_steal_pointer(&job->code), job->bytes->data);
}

static Compilation *commit(Job *job)
{
    Compilation *compilation = g_new(Compilation, 1);
    *compilation = (Compilation){
        .id = compilations->len + 1,
        .method_id = job->method->id,
        .pc = job->pc,
        .is_osr = job->at_loop,
        .size = job->code->size,
        .step = machine.steps,
        .dependencies = g_rc_box_acquire(job->dependencies),
    };
    g_ptr_array_add(compilations, compilation);
    g_ptr_array_add(valid, compilation);
    code_size += compilation->size;
    for (guint i = 0; i < job->dependencies->methods->len; i++)
        ((Method *)job->dependencies->methods->pdata[i])->profile->compilations++;
    if (jit_options.runs_machine_code && !job->is_watched)
        install(job);
    return compilation;
}

static Compilation *compile(const Frame *frame, bool at_loop)
{
    g_auto(Job) job = job_at(frame, at_loop, FOR_COMPILATION);
    if (job_run(&job) && code_size + job.code->size <= code_cache_capacity())
        return commit(&job);
    frame->method->profile->is_refused = true;
    if (job.code)
        log_full_cache();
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
    RAISE(EVENT_JIT_COMPILE, .class = method->owner, .method = method, .thread = machine.thread,
          .facts = {{"osr", .number = at_loop},
                    {"id", .number = compilation->id},
                    {"bytes", .number = compilation->size},
                    {"count", .number = (int64_t)(profile->invocations + profile->back_edges)}});
}

void jit_compile_entry_point(const Frame *frame, bool at_loop)
{
    g_auto(Job) job = job_at(frame, at_loop, FOR_ENTRY_POINT);
    if (jit_options.runs_machine_code && job_run(&job))
        install(&job);
    else
        entry_point_of(&job)->waits = INT64_MIN;
}

/* Says which code has lost its footing. */
typedef struct {
    bool (*invalidates)(const Dependencies *dependencies, const Method *method);
    const Method *method;
} Invalidation;

static bool holds_method(const Dependencies *dependencies, const Method *method)
{
    return g_ptr_array_find(dependencies->methods, method, NULL);
}

static bool takes_for_unreplaced(const Dependencies *dependencies, const Method *method)
{
    return g_ptr_array_find(dependencies->unreplaced, method, NULL);
}

static bool mentions(const Dependencies *dependencies, const Method *method)
{
    for (guint i = 0; i < dependencies->scopes->len; i++)
        if (((const Scope *)dependencies->scopes->pdata[i])->method == method)
            return true;
    return false;
}

/* Machine code does not count, so it may hold only methods that are compiled. */
static bool is_invalidated(const MachineCode *code, const void *data)
{
    const Invalidation *invalidation = data;
    for (guint i = 0; i < code->dependencies->methods->len; i++)
        if (!method_is_compiled(code->dependencies->methods->pdata[i]))
            return true;
    return invalidation->invalidates(code->dependencies, invalidation->method);
}

static void invalidate(Compilation *compilation, const char *reason)
{
    Dependencies *dependencies = g_steal_pointer(&compilation->dependencies);
    for (guint i = 0; i < dependencies->methods->len; i++)
        ((Method *)dependencies->methods->pdata[i])->profile->compilations--;
    Profile *profile = method_table[compilation->method_id]->profile;
    profile->invocations = profile->back_edges = 0;
    compilation->deopt_reason = reason;
    compilation->deopt_step = machine.steps;
    code_size -= compilation->size;
    dependencies_unref(dependencies);
}

/* Returns the compilations that it has undone. */
static GPtrArray *undo(Invalidation invalidation, const char *reason)
{
    GPtrArray *undone = g_ptr_array_new();
    for (guint i = 0; i < valid->len;) {
        if (invalidation.invalidates(((Compilation *)valid->pdata[i])->dependencies,
                                     invalidation.method))
            g_ptr_array_add(undone, g_ptr_array_steal_index(valid, i));
        else
            i++;
    }
    for (guint i = 0; i < undone->len; i++)
        invalidate(undone->pdata[i], reason);
    code_drop_if(is_invalidated, &invalidation);
    FOR_EACH_THREAD(thread)
        FOR_EACH_FRAME(frame, thread)
            frame->is_compiled = frame_is_compiled(frame);
    return undone;
}

/* `subject` is the class that came, or else the method whose line was reached. */
static void deoptimize(Invalidation invalidation, const char *reason, const char *subject, int line)
{
    g_autoptr(GPtrArray) undone = undo(invalidation, reason);
    for (guint i = 0; i < undone->len; i++) {
        Compilation *compilation = undone->pdata[i];
        compilation->deopt_subject = g_strdup(subject);
        compilation->deopt_line = line;
    }
    for (guint i = 0; i < undone->len; i++) {
        const Compilation *compilation = undone->pdata[i];
        Method *method = method_table[compilation->method_id];
        log_compilation(compilation);
        RAISE(EVENT_JIT_DEOPT, .class = method->owner, .method = method, .thread = machine.thread,
              .facts = {{"reason", .text = reason},
                        {"id", .number = compilation->id},
                        {"subject", .text = subject},
                        {"at_line", .number = line}});
    }
}

void jit_uncommon_trap(const Frame *frame, const Class *receiver)
{
    Method *method = frame->method;
    if (++method->profile->uncommon_traps == MAX_UNCOMMON_TRAPS) {
        method->profile->speculates = false;
        interpreter_forget_watches(method, false);
    }
    g_autofree char *subject = receiver ? class_dotted_name(receiver) : g_strdup(method->name);
    deoptimize((Invalidation){holds_method, method}, receiver ? "new receiver" : "unreached code",
               subject, method_line(method, frame->pc));
}

void jit_class_defined(Class *class)
{
    for (uint32_t i = 0; tiers.is_on && class->super && i < class->super->vtable_length; i++) {
        Method *inherited = class->super->vtable[i];
        if (class->vtable[i] == inherited || inherited->is_overridden)
            continue;
        inherited->is_overridden = true;
        if (inherited->is_relied_on) {
            g_autofree char *name = class_dotted_name(class);
            deoptimize((Invalidation){takes_for_unreplaced, inherited}, "class loaded", name, -1);
        }
    }
}

void jit_release(const Method *method)
{
    g_ptr_array_unref(undo((Invalidation){mentions, method}, "class unloaded"));
}

typedef struct {
    const Method *only;
    bool library;
} Rewatched;

static bool is_rewatched(const MachineCode *code, const void *data)
{
    const Rewatched *which = data;
    for (guint i = 0; i < code->dependencies->methods->len; i++)
        if (method_is_affected(code->dependencies->methods->pdata[i], which->only, which->library))
            return true;
    return false;
}

void jit_forget_code(const Method *only, bool library)
{
    code_drop_if(is_rewatched, &(Rewatched){only, library});
}
