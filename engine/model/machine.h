/* The machine. A process is one machine on one OS thread, and a checkpoint is a fork of that
 * process, so its state is simply global. */
#pragma once

#include "engine/model/thread.h"

typedef struct {
    Thread *thread;  /* the one that is running */
    Thread *threads; /* all that are alive, in order of start */

    /* Bytecodes begun since the main class was requested. Exact whenever C code runs. */
    uint64_t steps;
    bool booted;     /* the main class has been requested */
    int64_t gc_time; /* nanoseconds that the collector has taken: see heap/gc_threads.h */

    const char *java_home;
    int release; /* of the JDK: 17, 21, 25 */
    bool is_seeded;
    uint64_t seed;
    const char *failure_format; /* given to machine_fail(), for a front end to translate */
} Machine;

extern Machine machine;

#define FOR_EACH_THREAD(each) for (Thread *each = machine.threads; each; each = each->next)

enum {
    NANOS_PER_STEP = 10
};

/* How long the processor has been busy with the program and the collector, in nanoseconds. It is
 * made from their work, so it is the same on any host. The boot takes no time, because its length
 * depends on options and paths. */
static inline int64_t machine_time(void)
{
    return machine.booted ? (int64_t)machine.steps * NANOS_PER_STEP + machine.gc_time : 0;
}

static inline bool exception_pending(void)
{
    return machine.thread->exception != NULL;
}

/* Takes the pending exception, if any. */
static inline Object *exception_take(void)
{
    Object *exception = machine.thread->exception;
    machine.thread->exception = NULL;
    return exception;
}

/* Ends the run with the program's exit status. */
G_NORETURN void machine_exit(int status);
/* Ends the run because jvmscope cannot go on. The message is one line that names the cause. */
G_NORETURN void machine_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
