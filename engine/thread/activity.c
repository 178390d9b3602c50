#include "engine/thread/activity.h"

#include "engine/model/fields.h"
#include "engine/model/text.h"

enum {
    MAX_NAME = 200
};

static ActivityChange changes[ACTIVITY_CHANGES_KEPT];
static EndedThread ended[ENDED_THREADS_KEPT];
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

void activity_note(Thread *thread)
{
    char from = thread->activity ? thread->activity : ACTIVITY_NONE, to = activity_of(thread);
    if (from == to)
        return;
    thread->activity = to;
    changes[change_count++ % ACTIVITY_CHANGES_KEPT] =
        (ActivityChange){machine.steps, thread->id, from, to};
    if (to == ACTIVITY_NONE && thread->object && !thread->is_system)
        remember_name(thread);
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
