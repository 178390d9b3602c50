#include "engine/thread/safepoint.h"

#include "engine/model/coroutine.h"
#include "engine/model/event.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_threads.h"
#include "engine/thread/activity.h"
#include "engine/thread/scheduler.h"

static Coroutine *requester;
static uint64_t start; /* the step at which the current thread began to run on */

bool thread_is_at_safepoint(const Thread *thread)
{
    return thread->preemption == NOT_PREEMPTED || thread->is_held || thread->stop_with ||
           frame_is_at_poll(thread->frame);
}

static void make_current(Thread *thread)
{
    Thread *previous = machine.thread;
    machine.thread = thread;
    activity_note(previous);
    activity_note(thread);
}

bool safepoint_poll(void)
{
    machine.thread->steps_run_on = machine.steps - start;
    if (!thread_is_at_safepoint(machine.thread)) {
        scheduler_slice_end = machine.steps + 1;
        return false;
    }
    machine.thread->preemption = PREEMPTED;
    coroutine_switch(requester);
    return true;
}

static void run_to_poll(Thread *thread)
{
    start = machine.steps;
    thread->preemption = RUNNING_ON;
    make_current(thread);
    scheduler_slice_end = machine.steps + 1;
    coroutine_switch(thread->coroutine);
    RAISE(EVENT_GC_SAFEPOINT, .thread = thread, .method = thread->frame->method, .cause = "arrived",
          .facts = {{FACT(count), .number = thread->steps_run_on}});
}

void threads_run_to_polls(const char *cause)
{
    int awaited = 0;
    FOR_EACH_THREAD(thread) {
        thread->steps_run_on = 0;
        awaited += !thread_is_at_safepoint(thread);
    }
    if (awaited == 0)
        return;
    RAISE(EVENT_GC_SAFEPOINT, .name = cause, .cause = "requested",
          .facts = {{FACT(count), .number = awaited}});
    Thread *current = machine.thread;
    requester = coroutine_current();
    FOR_EACH_THREAD(thread)
        if (!thread_is_at_safepoint(thread))
            run_to_poll(thread);
    make_current(current);
    scheduler_slice_end = machine.steps;
    scheduler_announce_switch();
}
