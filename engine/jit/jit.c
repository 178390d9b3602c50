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
    PATIENCE_DIVISOR = 8,
    /* After this many deoptimisations a method is compiled for whatever may come. */
    MAX_SURPRISES = 6,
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
    tiers.patience = (int64_t)(tiers.threshold / PATIENCE_DIVISOR) + 1;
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

static Entrance *entrance_of(const Job *job)
{
    return job->at_loop ? &method_site(job->method, job->pc)->loop : &job->method->profile->start;
}

static void install(Job *job)
{
    job->code->entrance = entrance_of(job);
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
        .basis = g_rc_box_acquire(job->basis),
    };
    g_ptr_array_add(compilations, compilation);
    g_ptr_array_add(valid, compilation);
    code_size += compilation->size;
    for (guint i = 0; i < job->basis->methods->len; i++)
        ((Method *)job->basis->methods->pdata[i])->profile->compilations++;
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

void jit_open_entrance(const Frame *frame, bool at_loop)
{
    g_auto(Job) job = job_at(frame, at_loop, FOR_ENTRANCE);
    if (jit_options.runs_machine_code && job_run(&job))
        install(&job);
    else
        entrance_of(&job)->waits = INT64_MIN;
}

/* Says which code has lost its footing. */
typedef struct {
    bool (*undermines)(const Basis *basis, const Method *method);
    const Method *method;
} Upset;

static bool holds_method(const Basis *basis, const Method *method)
{
    return g_ptr_array_find(basis->methods, method, NULL);
}

static bool takes_for_unreplaced(const Basis *basis, const Method *method)
{
    return g_ptr_array_find(basis->unreplaced, method, NULL);
}

static bool mentions(const Basis *basis, const Method *method)
{
    for (guint i = 0; i < basis->scopes->len; i++)
        if (((const Scope *)basis->scopes->pdata[i])->method == method)
            return true;
    return false;
}

/* Machine code does not count, so it may hold only methods that are compiled. */
static bool is_upset(const MachineCode *code, const void *data)
{
    const Upset *upset = data;
    for (guint i = 0; i < code->basis->methods->len; i++)
        if (!method_is_compiled(code->basis->methods->pdata[i]))
            return true;
    return upset->undermines(code->basis, upset->method);
}

static void invalidate(Compilation *compilation, const char *reason)
{
    Basis *basis = g_steal_pointer(&compilation->basis);
    for (guint i = 0; i < basis->methods->len; i++)
        ((Method *)basis->methods->pdata[i])->profile->compilations--;
    Profile *profile = method_table[compilation->method_id]->profile;
    profile->invocations = profile->back_edges = 0;
    compilation->deopt_reason = reason;
    compilation->deopt_step = machine.steps;
    code_size -= compilation->size;
    basis_unref(basis);
}

/* Returns the compilations that it has undone. */
static GPtrArray *undo(Upset upset, const char *reason)
{
    GPtrArray *undone = g_ptr_array_new();
    for (guint i = 0; i < valid->len;) {
        if (upset.undermines(((Compilation *)valid->pdata[i])->basis, upset.method))
            g_ptr_array_add(undone, g_ptr_array_steal_index(valid, i));
        else
            i++;
    }
    for (guint i = 0; i < undone->len; i++)
        invalidate(undone->pdata[i], reason);
    code_drop_if(is_upset, &upset);
    FOR_EACH_THREAD(thread)
        FOR_EACH_FRAME(frame, thread)
            frame->is_compiled = frame_is_compiled(frame);
    return undone;
}

/* `subject` is the class that came, or else the method whose line was reached. */
static void deoptimize(Upset upset, const char *reason, const char *subject, int line)
{
    g_autoptr(GPtrArray) undone = undo(upset, reason);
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

void jit_surprised(const Frame *frame, const Class *receiver)
{
    Method *method = frame->method;
    if (++method->profile->surprises == MAX_SURPRISES) {
        method->profile->speculates = false;
        interpreter_forget_watches(method, false);
    }
    g_autofree char *subject = receiver ? class_dotted_name(receiver) : g_strdup(method->name);
    deoptimize((Upset){holds_method, method}, receiver ? "new receiver" : "unreached code", subject,
               method_line(method, frame->pc));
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
            deoptimize((Upset){takes_for_unreplaced, inherited}, "class loaded", name, -1);
        }
    }
}

void jit_release(const Method *method)
{
    g_ptr_array_unref(undo((Upset){mentions, method}, "class unloaded"));
}

typedef struct {
    const Method *only;
    bool library;
} Rewatched;

static bool is_rewatched(const MachineCode *code, const void *data)
{
    const Rewatched *which = data;
    for (guint i = 0; i < code->basis->methods->len; i++)
        if (method_is_affected(code->basis->methods->pdata[i], which->only, which->library))
            return true;
    return false;
}

void jit_forget_code(const Method *only, bool library)
{
    code_drop_if(is_rewatched, &(Rewatched){only, library});
}
