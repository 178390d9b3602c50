/* Machine code, and the way back from it.
 *
 * Machine code is one more op: it is entered with the interpreter's registers, and ends by jumping
 * to another op. It keeps nothing on the C stack. At a call its frames' slots are as complete as
 * the interpreter's, and `op` leads back into machine code. The records of inlined frames are
 * written when the stack is walked, by frame_below(). It leaves by writing out the frames that the
 * interpreter would have had. So little else in the machine knows of it.
 *
 * Machine code can be uninstalled at any time: the interpreter then stands in for it. */
#pragma once

#include "engine/interpreter/profile.h"
#include "engine/jit/ir/ir.h"

/* A StateEntry, once registers have been chosen. These are most of a compilation's memory, so what
 * few of them need is kept apart. */
typedef struct {
    Location location; /* for a small constant, `index` is its value */
    uint16_t slot;
    char kind;
    bool is_compressed : 1, has_detail : 1;
} ExitValue;

typedef struct {
    Slot constant;
    struct LocalSite *site;
    const Field *field;
    uint16_t depth;
} ExitDetail;

typedef struct {
    const Scope *scope;
    uint16_t pc;
    uint8_t reason;
    int32_t refund; /* steps */
    uint32_t first_value, value_count, first_detail;
} ExitPoint;

/* Where the instructions for a bytecode begin. */
typedef struct {
    uint32_t offset;
    uint16_t pc;
    bool is_bookkeeping; /* they count steps or leave the frame, which is not the program's work */
    const Scope *scope;  /* NULL for the exits at the end */
} CodeOrigin;

typedef struct MachineCode {
    Op entry; /* first, so that the op is the code; its `pointer` is where machine code calls it */
    struct Job *job; /* while it is pending, and has no bytes or exits yet: see queue.h */
    GByteArray *bytes;
    GArray *origins; /* NULL if it is never shown */
    Method *method;
    EntryPoint *entry_point;
    struct Dependencies *dependencies;
    GArray *exits, *exit_values, *exit_details;
    /* A pair for each call, and each inlined call around one. The first is what the frame's `op`
     * points to: it has no handler, its `pointer` is this code, and `scope` the caller's
     * index. The second is where the call returns. */
    Op *call_ops;
    GList link;        /* see dependents.h */
    bool is_secondary; /* for a secondary entry point, and so freed when it is uninstalled */
    bool is_installed; /* or will be, once it is no longer pending */
    uint32_t cache_generation; /* of the cache's contents when it was copied in; 0 before that */
} MachineCode;

static inline Op *inlined_call_op(const MachineCode *code, const Scope *callee)
{
    return &code->call_ops[2 * (callee->call_ops - 1)];
}

enum {
    MAX_SPILLS = UINT16_MAX,
    MAX_HELPER_SLOTS = 12,
};

/* Machine code's scratch memory. One will do, since no thread is ever switched out inside it. */
typedef struct {
    uint64_t exit; /* the number of the one that is being taken */
    Slot registers[16], float_registers[16];
    Slot helper_arguments[MAX_HELPER_SLOTS];
    int64_t budget; /* as it was before the helper's bytecode, if the helper needs that */
    Slot spills[MAX_SPILLS];
} Scratch;

extern Scratch scratch;

/* In such a helper: what machine.steps would be in the interpreter. */
static inline uint64_t machine_code_step(void)
{
    return step_limit - scratch.budget + 1;
}

/* exits.c */
/* How often machine code has been left, in this process. It is not machine state. */
extern uint64_t machine_code_exits;
/* Machine code jumps here with its registers in `scratch`, and itself as `op`. */
OP(op_leave_machine_code);
/* Where a call returns that was inlined, but whose frame the interpreter has taken over. */
OP(op_return_to_interpreter);

/* x86/adapters.c: where any other call returns that machine code has made. */
OP(op_return_to_machine_code);

/* cache.c */
void code_cache_init(size_t size);
size_t code_cache_capacity(void);
/* Copies the bytes in, which may uninstall all other code, and links the entry point to them. */
void code_install(MachineCode *code);
/* It is no longer pending. */
void code_arrived(MachineCode *code);
/* Code is counted by references, since the compiler thread may be making it. */
void code_unref(MachineCode *code);
/* For its owner: the code is not wanted any more, even if it is pending. */
void code_free(MachineCode *code);
/* Uninstalls each of dependents_of(method) for which `is_stale` is true. */
void code_uninstall_if(const Method *method,
                       bool (*is_stale)(const MachineCode *code, const void *data),
                       const void *data);
