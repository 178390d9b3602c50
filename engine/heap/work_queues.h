/* Tracing on several workers. Each keeps the objects that it has made grey in a queue of its own,
 * and scans the newest first. One whose queue is empty steals the older half of the longest: the
 * older an entry, the more work is likely to lie behind it. The last entry of a queue is left to
 * its owner, so a linked list is traced by one worker however many there are.
 *
 * The tracing code need not know of this. It pushes and pops on its one stack, `grey`, which holds
 * the queue of whichever worker is running. Workers change only between two objects or tasks. */
#pragma once

#include "engine/heap/cells.h"

/* The workers claim tasks, such as roots, by calling `do_next` until it returns false. */
void work_queues_share_tasks(ObjectStack *grey, bool (*do_next)(void));
/* Until all the queues are empty. `scan` pops and scans at most so many objects. */
void work_queues_drain(ObjectStack *grey, void (*scan)(size_t most));

/* A worker in the present or the latest collection. */
typedef struct {
    ObjectStack queue; /* the oldest entry first */
    uint64_t objects;  /* that it has copied or marked */
    uint64_t steals;
    int64_t busy_time; /* in nanoseconds, without its searches for work */
    bool is_searching;
} WorkerState;

WorkerState work_queues_worker(unsigned number);
/* How long the workers have been at it, side by side. */
int64_t work_queues_elapsed(void);
