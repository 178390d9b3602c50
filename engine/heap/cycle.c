#include "engine/heap/cycle.h"

#include "engine/heap/gc_log.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/marking.h"
#include "engine/model/flags.h"

enum {
    STEPS_PER_HEAP = 8192, /* so that in a small heap, a step is one object */
    LARGEST_STEP = 16 * 1024,
    /* In a heap of which one picture shows every object, a turn is about one object too. */
    CLASSROOM_HEAP = 64 * 1024,
    CLASSROOM_SHARE = 10,
    LARGE_OBJECT = 1024,
    ZEROING_PER_KB = 64, /* nanoseconds */
};

Cycle cycle;

static GcThread thread;
static bool marks_on_allocation;

static void enter(const CyclePhase *phase)
{
    cycle.phase = phase;
    cycle.phase_work = 0;
    if (phase->log_title)
        gc_log_phase_begin(phase->log_title);
    if (phase->step)
        RAISE(EVENT_GC_PHASE, .cause = phase->name,
              .facts = {{FACT(collection), .text = cycle.kind->name},
                        {FACT(number), .number = collection.finished}});
}

static void enter_next(void)
{
    if (cycle.phase->log_title)
        gc_log_phase_end((int64_t)cycle.phase_work);
    if (cycle.phase + 1 < cycle.kind->phases + cycle.kind->phase_count) {
        enter(cycle.phase + 1);
    } else {
        cycle.phase = NULL;
        cycle.finished++;
        gc_log_cycle_end(false);
    }
}

/* On its way to the safepoint, the program may yet cause a full collection. */
static void run_pause(const CyclePhase *phase)
{
    safepoint_begin(phase->name);
    if (cycle.phase == phase) {
        phase->pause();
        enter_next();
    }
    safepoint_end();
}

static void run_step(const CyclePhase *phase)
{
    uint64_t work = phase->step();
    cycle.phase_work += work;
    if (work)
        gc_work(work);
    else
        enter_next();
}

static void advance(void)
{
    (cycle.phase->step ? run_step : run_pause)(cycle.phase);
}

static void run_cycle(void)
{
    while (cycle.phase)
        advance();
}

void cycle_init(const CycleKind *kind)
{
    cycle.kind = kind;
    marks_on_allocation = flag_is_on(FLAG_MarkOnAllocation);
    if (marks_on_allocation)
        return;
    /* One coroutine does the work of all the threads, and gets a share of the time for each. */
    uint32_t count = CLAMP(flag_number(FLAG_ConcGCThreads), 1, MAX_GC_WORKERS);
    uint32_t share = program_heap().size <= CLASSROOM_HEAP ? CLASSROOM_SHARE : 100;
    thread = (GcThread){.name = kind->thread_name, .cycle = run_cycle, .share = share * count};
    gc_thread_start(&thread);
}

void cycle_begin(size_t first, const char *cause)
{
    cycle.step_size = CLAMP(heap_capacity() / STEPS_PER_HEAP, 1, LARGEST_STEP);
    gc_log_cycle_begin(cause);
    enter(&cycle.kind->phases[first]);
    if (!marks_on_allocation)
        gc_thread_wake(&thread);
}

void cycle_abandon(void)
{
    if (!cycle.phase)
        return;
    if (marking.is_active)
        marking_abandon();
    cycle.phase = NULL;
    cycle.abandoned++;
    gc_log_cycle_end(true);
}

void cycle_pace(size_t size)
{
    if (cycle.phase && marks_on_allocation)
        advance();
    else if (cycle.phase && size >= LARGE_OBJECT)
        gc_thread_run_for(&thread, size / KB * ZEROING_PER_KB * thread.share / 100);
}

void cycle_advance(uint64_t nanos)
{
    if (marks_on_allocation)
        advance();
    else
        gc_thread_run_for(&thread, nanos);
}

size_t cycle_window_size(size_t size, size_t preferred_size)
{
    return cycle.phase && marks_on_allocation ? size : preferred_size;
}

uint64_t cycle_mark(void)
{
    return marking_advance(cycle.step_size) * COST_MARK;
}
