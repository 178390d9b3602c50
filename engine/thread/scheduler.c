#include "engine/thread/scheduler.h"

#include "engine/heap/gc_threads.h"
#include "engine/heap/heap.h"
#include "engine/heap/tlab.h"
#include "engine/model/coroutine.h"
#include "engine/model/flags.h"
#include "engine/model/observer.h"
#include "engine/model/random.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_threads.h"
#include "engine/thread/activity.h"
#include "engine/thread/locks.h"
#include "engine/thread/safepoint.h"

#include <sys/mman.h>

enum {
    DEFAULT_STACK_SIZE = 2 << 20,
    MIN_STACK_SIZE = 16 << 10,
    MAX_STACK_SIZE = 1 << 30,
    /* Bytecodes between looks at the clock and the parked calls, while threads can run. */
    POLL_INTERVAL = 1000000,
    /* Slices are 2^6 to 2^16 bytecodes long, so short programs interleave as well as long ones. */
    SHORTEST_SLICE_LOG = 6,
    SLICE_DOUBLINGS = 10,
    /* Ending a slice is slow in compiled code. So after this many they may be twice as long, and
     * again whenever their number has doubled. */
    MANY_SLICES = 2048,
    MOST_FURTHER_DOUBLINGS = 6,
};

uint64_t scheduler_slice_end = UINT64_MAX;
Thread *(*scheduler_policy)(GQueue *ready);

static struct {
    GQueue ready;      /* runnable, but not running */
    GSequence *timers; /* blocked threads with a deadline, the earliest first */
    GPtrArray *by_id;
    Thread *newest;
    Thread *preferred;
    Thread *finished;     /* its stacks can go once another thread runs */
    uint64_t slice_count; /* of those that another thread waited through */
    bool owes_long_slice; /* to the next thread, after work that took long but no steps */
    uint64_t random, next_poll;
    size_t stack_size;
    void (*blocked_alone)(void); /* see scheduler_run_alone() */
} scheduler;

static uint64_t draw_below(uint64_t bound)
{
    return random_below(&scheduler.random, bound);
}

static void begin_slice(void)
{
    uint64_t length = POLL_INTERVAL;
    if (scheduler.ready.length > 0 && !scheduler_policy) {
        uint64_t further = g_bit_storage(2 * scheduler.slice_count / MANY_SLICES) - 1;
        uint64_t range = SLICE_DOUBLINGS + MIN(further, MOST_FURTHER_DOUBLINGS);
        scheduler.slice_count++;
        uint64_t doublings = scheduler.owes_long_slice ? SLICE_DOUBLINGS - 1 : draw_below(range);
        length = UINT64_C(1) << (SHORTEST_SLICE_LOG + doublings);
        length += draw_below(length);
    }
    scheduler_slice_end = MIN(machine.steps + length, gc_next_turn);
}

static void make_ready(Thread *thread)
{
    g_queue_push_tail(&scheduler.ready, thread);
    if (scheduler.ready.length == 1) {
        /* The running thread had the machine to itself until now. */
        uint64_t end = scheduler_slice_end;
        begin_slice();
        scheduler_slice_end = MIN(scheduler_slice_end, end);
    }
}

static int compare_deadlines(const void *a, const void *b, void *data)
{
    const Thread *x = a, *y = b;
    if (x->deadline != y->deadline)
        return x->deadline < y->deadline ? -1 : 1;
    return (int)x->id - (int)y->id;
}

const char *thread_state_word(ThreadState state)
{
    static const char *const words[] = {
        [THREAD_RUNNABLE] = "runnable", [THREAD_BLOCKED] = "blocked",
        [THREAD_WAITING] = "waiting",   [THREAD_PARKED] = "parked",
        [THREAD_SLEEPING] = "sleeping", [THREAD_OUTSIDE] = "outside",
        [THREAD_IDLE] = "idle",         [THREAD_TERMINATED] = "ended",
    };
    return words[state];
}

static void set_state(Thread *thread, ThreadState state, int64_t deadline)
{
    g_clear_pointer(&thread->timer, g_sequence_remove);
    thread->state = state;
    thread->deadline = deadline;
    if (deadline != NO_DEADLINE)
        thread->timer = g_sequence_insert_sorted(scheduler.timers, thread, compare_deadlines, NULL);
    if (thread->object)
        java_thread_publish_state(thread);
    activity_note(thread);
    RAISE(EVENT_THREAD_STATE, .thread = thread, .cause = thread_state_word(state));
}

void thread_wake(Thread *thread)
{
    if (thread->state == THREAD_RUNNABLE || thread->state == THREAD_TERMINATED)
        return;
    make_ready(thread);
    set_state(thread, THREAD_RUNNABLE, NO_DEADLINE);
}

void thread_change_wait(Thread *thread, ThreadState state)
{
    set_state(thread, state, NO_DEADLINE);
}

static int64_t earliest_deadline(Thread **thread)
{
    if (g_sequence_is_empty(scheduler.timers))
        return NO_DEADLINE;
    *thread = g_sequence_get(g_sequence_get_begin_iter(scheduler.timers));
    return (*thread)->deadline;
}

void scheduler_wake_due(void)
{
    if (g_sequence_is_empty(scheduler.timers))
        return;
    Thread *sleeper = NULL;
    for (int64_t now = input_clock(); earliest_deadline(&sleeper) <= now;)
        thread_wake(sleeper);
}

/* Wakes the threads whose time has come or whose parked call can go on, and takes signals. */
static void poll_inputs(bool wait)
{
    Thread *sleeper = NULL;
    scheduler.next_poll = machine.steps + POLL_INTERVAL;
    input_poll(wait, earliest_deadline(&sleeper));
    scheduler_wake_due();
}

/* Threads take turns. A seed shuffles neighbours in the queue, so that none can starve. */
static Thread *take_ready(void)
{
    Thread *preferred = g_steal_pointer(&scheduler.preferred);
    if (!preferred && machine.steps < machine.thread->keeps_turn_until && !machine.thread->is_held)
        preferred = machine.thread;
    if (preferred && g_queue_remove(&scheduler.ready, preferred))
        return preferred;
    if (scheduler_policy) {
        Thread *picked = scheduler_policy(&scheduler.ready);
        g_queue_remove(&scheduler.ready, picked);
        return picked;
    }

    GList *chosen = NULL;
    for (GList *link = scheduler.ready.head; link; link = link->next) {
        const Thread *thread = link->data;
        if (thread->is_held)
            continue;
        chosen = link;
        if (!machine.is_seeded || draw_below(2) == 0)
            break;
    }
    if (!chosen)
        return NULL;
    Thread *thread = chosen->data;
    g_queue_delete_link(&scheduler.ready, chosen);
    return thread;
}

void scheduler_announce_switch(void)
{
    static uint32_t announced;
    if (announced == machine.thread->id)
        return;
    announced = machine.thread->id;
    tlab_resume();
    RAISE(EVENT_THREAD_SWITCH, .thread = machine.thread);
}

static void finish_switch(void)
{
    Thread *finished = g_steal_pointer(&scheduler.finished);
    if (finished) {
        coroutine_free(finished->coroutine);
        munmap(finished->stack_start, (char *)finished->stack_end - (char *)finished->stack_start);
        g_free(finished);
    }
    scheduler_announce_switch();
}

/* Returns when the current thread has been chosen again. */
static void run_others(void)
{
    if (G_UNLIKELY(scheduler.blocked_alone)) {
        if (machine.thread->state != THREAD_RUNNABLE)
            scheduler.blocked_alone();
        g_queue_clear(&scheduler.ready);
        scheduler_slice_end = UINT64_MAX;
        return;
    }
    if (machine.steps >= scheduler.next_poll)
        poll_inputs(false);
    Thread *next;
    while (!(next = take_ready())) {
        if (gc_threads_use_idle_time()) {
            poll_inputs(false);
            continue;
        }
        RAISE(EVENT_THREAD_IDLE, .thread = machine.thread);
        if ((next = take_ready())) /* the user may have let one go */
            break;
        poll_inputs(true);
    }
    Coroutine *first = gc_threads_go_before(next->coroutine);
    begin_slice();
    scheduler.owes_long_slice = false;
    if (first == machine.thread->coroutine)
        return;
    Thread *previous = machine.thread;
    machine.thread = next;
    activity_note(previous);
    activity_note(next);
    coroutine_switch(first);
    finish_switch();
}

void thread_yield(void)
{
    g_queue_push_tail(&scheduler.ready, machine.thread);
    run_others();
}

void scheduler_preempt(void)
{
    Thread *thread = machine.thread;
    if (thread->preemption != RUNNING_ON) {
        thread->preemption = PREEMPTED;
        thread_yield();
    } else if (safepoint_poll()) {
        finish_switch();
    }
    if (thread->preemption == PREEMPTED)
        thread->preemption = NOT_PREEMPTED;
}

void scheduler_end_turn(void)
{
    if (!machine.booted)
        return;
    scheduler_slice_end = MIN(scheduler_slice_end, machine.steps);
    scheduler.next_poll = 0;
    scheduler.owes_long_slice = true;
}

void thread_block(ThreadState state, int64_t deadline)
{
    set_state(machine.thread, state, deadline);
    /* Only a thread that starts to wait can close a cycle. */
    if (thread_is_stuck(machine.thread))
        RAISE(EVENT_THREAD_DEADLOCK, .thread = machine.thread);
    run_others();
}

void thread_await(const void *reason)
{
    machine.thread->reason = reason;
    thread_block(THREAD_IDLE, NO_DEADLINE);
}

void threads_signal(const void *reason)
{
    FOR_EACH_THREAD(thread)
        if (thread->state == THREAD_IDLE && thread->reason == reason)
            thread_wake(thread);
}

void thread_sleep_until(int64_t deadline)
{
    if (!java_thread_is_interrupted(machine.thread))
        thread_block(THREAD_SLEEPING, deadline);
}

void thread_park_until(int64_t deadline)
{
    if (!machine.thread->has_permit && !java_thread_is_interrupted(machine.thread))
        thread_block(THREAD_PARKED, deadline);
    machine.thread->has_permit = false;
}

void thread_unpark(Thread *thread)
{
    thread->has_permit = true;
    if (thread->state == THREAD_PARKED)
        thread_wake(thread);
}

void thread_interrupt(Thread *thread)
{
    thread_unpark(thread);
    if (thread->state == THREAD_SLEEPING || thread->state == THREAD_WAITING)
        thread_wake(thread);
}

static void thread_main(void *body)
{
    Thread *thread = machine.thread;
    finish_switch();
    ((void (*)(void))body)();

    jni_release_thread(thread);
    tlab_release();
    if (thread->state != THREAD_TERMINATED)
        set_state(thread, THREAD_TERMINATED, NO_DEADLINE);
    *(thread->previous ? &thread->previous->next : &machine.threads) = thread->next;
    *(thread->next ? &thread->next->previous : &scheduler.newest) = thread->previous;
    scheduler.by_id->pdata[thread->id] = NULL;
    thread->object = NULL;
    scheduler.finished = thread;
    run_others();
}

static Thread *thread_new(size_t stack_size, void (*body)(void))
{
    stack_size = CLAMP(stack_size, MIN_STACK_SIZE, MAX_STACK_SIZE) & ~(sizeof(Frame) - 1);
    char *stack = mmap(NULL, stack_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED)
        return NULL;
    madvise(stack, stack_size, MADV_NOHUGEPAGE);
    Coroutine *coroutine = coroutine_new(thread_main, (void *)body);
    if (!coroutine) {
        munmap(stack, stack_size);
        return NULL;
    }

    Thread *thread = g_new(Thread, 1);
    *thread = (Thread){
        .frame = (Frame *)(stack + stack_size),
        .stack_end = (Frame *)(stack + stack_size),
        .stack_start = (Slot *)stack,
        .window = machine.booted ? &heap.program : &heap.system,
        .id = scheduler.by_id->len,
        .deadline = NO_DEADLINE,
        .coroutine = coroutine,
        .previous = scheduler.newest,
    };
    *(scheduler.newest ? &scheduler.newest->next : &machine.threads) = thread;
    scheduler.newest = thread;
    g_ptr_array_add(scheduler.by_id, thread);
    return thread;
}

void thread_throw_no_room(void)
{
    throw_out_of_memory("unable to create native thread: possibly out of memory or "
                        "process/resource limits reached");
}

Thread *thread_start(Object *object, size_t stack_size, void (*body)(void))
{
    Thread *thread = thread_new(stack_size ? stack_size : scheduler.stack_size, body);
    if (!thread) {
        thread_throw_no_room();
        return NULL;
    }
    thread->object = object;
    make_ready(thread);
    activity_note(thread);
    return thread;
}

Thread *thread_by_id(uint32_t id)
{
    return id < scheduler.by_id->len ? scheduler.by_id->pdata[id] : NULL;
}

void scheduler_run(void (*body)(void))
{
    scheduler.timers = g_sequence_new(NULL);
    scheduler.by_id = g_ptr_array_new();
    g_ptr_array_add(scheduler.by_id, NULL);
    scheduler.random = machine.seed;
    if (flag_number(FLAG_ThreadStackSize) == 0)
        flag_set_ergonomic(FLAG_ThreadStackSize, DEFAULT_STACK_SIZE >> 10);
    scheduler.stack_size = flag_number(FLAG_ThreadStackSize) << 10;

    machine.thread = thread_new(scheduler.stack_size, body);
    if (!machine.thread)
        machine_fail("there is no memory for the main thread's stack");
    begin_slice();
    activity_note(machine.thread);
    coroutine_switch(machine.thread->coroutine);
    g_assert_not_reached();
}

void scheduler_begin_program(void)
{
    machine.steps = 0;
    machine.booted = true;
    events.step = events.count = 0;
    scheduler.next_poll = 0;
    activity_restart();
    begin_slice();
    if (observer.booted)
        observer.booted();
}

void scheduler_prefer(Thread *thread)
{
    scheduler.preferred = thread;
    scheduler_slice_end = machine.steps;
}

void scheduler_hold(Thread *thread, bool held)
{
    thread->is_held = held;
    activity_note(thread);
    if (held && thread == machine.thread)
        scheduler_slice_end = machine.steps;
}

void scheduler_run_alone(Thread *thread, void (*blocked)(void))
{
    machine.thread = thread;
    thread->state = THREAD_RUNNABLE;
    FOR_EACH_THREAD(each)
        each->preemption = NOT_PREEMPTED;
    scheduler.blocked_alone = blocked;
}
