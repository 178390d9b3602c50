/* Waiting for input and output. A library call that would block parks its own Java thread instead,
 * and the scheduler polls for all parked threads at once. Which of them woke goes into the input
 * log. */
#pragma once

#include "engine/model/thread.h"

#include <poll.h>

typedef enum {
    WAIT_READY,
    WAIT_TIMED_OUT,
    WAIT_INTERRUPTED,
} WaitOutcome;

typedef struct {
    const struct pollfd *fds;
    size_t count;
} Awaited;

/* Lets other threads run until one of the descriptors may be ready. A negative timeout is none. */
WaitOutcome waiting_park(Awaited awaited, int timeout_ms);
/* Does to a parked thread what a signal does to a blocked system call. */
void waiting_interrupt(Thread *thread);
