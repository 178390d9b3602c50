/* The life of a java.lang.Thread, and its tie to the scheduler's Thread. */
#pragma once

#include "engine/natives/natives.h"
#include "engine/record_replay/clock.h"

/* The thread behind a java.lang.Thread; NULL before it starts and after it ends. */
Thread *java_thread_of(const Object *object);
/* Thread.threadStatus for the thread's present state. */
int32_t java_thread_status(const Thread *thread);

/* Whether the library should show it among the live threads. */
bool java_thread_is_listed(const Thread *thread);

typedef struct {
    uint32_t alive, non_daemons, peak, started;
} ThreadCensus;

extern ThreadCensus thread_census;

/* NULL, or called just before the program starts a thread. It may run Java. */
extern void (*program_thread_start_hook)(void);
/* NULL, or called when an exception is about to end the running thread. It must not allocate. */
extern void (*uncaught_exception_hook)(const Object *exception);

/* How often a thread has had to wait: for a monitor, and for anything else. */
typedef struct {
    int64_t blocked, waited;
} WaitCounts;

WaitCounts *java_thread_wait_counts(const Thread *thread);

/* Gives the first thread its object and makes the two thread groups. */
bool java_thread_adopt_main(void);
/* Gives the current thread, which has none yet, an object in the main group. */
bool java_thread_attach(const char *name);
/* Starts a thread whose work is a C function; if a daemon, in the system group. */
bool java_thread_start_service(const char *name, bool is_daemon, void (*work)(void));
/* Call as the current thread ends: reports a pending exception, and wakes those who join it. */
void java_thread_end(void);
/* Returns once all other threads are daemons. */
void java_thread_outlive_others(void);

/* The clock's reading after `count` units of so many nanoseconds. It cannot overflow. */
int64_t deadline_after(int64_t count, int64_t unit);
/* After a wait: throws what Thread.stop wants, or turns the interrupt flag into an exception. */
Slot throw_if_interrupted(const char *message);
