/* Some calls wait for what poll() cannot watch: a name server, a file lock, a FIFO's other end.
 * Such a call is made on a short-lived OS thread, a worker, while its Java thread parks. A worker
 * never touches the machine, and what it returns is logged with the native method's result. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    OFFLOAD_NOTHING,       /* the caller makes the call itself */
    OFFLOAD_INTERRUPTIBLE, /* NIO can make it fail with EINTR */
    OFFLOAD_TO_THE_END,
    OFFLOAD_LOOKUP, /* to the end too, and it takes the C library's locks on the way */
} OffloadKind;

/* Calls a function whose parameters are all integers or pointers. Sets errno as it does. Only the
 * JDK's libraries get a worker: a user's might hold a mutex that the next Java thread wants. */
#define OFFLOAD(kind, function, ...) \
    offload(kind, (void *)(function), (const intptr_t[OFFLOAD_ARGUMENTS]){__VA_ARGS__})

enum {
    OFFLOAD_ARGUMENTS = 7
};

int offload(OffloadKind kind, void *function, const intptr_t *arguments);

/* A fork copies locks but not the workers that hold them, so it should not meet a look-up. */
bool offload_is_looking_up(void);
/* Returns when none is under way, or after a second: by then it only waits for the network. */
void offload_await_lookups(void);

/* For the end of the live run: makes the system calls that still wait give up. */
void offload_interrupt_all(void);
