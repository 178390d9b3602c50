/* The compiler: bytecode to a graph, the passes, registers, machine code.
 *
 * A *compilation* is machine state. It is what the counters trigger, what jit.compile announces and
 * what jit.deopt undoes, and it makes its method and those that it inlines count as compiled.
 * Its machine code starts in one place. Compiled methods are entered in others too: at a loop after
 * the thread was switched out, or by a caller that did not inline them. Code for such an *entrance*
 * is made when it is wanted, and leaves no trace in the run. */
#pragma once

#include "engine/jit/code.h"

typedef struct {
    bool inlines, analyzes_escapes, elides_locks;
    bool runs_machine_code; /* if not, the interpreter stands in for it */
    bool checks_passes;
    bool prints_compilations, prints_inlining;
} JitOptions;

extern JitOptions jit_options;

/* What a piece of code was made from. */
typedef struct Dependencies {
    GPtrArray *scopes;     /* the inlining tree, each caller before its callees */
    GPtrArray *methods;    /* whose bytecode it holds, each once */
    GPtrArray *unreplaced; /* methods that it takes no class to override */
} Dependencies;

typedef struct {
    uint32_t id; /* from 1 */
    uint32_t method_id;
    uint32_t pc; /* where it starts */
    bool is_osr;
    uint32_t size; /* of its machine code */
    uint64_t step;
    Dependencies *dependencies; /* NULL once it has been deoptimised, and then: */
    const char *deopt_reason;
    char *deopt_subject; /* the class or method that it was about */
    int deopt_line;
    uint64_t deopt_step;
} Compilation;

typedef enum {
    FOR_COMPILATION,
    FOR_ENTRY_POINT,
    FOR_EXPLANATION, /* an earlier compilation once more, to be looked at */
} Purpose;

/* Where the machine code of a node begins. */
typedef struct {
    uint32_t offset;
    const Node *node; /* NULL for the exits at the end */
} CodeOrigin;

typedef struct Job {
    Purpose purpose;
    Method *method;
    uint32_t pc;
    bool at_loop, inlines;
    const Compilation *explains;
    /* If set, it is called after each pass. `changes` is what the pass returned. */
    void (*after_pass)(struct Job *job, const Graph *graph, const char *pass, int changes);
    void *data;

    /* Results. */
    Dependencies *dependencies;
    bool is_watched; /* the observer watches some of its bytecode */
    Graph *graph;
    MachineCode *code;
    GByteArray *bytes;
    GArray *origins; /* only for an explanation */
} Job;

/* False if the method cannot be compiled. */
bool job_run(Job *job);
void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

void dependencies_unref(Dependencies *dependencies);

/* For the parser. */
Graph *parse_method(Job *job);
Scope *job_add_scope(Job *job, Scope scope);
void job_include(Job *job, Method *method);
void job_assume_not_overridden(Job *job, Method *method);
/* Why an earlier compilation did not inline this call, or NULL if it did. */
const char *compilation_refusal(const Compilation *compilation, const Scope *caller, uint32_t pc,
                                const Method *method);

/* escape.c: gives verdicts on the `new` instructions of a method that is about to be compiled. */
void analyze_escapes(Method *method);

/* x86/ */
bool processor_is_supported(void);
int choose_registers(Graph *graph);
/* NULL for a node that has none. */
const char *location_name(Location location);
void generate_code(Job *job);
/* The instruction at `offset` as text, which is to be freed, and its length. */
char *disassemble(const GByteArray *bytes, uint32_t offset, uint32_t *length);
