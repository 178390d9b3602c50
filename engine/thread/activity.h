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
} Activity;

typedef struct {
    uint64_t step;
    uint32_t thread; /* its id */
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
    uint32_t id; /* 0 if the entry is unused */
    char *name;
} EndedThread;

/* The program's threads that ended last, in no order. */
const EndedThread *activity_ended_threads(void);
