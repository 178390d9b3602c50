/* Vector clocks. Threads take turns on one processor, so the step number can serve as every
 * thread's time. A thread's clock says, for each other thread, up to which step that thread's
 * actions happen before its own next one. A release leaves a copy of the clock in a monitor or a
 * volatile, and an acquire takes the maximum with what it finds there.
 *
 * A clock has MAX_COMPONENTS entries. Further threads share one with an earlier thread, one that
 * has ended if possible, and so count as ordered with it. */
#pragma once

#include "engine/model/machine.h"

enum {
    MAX_COMPONENTS = 64,
    THREAD_ID_BITS = 22,
};

/* When, by whom and where something was done. All zero stands for "before every thread". */
typedef struct {
    uint64_t step : 64 - THREAD_ID_BITS; /* machine.steps, so the moment just after its bytecode */
    uint64_t thread : THREAD_ID_BITS;
    uint32_t method; /* an id */
    uint16_t pc;
} Access;

/* A copy of a thread's clock. A thread releases many times in a turn and seldom learns anything
 * meanwhile, so those releases share one. It never changes, and is counted with g_rc_box. */
typedef struct {
    uint32_t width;
    uint64_t steps[];
} ClockSnapshot;

/* What releases have left in one place: a snapshot, but for the latest releaser's own entry. */
typedef struct {
    Access latest;
    ClockSnapshot *others;
    uint64_t step;
    uint8_t component;
} Clock;

typedef struct {
    uint32_t thread;
    uint8_t component;
    uint64_t caught_up_at; /* see stale_reads_catch_up() */
    uint64_t steps[MAX_COMPONENTS];
    ClockSnapshot *snapshot; /* of `steps` as they are now, or NULL */
} ThreadClock;

extern ThreadClock *running_clock;
extern uint8_t thread_components[1 << THREAD_ID_BITS];

/* Made on first use, knowing of nobody. */
ThreadClock *thread_clock(const Thread *thread);
ThreadClock *thread_clock_find(uint32_t id); /* or NULL */
/* Frees the running thread's clock, and keeps its name. */
void thread_clock_end(void);
/* NULL unless it has ended while clocks were kept. */
const char *ended_thread_name(uint32_t id);

static inline ThreadClock *current_clock(void)
{
    if (G_UNLIKELY(running_clock->thread != machine.thread->id))
        running_clock = thread_clock(machine.thread);
    return running_clock;
}

static inline bool happens_before(Access earlier, const ThreadClock *now)
{
    if (earlier.thread == now->thread)
        return true;
    uint8_t component = thread_components[earlier.thread];
    return component == now->component || earlier.step <= now->steps[component];
}

static inline Access access_at(const Frame *frame)
{
    return (Access){machine.steps, machine.thread->id, frame->method->id, frame_pc(frame)};
}

static inline bool access_same_site(Access a, Access b)
{
    return a.thread == b.thread && a.method == b.method && a.pc == b.pc;
}

/* Makes `*released` if it is NULL. */
void clock_release(Clock **released, ThreadClock *from);
void clock_free(Clock *clock); /* which may be NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clock, clock_free)
/* Returns whether the thread learnt anything. */
bool clock_acquire(ThreadClock *into, const Clock *released);
