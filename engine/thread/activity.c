#include "engine/thread/activity.h"

#include "engine/model/fields.h"
#include "engine/model/text.h"
#include "engine/model/upcalls_threads.h"

enum {
    MAX_NAME = 200,
    MAX_COLLECTOR_LANES = 8,
};

static ActivityChange changes[ACTIVITY_CHANGES_KEPT];
static EndedThread ended[ENDED_THREADS_KEPT];
static CollectorLane collector_lanes[MAX_COLLECTOR_LANES + 1];
static uint64_t change_count, ended_count;

static Activity activity_of(const Thread *thread)
{
    switch (thread->state) {
    case THREAD_RUNNABLE:
        return thread == machine.thread && !thread->is_held ? ACTIVITY_RUNNING : ACTIVITY_READY;
    case THREAD_BLOCKED:
        return ACTIVITY_BLOCKED;
    case THREAD_OUTSIDE:
        return ACTIVITY_OUTSIDE;
    case THREAD_TERMINATED:
        return ACTIVITY_NONE;
    default:
        return ACTIVITY_WAITING;
    }
}

static void remember_name(const Thread *thread)
{
    EndedThread *entry = &ended[ended_count++ % ENDED_THREADS_KEPT];
    g_free(entry->name);
    *entry = (EndedThread){thread->id, string_to_utf8(PEEK_REF(thread->object, "name"), MAX_NAME)};
}

static void add_change(int32_t thread, char from, char to)
{
    changes[change_count++ % ACTIVITY_CHANGES_KEPT] =
        (ActivityChange){machine.steps, machine_time(), thread, from, to};
}

void activity_note(Thread *thread)
{
    char from = thread->activity ? thread->activity : ACTIVITY_NONE, to = activity_of(thread);
    if (from == to)
        return;
    thread->activity = to;
    add_change((int32_t)thread->id, from, to);
    if (to == ACTIVITY_NONE && thread->object && !thread->is_system)
        remember_name(thread);
}

void activity_note_collector(const char *name, CollectorActivity activity)
{
    static const char letters[] = {
        [COLLECTOR_ASLEEP] = ACTIVITY_WAITING,
        [COLLECTOR_READY] = ACTIVITY_READY,
        [COLLECTOR_AWAITS_POLLS] = ACTIVITY_AWAITS_POLLS,
        [COLLECTOR_PAUSES] = ACTIVITY_PAUSE,
        [COLLECTOR_CONCURRENT] = ACTIVITY_CONCURRENT,
        [COLLECTOR_STALLS] = ACTIVITY_STALL,
    };
    int index = 0;
    while (collector_lanes[index].name && collector_lanes[index].name != name)
        index++;
    g_assert(index < MAX_COLLECTOR_LANES);
    add_change(-1 - index, collector_lanes[index].activity ?: ACTIVITY_WAITING, letters[activity]);
    collector_lanes[index] = (CollectorLane){name, letters[activity]};
}

const CollectorLane *activity_collector_lanes(void)
{
    return collector_lanes;
}

void activity_restart(void)
{
    change_count = 0;
}

uint64_t activity_count(void)
{
    return change_count;
}

const ActivityChange *activity_change(uint64_t number)
{
    return &changes[number % ACTIVITY_CHANGES_KEPT];
}

const EndedThread *activity_ended_threads(void)
{
    return ended;
}
