#include "engine/memory_model/clocks.h"

#include "engine/model/fields.h"
#include "engine/model/text.h"

static ThreadClock nobody;
ThreadClock *running_clock = &nobody;
uint8_t thread_components[1 << THREAD_ID_BITS];

static GHashTable *clocks, *ended_names; /* by thread id */
static uint32_t width;                   /* the components that have been used */
static uint32_t live_threads[MAX_COMPONENTS];

/* In rotation, so that the thread which had it before has been gone for as long as possible. */
static uint8_t take_component(void)
{
    static uint8_t next;
    for (int tried = 0; tried < MAX_COMPONENTS && live_threads[next]; tried++)
        next = (next + 1) % MAX_COMPONENTS;
    uint8_t component = next;
    next = (next + 1) % MAX_COMPONENTS;
    live_threads[component]++;
    width = MAX(width, component + 1U);
    return component;
}

ThreadClock *thread_clock_find(uint32_t id)
{
    return clocks ? g_hash_table_lookup(clocks, GUINT_TO_POINTER(id)) : NULL;
}

static void thread_clock_free(gpointer data)
{
    ThreadClock *clock = data;
    g_clear_pointer(&clock->snapshot, g_rc_box_release);
    g_free(clock);
}

ThreadClock *thread_clock(const Thread *thread)
{
    if (!clocks)
        clocks = g_hash_table_new_full(NULL, NULL, NULL, thread_clock_free);
    ThreadClock *clock = thread_clock_find(thread->id);
    if (!clock) {
        clock = g_new(ThreadClock, 1);
        *clock = (ThreadClock){.thread = thread->id, .component = take_component()};
        thread_components[thread->id % G_N_ELEMENTS(thread_components)] = clock->component;
        g_hash_table_insert(clocks, GUINT_TO_POINTER(thread->id), clock);
    }
    return clock;
}

void thread_clock_end(void)
{
    const Thread *thread = machine.thread;
    live_threads[current_clock()->component]--;
    running_clock = &nobody;
    g_hash_table_remove(clocks, GUINT_TO_POINTER(thread->id));
    if (!ended_names)
        ended_names = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(ended_names, GUINT_TO_POINTER(thread->id),
                        string_to_utf8(PEEK_REF(thread->object, "name"), INT32_MAX));
}

const char *ended_thread_name(uint32_t id)
{
    return ended_names ? g_hash_table_lookup(ended_names, GUINT_TO_POINTER(id)) : NULL;
}

static ClockSnapshot *snapshot_new(const ThreadClock *from)
{
    ClockSnapshot *snapshot = g_rc_box_alloc(sizeof *snapshot + width * sizeof(uint64_t));
    snapshot->width = width;
    memcpy(snapshot->steps, from->steps, width * sizeof(uint64_t));
    return snapshot;
}

static bool is_news(const ThreadClock *to, uint32_t component, uint64_t step)
{
    return step > to->steps[component] && component != to->component;
}

static bool has_news(const Clock *clock, const ThreadClock *to)
{
    if (clock->others != to->snapshot)
        for (uint32_t i = 0; i < clock->others->width; i++)
            if (is_news(to, i, clock->others->steps[i]))
                return true;
    return is_news(to, clock->component, clock->step);
}

static void take_maximum(uint64_t *steps, const Clock *clock)
{
    for (uint32_t i = 0; i < clock->others->width; i++)
        steps[i] = MAX(steps[i], clock->others->steps[i]);
    steps[clock->component] = MAX(steps[clock->component], clock->step);
}

void clock_release(Clock **released, ThreadClock *from)
{
    Clock *clock = *released;
    ClockSnapshot *others;
    if (clock && has_news(clock, from)) {
        others = snapshot_new(from);
        take_maximum(others->steps, clock);
    } else {
        from->snapshot = from->snapshot ?: snapshot_new(from);
        others = g_rc_box_acquire(from->snapshot);
    }
    if (clock)
        g_rc_box_release(clock->others);
    else
        *released = clock = g_new(Clock, 1);
    *clock = (Clock){.latest = {.step = machine.steps, .thread = from->thread},
                     .others = others,
                     .step = machine.steps,
                     .component = from->component};
}

void clock_free(Clock *clock)
{
    if (clock)
        g_rc_box_release(clock->others);
    g_free(clock);
}

bool clock_acquire(ThreadClock *into, const Clock *released)
{
    if (!has_news(released, into))
        return false;
    uint64_t own = into->steps[into->component];
    take_maximum(into->steps, released);
    into->steps[into->component] = own;
    g_clear_pointer(&into->snapshot, g_rc_box_release);
    return true;
}
