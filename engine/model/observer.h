/* The callbacks by which a debugger follows the machine, much as JVMTI's are. engine/debug_agent
 * sets them. To pause is simply not to return from one of these calls for a while; meanwhile the
 * machine may be read, or forked. It never learns what happened in them, so looking cannot change
 * the run.
 *
 * A bytecode is counted as it begins. Moment N is the point between bytecodes where machine.steps
 * is N, after the scheduler has picked the thread; moment N.k is event k while machine.steps is
 * N + 1. Events before the first bytecode of the program belong to moment 0. */
#pragma once

#include "engine/model/event.h"
#include "engine/model/upcalls_memory_model.h"

typedef struct {
    /* `reached` is called before the next bytecode once machine.steps >= stop_at, and must move
     * stop_at on. It may be changed in any of these calls. Stopping every 100,000 steps is free. */
    uint64_t stop_at;
    void (*reached)(void);

    /* `arrived` is called before each bytecode for which `watches` is true, after `reached`, with
     * its frame innermost. Unwatched code runs at full speed. The answers are remembered until
     * interpreter_forget_watches(). If either call sets them, they apply to this bytecode too. */
    bool (*watches)(const Method *method, uint32_t pc);
    void (*arrived)(void);

    /* For the kinds in events.wanted. events.count is this event's number. */
    void (*event)(const Event *event);

    /* A native method has changed these bytes of an object, or of the statics of a mirror's class.
     * It must not pause. System.arraycopy and Unsafe's single writes do not call it. */
    void (*wrote)(Object *holder, const void *start, size_t size);

    /* The JDK has booted, machine.steps has become 0 and the main class is about to be requested.
     */
    void (*booted)(void);
    /* The run is over; the process exits when this returns. `failure` is NULL, or our own fault. */
    void (*ended)(int status, const char *failure);

    /* A query is being answered. Library code that it shares with natives then heals no reference.
     */
    bool is_querying;
} Observer;

/* Any of the functions may be NULL. */
extern Observer observer;

static inline void observer_note_write(Object *holder, const void *start, size_t size)
{
    memory_model_note_write(holder, start, size);
    if (observer.wrote)
        observer.wrote(holder, start, size);
}
