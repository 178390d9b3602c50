/* What each thread was doing when: the latest changes, in a ring, for the Threads page's chart of
 * turns. Nothing in the machine reads it. */
#pragma once

#include "engine/model/machine.h"

/* The letters are those of the topic "threads". */
typedef enum {
    ACTIVITY_NONE = ' ', /* not started, or ended */
    ACTIVITY_RUNNING = 'R',
    ACTIVITY_READY = 'r',
    ACTIVITY_BLOCKED = 'b',
    ACTIVITY_WAITING = 'w',
    ACTIVITY_OUTSIDE = 'o',
    ACTIVITY_STOPPED = 's', /* it could run, but for the collector: only the chart works this out */
    /* Of the collector's threads. */
    ACTIVITY_AWAITS_POLLS = 'S',
    ACTIVITY_PAUSE = 'P',
    ACTIVITY_CONCURRENT = 'C',
    ACTIVITY_STALL = 'A', /* concurrent, while a thread waits for it to allocate */
} Activity;

typedef struct {
    uint64_t step;
    int64_t time;   /* by machine_time() */
    int32_t thread; /* its id; for the collector's, -1 less its index */
    char from, to;
} ActivityChange;

enum {
    ACTIVITY_CHANGES_KEPT = 1 << 15,
    ENDED_THREADS_KEPT = 32,
};

/* Call when a thread's state has changed, and when it gains or loses the processor. */
void activity_note(Thread *thread);
/* Forgets the boot. */
void activity_restart(void);

/* Change number n, from 0, is kept until ACTIVITY_CHANGES_KEPT more have come. */
uint64_t activity_count(void);
const ActivityChange *activity_change(uint64_t number);

typedef struct {
    const char *name; /* NULL ends the list */
    char activity;
} CollectorLane;

const CollectorLane *activity_collector_lanes(void);

typedef struct {
    uint32_t id; /* 0 if the entry is unused */
    char *name;
} EndedThread;

/* The program's threads that ended last, in no order. */
const EndedThread *activity_ended_threads(void);
