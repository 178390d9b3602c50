/* The collector's threads, and the time that its work takes.
 *
 * They are coroutines that take turns with the program's threads on the one processor. They are no
 * Java threads: the program cannot see them, they execute no bytecode, and while one of them runs
 * machine.thread is the one that runs next. They may raise events, but never allocate.
 *
 * Work is charged in nanoseconds from a table of costs, and a seeded clock advances by them. So a
 * collector may aim at a pause goal, and still do the same in every replay. */
#pragma once

#include "engine/model/coroutine.h"
#include "engine/model/machine.h"

/* In nanoseconds, beside NANOS_PER_STEP for a bytecode. */
enum {
    COST_PAUSE = 2000, /* to stop the threads, and start them again */
    COST_ROOT = 10,
    COST_CARD = 100,
    COST_MARK = 20,
    COST_MOVE = 30,
    COST_MOVE_PER_KB = 256,
    COST_FREE = 5,
    COST_STEAL = 40,
};

/* Charges work to whoever is running. In a concurrent thread outside a safepoint, the program may
 * run before this returns, and even collect. In a worker, the other workers may run. */
void gc_work(uint64_t nanos);
/* Charges what the shared tracing code has counted in collection.stats since the last call: the
 * old cards, and the objects marked, moved and freed. collection_phase() and collection_end() call
 * it. */
void gc_work_counted(void);
/* The same amount, for a caller that will charge it. */
uint64_t gc_take_counted_work(void);

/* Stops the world: each thread that can run goes on to its next poll (thread/safepoint.h), and may
 * store references on its way. Pairs nest. collection_begin() and collection_end() are one. */
void safepoint_begin(const char *cause);
void safepoint_end(void);
/* NULL outside one. */
const char *safepoint_cause(void);

/* A concurrent thread sleeps until it is woken, runs `cycle` once, and sleeps again. */
typedef struct {
    const char *name; /* as HotSpot's thread dumps have it */
    void (*cycle)(void);
    /* After each turn of the program, it works for this percentage of the time that the turn took.
     */
    uint32_t share;

    bool is_awake; /* from gc_thread_wake() until `cycle` returns */
    Coroutine *coroutine;
} GcThread;

/* Call once the heap has its spaces. `thread` must last for ever. */
void gc_thread_start(GcThread *thread);
/* Its first turn comes after the present bytecode. Does nothing if it is awake. */
void gc_thread_wake(GcThread *thread);
/* The running thread of the program stalls, while `thread` works for this long or ends its cycle.
 */
void gc_thread_run_for(GcThread *thread, uint64_t nanos);
/* The concurrent thread that is running, or NULL. */
const GcThread *gc_thread_current(void);
/* Whether that, or a pause, is under way, so that no Java code could run on the present stack. */
bool collector_is_running(void);

/* For the scheduler: the step at which a concurrent thread's turn is due, or UINT64_MAX. */
extern uint64_t gc_next_turn;
/* Where to switch to: `next`, or a thread whose turn is due and that then switches to `next`. */
Coroutine *gc_threads_go_before(Coroutine *next);
/* When none of the program's threads can run. Returns whether there was any work. */
bool gc_threads_use_idle_time(void);

enum {
    MAX_GC_WORKERS = 16
};

/* -XX:ParallelGCThreads. A collector that has workers calls this as it starts. */
void gc_workers_init(void);
unsigned gc_worker_count(void);
/* At a safepoint: runs `task` on every worker, and returns when all have finished. They take turns,
 * but are timed as if each had a processor, so the task lasts as long as its slowest worker. */
void gc_workers_run(void (*task)(unsigned worker));
/* The worker that is running, from 0, or -1. */
int gc_worker_current(void);
/* Of that worker's turn, in nanoseconds. */
uint64_t gc_worker_time_left(void);
