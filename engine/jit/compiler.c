#include "engine/jit/compiler.h"

#include "engine/jit/passes/passes.h"

typedef struct {
    const char *name;
    int (*run)(Graph *graph);
} Pass;

/* The loop passes leave checks and sums that can be folded, and values that nobody needs. */
static int clean_up(Graph *graph)
{
    return graph->loop_count ? number_values(graph) + remove_dead_code(graph) : 0;
}

static const Pass passes[] = {
    {"locks", elide_locks},
    {"scalars", replace_scalars},
    {"folding", fold_constants},
    {"numbering", number_values},
    {"dead-code", remove_dead_code},
    {"threading", thread_branches},
    {"hoisting", hoist_invariants},
    {"ranges", remove_range_checks},
    {"empty-loops", remove_empty_loops},
    {"unrolling", unroll_loops},
    {"clean-up", clean_up},
    {"registers", choose_registers},
    {"selection", select_instructions},
    {"layout", lay_out_blocks},
};

static void finish_pass(Job *job, const char *name, int changes)
{
    if (jit_options.checks_passes)
        graph_check(job->graph, name);
    if (job->after_pass)
        job->after_pass(job, job->graph, name, changes);
}

bool job_parse(Job *job)
{
    job->dependencies = g_rc_box_new(Dependencies);
    *job->dependencies = (Dependencies){
        .scopes = g_ptr_array_new_with_free_func(g_free),
        .methods = g_ptr_array_new(),
        .not_overridden = g_ptr_array_new(),
        .unsafe_callers = g_ptr_array_new(),
        .handles = g_array_new(false, false, sizeof(int64_t)),
        .parsed = g_array_new(false, false, sizeof(BytecodeRange)),
        .unlinked = g_array_new(false, false, sizeof(BytecodeRange)),
        .must_pass = g_array_new(false, false, sizeof(BytecodeRange)),
    };
    job->graph = parse_method(job);
    if (!job->graph)
        return false;
    job->graph->must_pass = job->dependencies->must_pass;
    job->code = g_rc_box_new0(MachineCode);
    job->code->method = job->method;
    job->code->dependencies = g_rc_box_acquire(job->dependencies);
    return true;
}

void job_generate(Job *job)
{
    simplify_phis(job->graph);
    remove_dead_code(job->graph);
    finish_pass(job, job->inlines ? "inlining" : "parsing",
                (int)job->code->dependencies->methods->len - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
        finish_pass(job, passes[i].name, passes[i].run(job->graph));
    generate_code(job);
}

static void dependencies_clear(void *data)
{
    Dependencies *dependencies = data;
    g_ptr_array_unref(dependencies->scopes);
    g_ptr_array_unref(dependencies->methods);
    g_ptr_array_unref(dependencies->not_overridden);
    g_ptr_array_unref(dependencies->unsafe_callers);
    g_array_unref(dependencies->handles);
    g_array_unref(dependencies->parsed);
    g_array_unref(dependencies->unlinked);
    g_array_unref(dependencies->must_pass);
}

void dependencies_unref(Dependencies *dependencies)
{
    g_rc_box_release_full(dependencies, dependencies_clear);
}

void job_clear(Job *job)
{
    g_clear_pointer(&job->dependencies, dependencies_unref);
    g_clear_pointer(&job->graph, graph_free);
    g_clear_pointer(&job->code, code_free);
}

Scope *job_add_scope(Job *job, Scope scope)
{
    scope.index = job->dependencies->scopes->len;
    Scope *copy = g_memdup2(&scope, sizeof scope);
    g_ptr_array_add(job->dependencies->scopes, copy);
    return copy;
}

/* Escape analysis changes where a method's objects live, so it is done only while no machine code
 * holds the method. */
void job_include(Job *job, Method *method)
{
    if (g_ptr_array_find(job->dependencies->methods, method, NULL))
        return;
    g_ptr_array_add(job->dependencies->methods, method);
    if (job->purpose == FOR_COMPILATION && jit_options.analyzes_escapes &&
        !method_is_compiled(method))
        analyze_escapes(method);
}

void job_assume_not_overridden(Job *job, Method *method)
{
    if (!g_ptr_array_find(job->dependencies->not_overridden, method, NULL))
        g_ptr_array_add(job->dependencies->not_overridden, method);
}

bool job_takes_as_linked(Job *job, Method *method, uint32_t pc, bool is_linked)
{
    if (is_linked &&
        !(job->repeats && bytecodes_contain(job->repeats->dependencies->unlinked, method, pc)))
        return true;
    if (!bytecodes_contain(job->dependencies->unlinked, method, pc))
        g_array_append_val(job->dependencies->unlinked, ((BytecodeRange){method, pc, pc + 1}));
    return false;
}

static bool same_place(const Scope *a, const Scope *b)
{
    return a && b ? a->method == b->method && a->call_pc == b->call_pc &&
                        same_place(a->caller, b->caller)
                  : a == b;
}

const char *compilation_refusal(const Compilation *compilation, const Scope *caller, uint32_t pc,
                                const Method *method)
{
    const GPtrArray *scopes = compilation->dependencies->scopes;
    for (guint i = 0; i < scopes->len; i++) {
        const Scope *scope = scopes->pdata[i];
        if (scope->method == method && scope->call_pc == pc && same_place(scope->caller, caller))
            return scope->is_inlined ? NULL : scope->verdict;
    }
    return "not linked";
}
