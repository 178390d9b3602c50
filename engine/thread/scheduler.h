/* Java threads are coroutines on one OS thread. One runs until it blocks, or until its time slice,
 * counted in bytecodes and drawn from the seed, ends while another can run. */
#pragma once

#include "engine/model/machine.h"

/* Reads -Xss, makes the first thread and runs `body` on it. The run ends by machine_exit(). */
G_NORETURN void scheduler_run(void (*body)(void));

/* A runnable thread that will run `body`, or NULL with OutOfMemoryError pending. `stack_size` is 0
 * for the default. It allocates in the program heap once the machine has booted. Raising
 * thread.start and thread.end is up to `body`, which knows when the thread has a name. */
Thread *thread_start(Object *object, size_t stack_size, void (*body)(void));
void thread_throw_no_room(void);
Thread *thread_by_id(uint32_t id);
/* As events and queries name a state: "runnable", "parked". */
const char *thread_state_word(ThreadState state);

/* Lets the others run until thread_wake(), or the clock reaches `deadline`. */
void thread_block(ThreadState state, int64_t deadline);
void thread_wake(Thread *thread);
/* A blocked thread goes on waiting, for something else and without a deadline. */
void thread_change_wait(Thread *thread, ThreadState state);
/* Blocks until threads_signal(reason). */
void thread_await(const void *reason);
void thread_yield(void);

/* These return early if the thread is interrupted; the caller tests the flag and throws. */
void thread_sleep_until(int64_t deadline);
void thread_park_until(int64_t deadline);
void thread_unpark(Thread *thread);
/* Call after setting the interrupt flag. */
void thread_interrupt(Thread *thread);

/* Whether the C stack has room for another call from C into Java. */
static inline bool thread_has_native_stack(void)
{
    /* A count, not a measure of the C stack, which differs between a run and its replay. */
    enum {
        MAX_UPCALL_DEPTH = 1024
    };
    return machine.thread->upcall_depth < MAX_UPCALL_DEPTH;
}

/* For the interpreter: call scheduler_preempt() between bytecodes once machine.steps reaches it. */
extern uint64_t scheduler_slice_end;
void scheduler_preempt(void);
/* Opens the current thread's TLAB and raises thread.switch, unless it was also the last to run. */
void scheduler_announce_switch(void);

/* NULL, or picks the next thread in place of the seed, and ends turns itself (explore/policy.h).
 * The running thread is last in `ready` if it can go on. NULL if none of them may run. */
extern Thread *(*scheduler_policy)(GQueue *ready);
/* Wakes the threads whose sleep or timeout has ended. */
void scheduler_wake_due(void);

/* The program starts here: steps count from 0, and the observer is told. */
void scheduler_begin_program(void);

/* The user's choices, which take effect before the next bytecode. They are inputs. */
void scheduler_prefer(Thread *thread);
void scheduler_hold(Thread *thread, bool held);

/* For a fork that will be thrown away: from now on only this thread runs, on the present C stack.
 * `blocked` is called if it blocks, and must not return. */
void scheduler_run_alone(Thread *thread, void (*blocked)(void));
