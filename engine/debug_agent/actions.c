#include "engine/debug_agent/actions.h"

#include "engine/inspect/reply.h"
#include "engine/loader/loading.h"
#include "engine/memory_model/memory_model.h"
#include "engine/memory_model/stale_reads.h"
#include "engine/model/roots.h"
#include "engine/natives/java_thread.h"
#include "engine/protocol/wire.h"
#include "engine/thread/scheduler.h"

#include <glib/gi18n.h>

typedef struct {
    /* Why it cannot be done, for the session to translate; or NULL. */
    const char *(*refusal)(const Action *action);
    void (*perform)(const Action *action);
    ConditionRecord (*then)(const Action *action);
    bool is_immediate; /* it need not wait for the next bytecode */
} ActionHandler;

static GQueue waiting; /* of Action messages */
static int64_t given;

static Thread *thread_in(const Action *action)
{
    return thread_by_id(action->thread);
}

static bool can_run(const Thread *thread)
{
    return thread->state == THREAD_RUNNABLE && !thread->will_be_held;
}

static const char *refuse_to_run(const Action *action)
{
    const Thread *thread = thread_in(action);
    return thread && can_run(thread) ? NULL : N_("That thread cannot run now");
}

static void run_thread(const Action *action)
{
    if (thread_in(action))
        scheduler_prefer(thread_in(action));
}

static ConditionRecord next_step_of_thread(const Action *action)
{
    return (ConditionRecord){.kind = CONDITION_STEP, .thread = action->thread};
}

static const char *refuse_to_hold(const Action *action)
{
    const Thread *thread = thread_in(action);
    if (!thread)
        return N_("That thread has ended");
    if (thread != machine.thread || !can_run(thread) || !action->held)
        return NULL;
    FOR_EACH_THREAD(other)
        if (other != thread && can_run(other))
            return NULL;
    return N_("That is the only thread that can run");
}

static void hold_thread(const Action *action)
{
    if (thread_in(action))
        scheduler_hold(thread_in(action), action->held);
}

static const char *refuse_to_catch_up(const Action *action)
{
    if (!memory_model.is_weak)
        return N_("Reads are never stale in this run");
    return thread_in(action) && thread_clock_find(action->thread) ? NULL
                                                                  : N_("That thread has ended");
}

static void catch_up(const Action *action)
{
    stale_reads_catch_up(thread_in(action));
}

static const char *refuse_to_see(const Action *action)
{
    if (refuse_to_catch_up(action))
        return refuse_to_catch_up(action);
    const History *history = history_named(action->name);
    SeenWrite writes[HISTORY_LENGTH];
    bool is_allowed = history && action->age >= 0 &&
                      action->age < history_allowed(history, thread_in(action), writes);
    return is_allowed ? NULL : N_("The memory model does not let that thread see that value");
}

static void see(const Action *action)
{
    history_pin(history_named(action->name), thread_in(action), action->age);
}

enum {
    LONGEST_LOAD = 10000000 /* bytecodes */
};

static GQueue loads; /* the actions whose thread has not begun */

static Loader *loader_in(const Action *action)
{
    gint64 id = action->loader;
    return id >= 0 && id < loader_table->len ? loader_table->pdata[id] : NULL;
}

static const char *refuse_to_load(const Action *action)
{
    const char *name = action->name;
    if (!*name || strlen(name) > UINT16_MAX || strpbrk(name, "/[;"))
        return N_("Give a class's full name, such as java.util.List");
    return loader_in(action) ? NULL : N_("That class loader is gone");
}

static void load_on_own_thread(void)
{
    g_autoptr(Action) action = g_queue_pop_head(&loads);
    g_autofree char *name = g_strdelimit(g_strdup(action->name), ".", '/');
    Loader *loader = loader_in(action);
    Object *object = loader ? loader_object(loader) : NULL;
    KEEP(object);
    if (!loader || !java_thread_attach("load-class"))
        return;
    class_load_on_request(loader, symbol_of(name), action->initialise);
    java_thread_end();
}

static void load_class(const Action *action)
{
    Thread *thread = thread_start(NULL, 0, load_on_own_thread);
    if (thread) {
        g_queue_push_tail(&loads, message_ref(action));
        /* The program stands still while the user follows the request. */
        thread->keeps_turn_until = machine.steps + LONGEST_LOAD;
        scheduler_prefer(thread);
    }
}

static ConditionRecord first_hop(const Action *action)
{
    return (ConditionRecord){.kind = CONDITION_EVENT, .event = event_kind_name(EVENT_LOADER_ASK)};
}

static const ActionHandler handlers[ACTION_KIND_COUNT] = {
    [ACTION_LOAD_CLASS] = {refuse_to_load, load_class, .then = first_hop},
    [ACTION_RUN_THREAD] = {refuse_to_run, run_thread, .then = next_step_of_thread},
    [ACTION_HOLD_THREAD] = {refuse_to_hold, hold_thread, .then = NULL},
    [ACTION_CATCH_UP] = {refuse_to_catch_up, catch_up, .is_immediate = true},
    [ACTION_SEE] = {refuse_to_see, see, .is_immediate = true},
};

AgentReport actions_give(const Action *action)
{
    const ActionHandler *handler = &handlers[action->kind];
    AgentReport answer = {.kind = REPORT_ANSWER, .error = handler->refusal(action)};
    if (answer.error)
        return answer;
    given++;
    /* The button must show it at once, although the scheduler learns of it later. */
    if (action->kind == ACTION_HOLD_THREAD)
        thread_in(action)->will_be_held = action->held;
    if (handler->is_immediate)
        handler->perform(action);
    else
        g_queue_push_tail(&waiting, MESSAGE_COPY(Action, action));
    answer.then = handler->then ? REPLY_COPY(handler->then(action)) : NULL;
    return answer;
}

int64_t actions_given(void)
{
    return given;
}

bool actions_are_waiting(void)
{
    return waiting.length > 0;
}

void actions_perform(void)
{
    while (waiting.length > 0) {
        g_autoptr(Action) action = g_queue_pop_head(&waiting);
        handlers[action->kind].perform(action);
    }
}
