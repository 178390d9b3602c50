#include "engine/jni/offload.h"

#include "engine/jni/interpose.h"
#include "engine/model/host_thread.h"
#include "engine/model/upcalls_inputs.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define INTERRUPT_SIGNAL (SIGRTMAX - 3) /* the JDK has taken the one above */

enum {
    /* Most calls end at once, so the machine waits this long before it parks the thread. A seeded
     * run waits longer, so that the host's load does not decide its interleaving. */
    QUICK_MS = 5,
    SEEDED_QUICK_MS = 250,
    LOOKUP_WAIT_MS = 1000,
};

typedef struct {
    OffloadKind kind;
    int (*function)(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t);
    const intptr_t *arguments;
    int result, error;
    pthread_t thread;
    struct pollfd done; /* readable once there is a result */
} Worker;

static GSList *workers;
static atomic_int lookups;

static int call_function(const Worker *worker)
{
    const intptr_t *a = worker->arguments;
    return worker->function(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
}

static void *work(void *data)
{
    Worker *worker = data;
    worker->result = call_function(worker);
    worker->error = errno;
    lookups -= worker->kind == OFFLOAD_LOOKUP;
    eventfd_write(worker->done.fd, 1);
    return NULL;
}

static void overlook_signal(int number)
{
}

static bool start(Worker *worker)
{
    worker->done = (struct pollfd){eventfd(0, EFD_CLOEXEC), POLLIN, 0};
    if (worker->done.fd < 0)
        return false;
    sigaction(INTERRUPT_SIGNAL, &(struct sigaction){.sa_handler = overlook_signal}, NULL);
    bool started = host_thread_start(&worker->thread, work, worker, INTERRUPT_SIGNAL);
    if (started) {
        lookups += worker->kind == OFFLOAD_LOOKUP;
        workers = g_slist_prepend(workers, worker);
    } else {
        REAL(close)(worker->done.fd);
    }
    return started;
}

static bool ends_within(Worker *worker, int timeout_ms)
{
    return REAL(poll)(&worker->done, 1, timeout_ms) > 0;
}

/* A signal that comes before the system call has begun is lost, so it is repeated. */
static void interrupt(Worker *worker)
{
    while (worker->kind == OFFLOAD_INTERRUPTIBLE && !ends_within(worker, 1))
        REAL(pthread_kill)(worker->thread, INTERRUPT_SIGNAL);
}

int offload(OffloadKind kind, void *function, const intptr_t *arguments)
{
    Worker worker = {.kind = kind, .function = function, .arguments = arguments};
    /* During the boot, none of the program's threads could be kept waiting. */
    if (kind == OFFLOAD_NOTHING || !call_is_in_jdk() || !machine.booted || !start(&worker))
        return call_function(&worker);

    ends_within(&worker, machine.is_seeded ? SEEDED_QUICK_MS : QUICK_MS);
    while (!ends_within(&worker, 0))
        if (park(&worker.done, 1, -1) == WAIT_INTERRUPTED)
            interrupt(&worker);
    pthread_join(worker.thread, NULL);
    workers = g_slist_remove(workers, &worker);
    REAL(close)(worker.done.fd);
    errno = worker.error;
    return worker.result;
}

bool offload_is_looking_up(void)
{
    return lookups > 0 && !inputs_are_replayed();
}

void offload_await_lookups(void)
{
    for (int waited = 0; waited < LOOKUP_WAIT_MS && offload_is_looking_up(); waited++)
        g_usleep(G_TIME_SPAN_MILLISECOND);
}

void offload_interrupt_all(void)
{
    for (GSList *link = workers; link; link = link->next)
        interrupt(link->data);
}
