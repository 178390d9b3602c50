/* A thread and its Java stack. Slots grow up from one end of the stack and frame records grow
 * down from the other; where they meet, the stack overflows.
 *
 *     | main: locals, operands | push: locals, operands | ->        <- | push | main |
 *
 * The arguments on a caller's operand stack are, without copying, the callee's first locals. */
#pragma once

#include "engine/model/class.h"
#include "engine/model/upcalls_calls.h"

/* The first members of an Op (interpreter/op.h), which this layer may not include. */
typedef struct {
    void *handler;
    uint16_t pc;
} OpHead;

struct Frame {
    Method *method; /* NULL for the boundary that C code pushes before it calls Java */
    Slot *slots;
    const Op *op;     /* the call in progress, whose arguments now belong to the callee; or NULL */
    uint32_t pc;      /* when `op` is NULL: the bytecode that runs next, or is running */
    bool saved;       /* the interpreter's */
    bool is_compiled; /* see frame_is_compiled() */
};

/* In place of a method: this frame and some below it are inlined, and have yet to be written. */
#define FRAME_UNWRITTEN ((Method *)1)

/* A C variable that holds a reference: see KEEP in roots.h. */
typedef struct Kept {
    Object **variable;
    struct Kept *next;
} Kept;

typedef enum {
    THREAD_RUNNABLE,
    THREAD_BLOCKED,  /* on entering a monitor */
    THREAD_WAITING,  /* in Object.wait */
    THREAD_PARKED,   /* in LockSupport.park */
    THREAD_SLEEPING, /* in Thread.sleep */
    THREAD_OUTSIDE,  /* in a library call that waits, such as read(); Java calls this runnable */
    THREAD_IDLE,     /* on the machine itself: for another's class initialiser, for references */
    THREAD_TERMINATED,
} ThreadState;

/* Whether a thread has lost the processor between two bytecodes: see thread/safepoint.h. */
typedef enum {
    NOT_PREEMPTED,
    PREEMPTED,
    RUNNING_ON, /* it has it back, as far as its next poll */
} Preemption;

#define NO_DEADLINE INT64_MAX

/* A lock record, in the slots of a frame: see thread/stack_lock.h. */
typedef struct StackLock {
    MarkWord displaced;
    Object *object;
    struct StackLock *previous; /* the one that the thread took before */
} StackLock;

enum {
    STACK_LOCK_SLOTS = sizeof(StackLock) / sizeof(Slot)
};

/* See thread/monitor.h. */
typedef struct Monitor {
    MarkWord header; /* displaced from the object */
    Object *object;
    Thread *owner;
    uint32_t entries;
    uint32_t contenders;      /* the threads in the queues, or woken and about to try again */
    GQueue entering, waiting; /* of threads, first come first */
    uint64_t number;          /* from 1, in order of inflation */
    const char *cause;        /* of that */
    bool is_own;              /* it happened in the program's own code */
} Monitor;

struct Thread {
    Frame *frame;     /* the innermost */
    Frame *stack_end; /* just past the outermost */
    Slot *stack_start;
    Object *exception;               /* pending, or NULL */
    struct AllocationWindow *window; /* where library code allocates just now */
    Kept *kept;
    StackLock *locks;  /* the newest of its lock records */
    struct Tlab *tlab; /* or NULL */

    uint32_t id;    /* from 1, in order of start */
    Object *object; /* its java.lang.Thread */
    ThreadState state;
    Preemption preemption;
    uint32_t steps_run_on;      /* to its poll, at the latest safepoint */
    int64_t deadline;           /* on the machine's clock, in nanoseconds */
    Monitor *monitor;           /* that it is blocked on or waits in */
    const void *reason;         /* what an idle thread waits for */
    const Class *awaited_class; /* while another thread runs its initialiser */
    bool is_daemon;
    bool is_system;    /* started by the library for its own ends */
    bool is_held;      /* by the user, so never scheduled */
    bool will_be_held; /* once the choices that the user has made so far take effect */
    bool has_permit;
    uint64_t keeps_turn_until; /* a step: it is not preempted before then */
    Object **stop_with;        /* a handle on what Thread.stop wants it to throw, or NULL */
    char activity;             /* as last noted: see activity.h */
    int64_t escaping;          /* the id of an exception that has unwound as far as C code */
    uint32_t upcall_depth;     /* calls from C into Java in progress */
    GSequenceIter *timer;      /* its place among the threads that have a deadline */
    bool was_notified; /* in its latest Object.wait, which an interrupt then must not undo */
    struct Coroutine *coroutine;
    struct Wait *wait; /* while it is outside: see record_replay/waiting.c */
    struct JniThread *jni;
    Thread *previous, *next; /* in order of start */
};

/* Innermost first, without the boundaries. */
#define FOR_EACH_FRAME(each, thread)                                     \
    for (Frame *each = frame_at_or_below(thread, (thread)->frame); each; \
         each = frame_caller(thread, each))

/* The only way to the next frame out, which may be a boundary or the end of the stack. Machine code
 * leaves the frames of inlined methods to be written here: see jit/code.h. */
static inline Frame *frame_below(const Thread *thread, const Frame *frame)
{
    Frame *below = (Frame *)frame + 1;
    if (below < thread->stack_end && below->method == FRAME_UNWRITTEN)
        jit_write_inlined_frames(below);
    return below;
}

static inline Frame *frame_at_or_below(const Thread *thread, Frame *frame)
{
    while (frame < thread->stack_end && !frame->method)
        frame = frame_below(thread, frame);
    return frame < thread->stack_end ? frame : NULL;
}

/* Past any boundaries; NULL for the outermost. */
static inline Frame *frame_caller(const Thread *thread, const Frame *frame)
{
    return frame_at_or_below(thread, frame_below(thread, frame));
}

static inline uint32_t frame_pc(const Frame *frame)
{
    return frame->op ? ((const OpHead *)frame->op)->pc : frame->pc;
}

static inline Slot *frame_operands(const Frame *frame)
{
    return frame->slots + frame->method->operands_start;
}

/* What a frame's slots hold now, in the kinds of flow.h. A native method's locals are its
 * arguments. Valid until the next call. */
typedef struct {
    const char *locals, *operands;
    uint32_t local_count, operand_count;
} FrameKinds;

FrameKinds frame_kinds(const Thread *thread, const Frame *frame);

/* The slots that the invoke instruction at `pc` pops. */
int call_argument_slots(const Method *caller, uint32_t pc);

/* A frame has a lock record if its method is synchronized, and then one for each level of its
 * synchronized blocks. */
static inline StackLock *frame_locks(const Frame *frame)
{
    return (StackLock *)(frame->slots + frame->method->locks_start);
}

static inline uint32_t method_block_locks_start(const Method *method)
{
    return method->locks_start + (method->access & ACC_SYNCHRONIZED ? STACK_LOCK_SLOTS : 0);
}

static inline StackLock *frame_block_locks(const Frame *frame)
{
    return (StackLock *)(frame->slots + method_block_locks_start(frame->method));
}

/* Where a synchronized method keeps the object that it has locked. */
static inline Object **frame_lock(const Frame *frame)
{
    return &frame_operands(frame)[-1].ref;
}
