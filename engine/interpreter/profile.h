/* What the interpreter learns about a method for the JIT: how often it runs, which of its blocks
 * have been reached, and which classes its calls have met.
 *
 * All of this is machine state, and must come out the same whether a part of the program was
 * interpreted or ran as machine code. So machine code is only made for work that would leave it
 * unchanged. A compiled method's counters stand still. The other facts only ever grow, and machine
 * code leaves before it would add one; the interpreter then adds it, and that is what deoptimises
 * the method. HotSpot calls this an uncommon trap. */
#pragma once

#include "engine/interpreter/callee.h"
#include "engine/interpreter/op.h"

enum {
    MAX_RECEIVERS = 3
};

/* A way into machine code: at the start of a method, or of a loop. Whether code is installed there
 * is not machine state, since a breakpoint or a full cache takes it out for a while. */
typedef struct {
    const Op *code;
    int64_t misses;                  /* arrivals that have found no code */
    struct Compilation *compilation; /* the valid one that starts here, if any */
} EntryPoint;

/* What is kept about one instruction. */
typedef struct Site {
    uint32_t receivers[MAX_RECEIVERS]; /* class ids */
    uint32_t receiver_count;           /* one too many if there are more */
    bool has_thrown;                   /* an exception, so no check is hoisted out of its loop */
    EntryPoint loop;
    struct LocalSite *local; /* for a `new` whose objects stay off the heap */
} Site;

/* Blocks are not counted. But a branch that a method took for the first time when it had already
 * run often is probably rare. So a block that has been reached has, added to COVERAGE_REACHED, its
 * method's counters as they then were, in units of COVERAGE_UNIT. */
typedef enum {
    COVERAGE_NO_BLOCK, /* no block starts here */
    COVERAGE_UNREACHED,
    COVERAGE_REACHED,
    COVERAGE_LATEST = UINT8_MAX,
} BlockCoverage;

enum {
    COVERAGE_UNIT = 16
};

typedef struct Profile {
    uint64_t invocations, back_edges;
    uint32_t compilations;    /* valid ones that hold this method, inlined or not */
    uint32_t uncommon_traps;  /* new facts that have deoptimised it */
    uint32_t pending_holders; /* pieces of code that hold it and are being made: no machine state */
    bool was_entered;
    bool speculates; /* compiled code may take the facts for complete; if not, none are added */
    bool is_refused; /* the compiler cannot take it */
    bool uses_raw_memory;     /* compiled, it has led Unsafe to memory that has to be logged */
    bool uses_private_memory; /* it has given Unsafe an address: see heap/private_memory.h */
    uint8_t *blocks;          /* a BlockCoverage for each pc */
    Site **sites;             /* by pc, made on demand */
    const struct Compilation *latest; /* of this method itself, valid or not */
    EntryPoint start;
} Profile;

typedef struct {
    bool is_on;
    bool speculates;
    uint64_t threshold;
    int64_t entry_threshold; /* the misses at an entry point that make code for it worthwhile */
    uint64_t half_life;      /* of the invocation counters, in steps */
} Tiers;

extern Tiers tiers;

static inline bool method_is_compiled(const Method *method)
{
    return method->profile && method->profile->compilations > 0;
}

/* A frame that was already running when its method was compiled stays interpreted until it next
 * goes round a loop. */
static inline bool frame_is_compiled(const Frame *frame)
{
    return method_is_compiled(frame->method) && frame->is_compiled;
}

Profile *method_profile(Method *method);
void profile_free(Method *method);
Site *method_site(Method *method, uint32_t pc);

/* NULL if nothing is kept about the instruction. */
static inline const Site *method_find_site(const Method *method, uint32_t pc)
{
    return method->profile && method->profile->sites ? method->profile->sites[pc] : NULL;
}

static inline struct LocalSite *method_local_site(const Method *method, uint32_t pc)
{
    const Site *site = method_find_site(method, pc);
    return site ? site->local : NULL;
}

/* Whether the class hierarchy leaves it open which method this call runs. */
static inline bool callee_is_open(const Callee *callee)
{
    return callee->dispatch == DISPATCH_INTERFACE ||
           (callee->dispatch == DISPATCH_VIRTUAL &&
            (callee->method->is_overridden || (callee->method->access & ACC_ABSTRACT)));
}

static inline bool site_expects(const Site *site, uint32_t class_id)
{
    for (int i = 0; i < MAX_RECEIVERS; i++)
        if (site->receivers[i] == class_id)
            return true;
    return site->receiver_count > MAX_RECEIVERS;
}

/* These add a fact, unless it is known, and may raise events. */
void profile_note_block(Frame *frame);
void profile_note_receiver(Frame *frame, const Class *receiver);
void profile_note_exception(Frame *frame);
/* Unsafe has been given an address, not an object. */
void profile_note_raw_memory(void);
void profile_note_private_memory(void);

/* The steps at which the invocation counters are next halved, and at which jit_check_links() is
 * next called. UINT64_MAX is never. */
typedef struct {
    uint64_t decay, link_check;
} ProfileTimers;

extern ProfileTimers profile_timers;

void profile_set_timers(ProfileTimers timers);
/* For when machine.steps has reached next_profile_timer. */
void profile_run_timers(void);

/* ops_profile.c */
OP(op_enter_counted);
/* The same for code_entry_op(), and quicker. */
OP(op_enter_interpreted);
OP(op_back_edge);
/* A compiled frame has come to the start of the loop at `pc`, with its superblock not yet charged.
 */
Exit op_resume_loop(uint32_t pc, Slot *slots, int64_t budget, Frame *frame);
