#include "engine/heap/work_queues.h"

#include "engine/heap/collection.h"
#include "engine/heap/gc_threads.h"

static WorkerState workers[MAX_GC_WORKERS];
static ObjectStack *running_queue;
static bool (*next_task)(void);
static void (*scan_some)(size_t most);
static uint64_t counted_collection, objects_counted;
static int64_t elapsed, start_time;

static uint64_t objects_traced(void)
{
    return collection.stats.moved + collection.stats.marked;
}

static void swap_queue(WorkerState *worker)
{
    ObjectStack other = *running_queue;
    *running_queue = worker->queue;
    worker->queue = other;
}

static WorkerState *working; /* the one whose queue is in `running_queue` */

static void begin_work(WorkerState *worker)
{
    working = worker;
    objects_counted = objects_traced();
    swap_queue(worker);
}

/* The others may run before this returns. */
static void end_work(WorkerState *worker)
{
    swap_queue(worker);
    working = NULL;
    worker->objects += objects_traced() - objects_counted;
    uint64_t nanos = gc_take_counted_work();
    worker->busy_time += (int64_t)nanos;
    gc_work(nanos);
}

static void claim_tasks(unsigned number)
{
    for (bool found = true; found;) {
        begin_work(&workers[number]);
        found = next_task();
        end_work(&workers[number]);
    }
}

static WorkerState *with_longest_queue(void)
{
    WorkerState *longest = workers;
    for (WorkerState *each = workers; each < workers + gc_worker_count(); each++)
        if (each->queue.length > longest->queue.length)
            longest = each;
    return longest;
}

static void steal(WorkerState *thief, WorkerState *victim)
{
    ObjectStack *from = &victim->queue;
    size_t count = from->length / 2;
    for (size_t i = 0; i < count; i++)
        stack_push(&thief->queue, from->items[i]);
    from->length -= count;
    memmove(from->items, from->items + count, from->length * sizeof *from->items);
    thief->steals++;
    thief->is_searching = false;
    Object *oldest = thief->queue.items[0];
    if (in_program_heap(oldest))
        RAISE(EVENT_GC_STEAL, .object = oldest, .class = object_class(oldest),
              .cause = count > 1 ? "several" : "one",
              .facts = {{FACT(worker), .number = thief - workers},
                        {FACT(victim), .number = victim - workers},
                        {FACT(count), .number = count}});
    gc_work(COST_STEAL);
}

static void scan_and_steal(unsigned number)
{
    WorkerState *worker = &workers[number];
    for (;;) {
        while (worker->queue.length > 0) {
            begin_work(worker);
            scan_some(1 + gc_worker_time_left() / (2 * COST_MOVE));
            end_work(worker);
        }
        WorkerState *victim = with_longest_queue();
        worker->is_searching = victim->queue.length > 0;
        if (victim->queue.length > 1)
            steal(worker, victim);
        else if (worker->is_searching)
            gc_work(gc_worker_time_left());
        else
            return;
    }
}

static void run(ObjectStack *grey, void (*task)(unsigned worker))
{
    if (counted_collection != collection.stats.number) {
        counted_collection = collection.stats.number;
        elapsed = 0;
        for (WorkerState *each = workers; each < workers + gc_worker_count(); each++)
            *each = (WorkerState){.queue = each->queue};
    }
    for (Object *object; (object = stack_pop(grey));)
        stack_push(&workers[0].queue, object);
    running_queue = grey;
    gc_work_counted();
    start_time = machine.gc_time;
    gc_workers_run(task);
    elapsed += machine.gc_time - start_time;
}

void work_queues_share_tasks(ObjectStack *grey, bool (*do_next)(void))
{
    next_task = do_next;
    run(grey, claim_tasks);
}

void work_queues_drain(ObjectStack *grey, void (*scan)(size_t most))
{
    scan_some = scan;
    run(grey, scan_and_steal);
}

WorkerState work_queues_worker(unsigned number)
{
    WorkerState state = workers[number];
    if (collection.is_active && counted_collection != collection.stats.number)
        return (WorkerState){0};
    if (working == &workers[number]) {
        state.queue = *running_queue;
        state.objects += objects_traced() - objects_counted;
    }
    return state;
}

int64_t work_queues_elapsed(void)
{
    if (collection.is_active && counted_collection != collection.stats.number)
        return 0;
    return elapsed + (gc_worker_current() >= 0 ? machine.gc_time - start_time : 0);
}
