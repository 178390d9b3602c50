#include "engine/record_replay/waiting.h"

#include "engine/record_replay/clock.h"
#include "engine/record_replay/input_log.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/signals.h"
#include "engine/thread/scheduler.h"

#include <errno.h>
#include <unistd.h>

/* The engine's own descriptors come first in the poll set, then each parked thread's in turn. */
enum {
    SIGNAL_ENTRY,
    FRONT_END_ENTRY,
    FIRST_THREAD_ENTRY,
};

typedef struct Wait {
    Awaited awaited;
    WaitOutcome outcome;
} Wait;

static GArray *poll_set;
static IdleHook idle_hook;
static PeriodicTask periodic_task;
static int front_end_fd = -1;

void waiting_set_idle_hook(int fd, IdleHook hook)
{
    front_end_fd = fd;
    idle_hook = hook;
}

void waiting_set_periodic_task(PeriodicTask task)
{
    periodic_task = task;
}

static int64_t run_periodic_task(void)
{
    return periodic_task ? periodic_task() : NO_DEADLINE;
}

WaitOutcome waiting_park(Awaited awaited, int timeout_ms)
{
    Wait wait = {awaited, WAIT_TIMED_OUT};
    machine.thread->wait = &wait;
    thread_block(THREAD_OUTSIDE, timeout_ms < 0
                                     ? NO_DEADLINE
                                     : input_clock() + (int64_t)timeout_ms * NANOS_PER_MILLI);
    machine.thread->wait = NULL;
    return wait.outcome;
}

static void wake(Thread *thread, WaitOutcome outcome)
{
    thread->wait->outcome = outcome;
    thread_wake(thread);
}

/* A thread that has been woken but has not run yet may park again, so it must hear of this too. */
void waiting_interrupt(Thread *thread)
{
    if (thread && thread->wait)
        wake(thread, WAIT_INTERRUPTED);
}

static struct pollfd *poll_entry(size_t index)
{
    return &g_array_index(poll_set, struct pollfd, index);
}

/* Returns whether any thread is parked. */
static bool gather_poll_set(bool with_front_end)
{
    if (!poll_set)
        poll_set = g_array_new(false, false, sizeof(struct pollfd));
    g_array_set_size(poll_set, FIRST_THREAD_ENTRY);
    *poll_entry(SIGNAL_ENTRY) = (struct pollfd){signals_fd(), POLLIN, 0};
    *poll_entry(FRONT_END_ENTRY) = (struct pollfd){with_front_end ? front_end_fd : -1, POLLIN, 0};
    bool any = false;
    FOR_EACH_THREAD(thread) {
        if (thread->state != THREAD_OUTSIDE)
            continue;
        g_array_append_vals(poll_set, thread->wait->awaited.fds, thread->wait->awaited.count);
        any = true;
    }
    return any;
}

/* Returns how many entries are ready, or -1 if a signal cut the wait short. */
static int poll_until(int64_t live_deadline)
{
    int64_t left = MAX(live_deadline - clock_live(), 0);
    struct timespec timeout = {left / NANOS_PER_SECOND, left % NANOS_PER_SECOND};
    return ppoll(poll_entry(0), poll_set->len, live_deadline == NO_DEADLINE ? NULL : &timeout,
                 NULL);
}

static bool wants_stdin(void)
{
    for (size_t i = FIRST_THREAD_ENTRY; i < poll_set->len; i++)
        if (poll_entry(i)->fd == STDIN_FILENO)
            return true;
    return false;
}

/* The library's own threads always have a timer running. Skipping to it again and again would keep
 * the processor busy under a program that is deadlocked. */
static bool program_awaits_time(void)
{
    FOR_EACH_THREAD(thread)
        if (!thread->is_system && thread->deadline != NO_DEADLINE)
            return true;
    return false;
}

/* Leaves in the poll set what is ready, and returns whether the deadline came first. The front end
 * may fork meanwhile; the fork returns at once, as a replay. */
static bool sleep_until(int64_t deadline)
{
    bool is_anyone_parked = gather_poll_set(true);
    if (machine.is_seeded && !is_anyone_parked && program_awaits_time())
        return true;
    int64_t live_deadline = clock_live_deadline(deadline);
    for (;;) {
        if (idle_hook && (idle_hook(wants_stdin()) || inputs_are_replayed()))
            return false;
        int64_t due = run_periodic_task();
        int ready = poll_until(MIN(live_deadline, due));
        /* Neither the task nor a signal for it may end the sleep. One for Java makes a poll ready.
         */
        if (ready < 0 ? errno == EINTR : ready == 0 && due < live_deadline)
            continue;
        if (ready != 1 || !poll_entry(FRONT_END_ENTRY)->revents)
            return ready == 0;
    }
}

/* The ids of the parked threads that the latest poll found ready. */
static void list_ready_threads(GArray *ids)
{
    size_t entry = FIRST_THREAD_ENTRY;
    for (Thread *thread = machine.threads; entry < poll_set->len; thread = thread->next) {
        if (thread->state != THREAD_OUTSIDE)
            continue;
        bool is_ready = false;
        for (size_t i = thread->wait->awaited.count; i > 0; i--)
            is_ready |= poll_entry(entry++)->revents != 0;
        if (is_ready)
            g_array_append_val(ids, thread->id);
    }
}

void input_poll(bool wait, int64_t deadline)
{
    bool timed_out = false;
    run_periodic_task();
    if (!inputs_are_replayed() && wait)
        timed_out = sleep_until(deadline);
    else if (!inputs_are_replayed() && gather_poll_set(false))
        poll_until(0);

    g_autoptr(GArray) ready = g_array_new(false, false, sizeof(uint32_t));
    uint64_t signals = 0;
    if (!inputs_are_replayed()) {
        list_ready_threads(ready);
        signals = signals_take();
    }

    /* The whole record comes first, since waking a thread is an event at which to pause. */
    log_tag(RECORD_POLL);
    timed_out = log_number(timed_out);
    signals = log_number(signals);
    g_array_set_size(ready, log_number(ready->len));
    log_bytes(ready->data, ready->len * sizeof(uint32_t));

    if (timed_out)
        clock_skip_to(deadline);
    for (size_t i = 0; i < ready->len; i++)
        wake(thread_by_id(g_array_index(ready, uint32_t, i)), WAIT_READY);
    signals_deliver(signals);
}
