#include "engine/heap/gc_threads.h"

#include "engine/heap/collector.h"
#include "engine/heap/gc_log.h"
#include "engine/model/flags.h"
#include "engine/model/random.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_threads.h"
#include "engine/model/xlog.h"

enum {
    /* A small heap fills in a few steps, so its collector must come round as often. */
    HEAP_BYTES_PER_STEP = 1024,
    SHORTEST_TURN = 16,
    LONGEST_TURN = 1 << 16,
    IDLE_TURN_NANOS = 100000,
    /* A worker's turn grows with the task: an object or two at first, and then ever more. */
    WORKER_TURN_NANOS = 64,
    WORKER_TURN_GROWTH = 32,
    USUAL_WORKERS = 4, /* not the host's processors, which the run must not depend on */
};

typedef struct {
    Coroutine *coroutine;
    int64_t time; /* on a clock of its own */
    bool is_busy;
} Worker;

uint64_t gc_next_turn = UINT64_MAX;

/* In HotSpot, this thread does what needs a safepoint. Here it is whoever has asked for one. */
static const char vm_thread[] = "VM Thread";

static GQueue awake; /* the concurrent threads that have work, in the order of their turns */
static GcThread *current;
static Coroutine *after_turn;
static int64_t turn_end;
static unsigned safepoint_depth;
static const char *outermost_cause;
static int64_t requested_at, reached_at; /* by log_clock() */
static uint64_t draws;

static struct {
    Worker all[MAX_GC_WORKERS];
    unsigned count;
    char *name;
    Worker *current;
    Coroutine *caller;
    void (*task)(unsigned worker);
    int64_t turn_end;
} workers;

static uint64_t draw_below(uint64_t bound)
{
    uint64_t state = machine.seed ^ ++draws << 32;
    return random_below(&state, bound);
}

static Coroutine *new_coroutine(void (*body)(void *data), void *data)
{
    Coroutine *coroutine = coroutine_new(body, data);
    if (!coroutine)
        machine_fail("there is no memory for the stack of a collector's thread");
    return coroutine;
}

static void end_turn(void)
{
    activity_note_collector(current->name, current->is_awake ? COLLECTOR_READY : COLLECTOR_ASLEEP);
    current = NULL;
    coroutine_switch(after_turn);
}

void gc_work(uint64_t nanos)
{
    machine.gc_time += (int64_t)nanos;
    if (workers.current) {
        if (machine.gc_time >= workers.turn_end)
            coroutine_switch(workers.caller);
    } else if (current && !safepoint_depth && machine.gc_time >= turn_end) {
        end_turn();
    }
}

uint64_t gc_take_counted_work(void)
{
    CollectionStats *stats = &collection.stats;
    uint64_t due = COST_CARD * stats->old_cards + COST_MARK * stats->marked +
                   COST_MOVE * stats->moved + COST_MOVE_PER_KB * stats->moved_bytes / KB +
                   COST_FREE * stats->freed;
    uint64_t paid = stats->charged;
    stats->charged = due;
    return due - paid;
}

void gc_work_counted(void)
{
    gc_work(gc_take_counted_work());
}

/* Without a seed each reading of the clock is an input, so only a log that is printed has any. */
static int64_t log_clock(void)
{
    return xlog_has_outputs() ? input_clock() : 0;
}

void safepoint_begin(const char *cause)
{
    if (safepoint_depth++ > 0)
        return;
    outermost_cause = cause ?: "";
    activity_note_collector(vm_thread, COLLECTOR_AWAITS_POLLS);
    requested_at = log_clock();
    threads_run_to_polls(cause);
    reached_at = log_clock();
    activity_note_collector(vm_thread, COLLECTOR_PAUSES);
}

void safepoint_end(void)
{
    if (--safepoint_depth > 0)
        return;
    gc_log_safepoint(outermost_cause, reached_at - requested_at, log_clock() - reached_at);
    outermost_cause = NULL;
    activity_note_collector(vm_thread, COLLECTOR_ASLEEP);
}

const char *safepoint_cause(void)
{
    return outermost_cause;
}

/* Concurrent threads */

static void thread_main(void *data)
{
    GcThread *thread = data;
    for (;;) {
        thread->cycle();
        thread->is_awake = false;
        g_queue_remove(&awake, thread);
        if (g_queue_is_empty(&awake))
            gc_next_turn = UINT64_MAX;
        end_turn();
    }
}

void gc_thread_start(GcThread *thread)
{
    thread->coroutine = new_coroutine(thread_main, thread);
}

void gc_thread_wake(GcThread *thread)
{
    if (thread->is_awake)
        return;
    thread->is_awake = true;
    activity_note_collector(thread->name, COLLECTOR_READY);
    g_queue_push_tail(&awake, thread);
    gc_next_turn = machine.steps;
    scheduler_end_turn();
}

static Coroutine *begin_turn(GcThread *thread, uint64_t nanos, Coroutine *next)
{
    current = thread;
    turn_end = machine.gc_time + (int64_t)nanos;
    after_turn = next;
    return thread->coroutine;
}

void gc_thread_run_for(GcThread *thread, uint64_t nanos)
{
    g_assert(!current);
    if (!thread->is_awake)
        return;
    activity_note_collector(thread->name, COLLECTOR_STALLS);
    coroutine_switch(begin_turn(thread, MIN(nanos, INT64_MAX / 2), coroutine_current()));
}

const GcThread *gc_thread_current(void)
{
    return current;
}

bool collector_is_running(void)
{
    return current || safepoint_depth > 0;
}

static GcThread *next_in_turn(void)
{
    g_queue_push_tail(&awake, g_queue_pop_head(&awake));
    return g_queue_peek_tail(&awake);
}

Coroutine *gc_threads_go_before(Coroutine *next)
{
    if (machine.steps < gc_next_turn)
        return next;
    GcThread *thread = next_in_turn();
    uint64_t usual = CLAMP(heap_capacity() / HEAP_BYTES_PER_STEP, SHORTEST_TURN, LONGEST_TURN);
    uint64_t steps = (usual + 1) / 2 + draw_below(usual);
    gc_next_turn = machine.steps + steps;
    activity_note_collector(thread->name, COLLECTOR_CONCURRENT);
    return begin_turn(thread, steps * NANOS_PER_STEP * thread->share / 100, next);
}

bool gc_threads_use_idle_time(void)
{
    if (g_queue_is_empty(&awake))
        return false;
    gc_thread_run_for(next_in_turn(), IDLE_TURN_NANOS);
    return true;
}

/* Workers */

static void worker_main(void *data)
{
    Worker *worker = data;
    for (;;) {
        workers.task(worker - workers.all);
        worker->is_busy = false;
        coroutine_switch(workers.caller);
    }
}

void gc_workers_init(void)
{
    workers.count = MIN(flag_number(FLAG_ParallelGCThreads) ?: USUAL_WORKERS, MAX_GC_WORKERS);
    flag_set_ergonomic(FLAG_ParallelGCThreads, workers.count);
    for (Worker *worker = workers.all; worker < workers.all + workers.count; worker++)
        worker->coroutine = new_coroutine(worker_main, worker);
    workers.name =
        workers.count > 1 ? g_strdup_printf("GC Thread#0-%u", workers.count - 1) : "GC Thread#0";
}

unsigned gc_worker_count(void)
{
    return workers.count;
}

int gc_worker_current(void)
{
    return workers.current ? (int)(workers.current - workers.all) : -1;
}

uint64_t gc_worker_time_left(void)
{
    return workers.turn_end - machine.gc_time;
}

static Worker *furthest_behind(void)
{
    Worker *chosen = NULL;
    for (Worker *worker = workers.all; worker < workers.all + workers.count; worker++)
        if (worker->is_busy && (!chosen || worker->time < chosen->time))
            chosen = worker;
    return chosen;
}

void gc_workers_run(void (*task)(unsigned worker))
{
    g_assert(safepoint_depth > 0 && !workers.current);
    gc_work_counted();
    int64_t start = machine.gc_time, end = start;
    activity_note_collector(workers.name, COLLECTOR_PAUSES);
    workers.task = task;
    workers.caller = coroutine_current();
    for (Worker *worker = workers.all; worker < workers.all + workers.count; worker++) {
        worker->time = start;
        worker->is_busy = true;
    }
    for (Worker *worker; (worker = workers.current = furthest_behind());) {
        uint64_t longest = WORKER_TURN_NANOS + (worker->time - start) / WORKER_TURN_GROWTH;
        workers.turn_end = worker->time + 1 + (int64_t)draw_below(longest);
        machine.gc_time = worker->time;
        coroutine_switch(worker->coroutine);
        collection.stats.work_time += machine.gc_time - worker->time;
        worker->time = machine.gc_time;
        end = MAX(end, worker->time);
    }
    collection.stats.work_time -= end - start; /* collection_end() adds the whole pause */
    collection.stats.workers = workers.count;
    machine.gc_time = end;
    activity_note_collector(workers.name, COLLECTOR_ASLEEP);
}
