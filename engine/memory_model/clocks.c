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

ThreadClock *thread_clock(const Thread *thread)
{
    if (!clocks)
        clocks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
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

void clock_release(Clock **released, const ThreadClock *from)
{
    Clock *clock = *released;
    uint32_t had = clock ? clock->width : 0;
    if (!clock || had < width) {
        *released = clock = g_realloc(clock, sizeof(Clock) + width * sizeof(uint64_t));
        memset(clock->steps + had, 0, (width - had) * sizeof(uint64_t));
        clock->width = width;
    }
    for (uint32_t i = 0; i < width; i++)
        clock->steps[i] = MAX(clock->steps[i], from->steps[i]);
    clock->steps[from->component] = machine.steps;
    clock->latest = (Access){.step = machine.steps, .thread = from->thread};
}

bool clock_acquire(ThreadClock *into, const Clock *released)
{
    bool has_learnt = false;
    for (uint32_t i = 0; i < released->width; i++) {
        if (released->steps[i] > into->steps[i] && i != into->component) {
            into->steps[i] = released->steps[i];
            has_learnt = true;
        }
    }
    return has_learnt;
}
