/* A concurrent cycle: phases that a collector thread goes through while the program runs, with
 * short pauses between them. Young collections may come at any point of it, and a full collection
 * abandons it.
 *
 * A collector lists its phases as steps that can be resumed, so the thread keeps nothing on its own
 * stack, and abandoning a cycle needs no help from it. */
#pragma once

#include "engine/heap/collection.h"

typedef struct {
    const char *name;      /* for the views, in the order of the cycle's `phases` */
    const char *log_title; /* "Concurrent Mark"; NULL for a pause */
    /* Does a little of a concurrent phase, and returns the nanoseconds that it took, or 0 if there
     * was nothing left to do. */
    uint64_t (*step)(void);
    /* Or else the whole of a pause, which is called with the world stopped. */
    void (*pause)(void);
} CyclePhase;

typedef struct {
    const char *name;        /* as a kind of collection */
    const char *thread_name; /* as in HotSpot's thread dumps */
    const CyclePhase *phases;
    size_t phase_count;
} CycleKind;

typedef struct {
    const CycleKind *kind;   /* NULL unless the collector has cycles */
    const CyclePhase *phase; /* NULL between cycles */
    uint64_t finished, abandoned;
    size_t step_size;    /* the bytes of objects for one step to deal with */
    uint64_t phase_work; /* in nanoseconds, so far */
} Cycle;

extern Cycle cycle;

/* Call once the heap has its spaces. It starts the thread, and reads -XX:ConcGCThreads. */
void cycle_init(const CycleKind *kind);
/* `first` is the index of a phase; those before it have been done in the pause just ended. */
void cycle_begin(size_t first, const char *cause);
void cycle_abandon(void);
/* For Collector.pace. Zeroing a large object takes time but few bytecodes, and the thread gets its
 * share of that time too. Under -XX:+MarkOnAllocation there is no thread, and this does a step. */
void cycle_pace(size_t size);
/* For Collector.take: in that mode, every allocation during a cycle must come by cycle_pace(). */
size_t cycle_window_size(size_t size, size_t preferred_size);

/* The running thread of the program stalls, while the cycle goes on for about this long. */
void cycle_advance(uint64_t nanos);

/* A step of concurrent marking. */
uint64_t cycle_mark(void);
