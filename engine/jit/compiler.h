/* The compiler: bytecode to a graph, the passes, registers, machine code.
 *
 * A compilation is machine state. It is what the counters trigger, what jit.compile announces and
 * what jit.deopt undoes, and it makes its method and those that it inlines count as compiled. Its
 * machine code is made once and never changes.
 *
 * That code starts in one place. Compiled methods are entered in others too: at a loop after the
 * thread was stopped, or by a caller that did not inline them. The code for such a secondary entry
 * point is made on demand. It follows from the machine's state and leaves no trace in it. */
#pragma once

#include "engine/jit/code.h"
#include "engine/jit/ir/bytecodes.h"

typedef struct {
    bool inlines, analyzes_escapes, elides_locks;
    uint32_t small_method, largest_hot_method; /* to inline, in bytes of bytecode */
    uint32_t inlining_depth;
    bool runs_machine_code; /* if not, the interpreter stands in for it */
    bool compiles_in_background;
    bool checks_passes;
    bool prints_compilations, prints_inlining;
} JitOptions;

extern JitOptions jit_options;

/* What a piece of code was made from, and what it assumes. */
typedef struct Dependencies {
    GPtrArray *scopes;         /* the inlining tree, each caller before its callees */
    GPtrArray *methods;        /* whose bytecode it holds, each once; the compiled one first */
    GPtrArray *not_overridden; /* methods that it calls directly, since no class overrides them */
    GPtrArray *unsafe_callers; /* methods that it assumes to give Unsafe objects, not addresses */
    GArray *handles;           /* ids of the method handles and lambda forms that it sees through */
    /* Lists of BytecodeRange. */
    GArray *parsed;
    GArray *unlinked;  /* left to the interpreter, since they were not linked yet */
    GArray *must_pass; /* checks in loops whose checks were hoisted; unknown while pending */
} Dependencies;

typedef struct Compilation {
    uint32_t id; /* from 1 */
    uint32_t method_id;
    uint32_t pc; /* where it starts */
    bool is_osr;
    uint64_t step;
    const struct Compilation *replaces; /* the method's latest one, if that was deoptimised */
    MachineCode *code;
    Dependencies *dependencies; /* these two are NULL once it has been deoptimised, and then: */
    const char *deopt_reason;
    char *deopt_subject; /* the class or method that it was about */
    int deopt_line;
    uint64_t deopt_step;
} Compilation;

typedef enum {
    FOR_COMPILATION,
    FOR_ENTRY_POINT, /* a secondary one; it leaves at each bytecode that the observer watches */
    FOR_EXPLANATION, /* either of those once more, to be looked at */
} Purpose;

typedef struct Job {
    Purpose purpose;
    Method *method;
    uint32_t pc;
    bool at_loop, inlines;
    bool is_in_background;      /* on the compiler thread */
    const Compilation *repeats; /* if set, it inlines and leaves out just what this one did */
    /* If set, it is called after each pass. `changes` is what the pass returned. */
    void (*after_pass)(struct Job *job, const Graph *graph, const char *pass, int changes);
    void *data;

    /* Results. */
    Dependencies *dependencies;
    Graph *graph;
    MachineCode *code;
} Job;

/* The first half, which reads the machine's state. False if the method cannot be compiled. */
bool job_parse(Job *job);
/* The second, which reads only the graph and what never changes. It fills in `code`. */
void job_generate(Job *job);
void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

void dependencies_unref(Dependencies *dependencies);
/* The machine code of a valid compilation. This waits if it is pending. */
const MachineCode *compilation_code(const Compilation *compilation);

/* For the parser. */
Graph *parse_method(Job *job);
Scope *job_add_scope(Job *job, Scope scope);
void job_include(Job *job, Method *method);
void job_assume_not_overridden(Job *job, Method *method);
/* Whether to compile the instruction at `pc`, which is or is not linked by now. */
bool job_takes_as_linked(Job *job, Method *method, uint32_t pc, bool is_linked);
/* Why an earlier compilation did not inline this call, or NULL if it did. */
const char *compilation_refusal(const Compilation *compilation, const Scope *caller, uint32_t pc,
                                const Method *method);

/* escape.c: finds the objects that do not escape from a method that is about to be compiled. */
void analyze_escapes(Method *method);

/* x86/ */
bool processor_is_supported(void);
int choose_registers(Graph *graph);
int select_instructions(Graph *graph);
int lay_out_blocks(Graph *graph);
/* NULL for a node that has none. */
const char *location_name(Location location);
void generate_code(Job *job);
/* The instruction at `offset` as text, which is to be freed, and its length. */
char *disassemble(const GByteArray *bytes, uint32_t offset, uint32_t *length);
