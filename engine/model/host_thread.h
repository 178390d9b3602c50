/* Java runs on one thread of the host. Another is started only for work that leaves the machine's
 * state alone. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* The program's signals must go to the machine's thread, so the new one blocks all but
 * `own_signal`, which may be 0. False if the host refuses. */
bool host_thread_start(pthread_t *thread, void *(*work)(void *), void *data, int own_signal);
