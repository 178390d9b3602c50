#include "engine/debug_agent/actions.h"

#include "engine/loader/loading.h"
#include "engine/model/roots.h"
#include "engine/natives/java_thread.h"
#include "engine/protocol/wire.h"
#include "engine/thread/scheduler.h"

#include <glib/gi18n.h>

typedef struct {
    const char *name;
    /* Why it cannot be done, for the session to translate; or NULL. */
    const char *(*refusal)(GVariant *params);
    void (*perform)(GVariant *params);
    GVariant *(*then)(GVariant *params);
} Action;

static GQueue waiting; /* of messages */
static int64_t given;

static Thread *thread_in(GVariant *params)
{
    return thread_by_id(record_int(params, "thread", 0));
}

static bool can_run(const Thread *thread)
{
    return thread->state == THREAD_RUNNABLE && !thread->will_be_held;
}

static const char *refuse_to_run(GVariant *params)
{
    const Thread *thread = thread_in(params);
    return thread && can_run(thread) ? NULL : N_("That thread cannot run now");
}

static void run_thread(GVariant *params)
{
    if (thread_in(params))
        scheduler_prefer(thread_in(params));
}

static GVariant *next_step_of_thread(GVariant *params)
{
    return g_variant_new_parsed("{'kind': <%i>, 'thread': <%x>}", CONDITION_STRIDE,
                                record_int(params, "thread", 0));
}

static const char *refuse_to_hold(GVariant *params)
{
    const Thread *thread = thread_in(params);
    if (!thread)
        return N_("That thread has ended");
    if (thread != machine.thread || !can_run(thread) || !record_bool(params, "held"))
        return NULL;
    FOR_EACH_THREAD(other)
        if (other != thread && can_run(other))
            return NULL;
    return N_("That is the only thread that can run");
}

static void hold_thread(GVariant *params)
{
    if (thread_in(params))
        scheduler_hold(thread_in(params), record_bool(params, "held"));
}

enum {
    LONGEST_LOAD = 10000000 /* bytecodes */
};

static GQueue loads; /* the params of those whose thread has not begun */

static Loader *loader_in(GVariant *params)
{
    gint64 id = record_int(params, "loader", -1);
    return id >= 0 && id < loader_table->len ? loader_table->pdata[id] : NULL;
}

static const char *refuse_to_load(GVariant *params)
{
    const char *name = record_string(params, "name", "");
    if (!*name || strlen(name) > UINT16_MAX || strpbrk(name, "/[;"))
        return N_("Give a class's full name, such as java.util.List");
    return loader_in(params) ? NULL : N_("That class loader is gone");
}

static void load_on_own_thread(void)
{
    g_autoptr(GVariant) params = g_queue_pop_head(&loads);
    g_autofree char *name = g_strdelimit(g_strdup(record_string(params, "name", "")), ".", '/');
    Loader *loader = loader_in(params);
    Object *object = loader ? loader_object(loader) : NULL;
    KEEP(object);
    if (!loader || !java_thread_attach("load-class"))
        return;
    class_load_on_request(loader, symbol_of(name), record_bool(params, "initialise"));
    java_thread_end();
}

static void load_class(GVariant *params)
{
    Thread *thread = thread_start(NULL, 0, load_on_own_thread);
    if (thread) {
        g_queue_push_tail(&loads, g_variant_ref(params));
        /* The program stands still while the user follows the request. */
        thread->keeps_turn_until = machine.steps + LONGEST_LOAD;
        scheduler_prefer(thread);
    }
}

static GVariant *first_hop(GVariant *params)
{
    return g_variant_new_parsed("{'kind': <%i>, 'event': <'loader.ask'>}", CONDITION_EVENT);
}

static const Action actions[] = {
    {"load-class", refuse_to_load, load_class, first_hop},
    {"run-thread", refuse_to_run, run_thread, next_step_of_thread},
    {"hold-thread", refuse_to_hold, hold_thread, NULL},
};

static const Action *action_of(GVariant *message)
{
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, record_string(message, "name", "")))
            return &actions[i];
    return NULL;
}

GVariant *actions_give(GVariant *message)
{
    g_autoptr(GVariant) params = record_get(message, "params");
    const Action *action = action_of(message);
    const char *refusal = action ? action->refusal(params) : N_("There is no such action");
    Record answer = RECORD_INIT;
    record_put_string(&answer, "error", refusal);
    if (!refusal) {
        given++;
        /* The button must show it at once, although the scheduler learns of it later. */
        if (action->perform == hold_thread)
            thread_in(params)->will_be_held = record_bool(params, "held");
        g_queue_push_tail(&waiting, g_variant_ref(message));
        record_put(&answer, "then", action->then ? action->then(params) : NULL);
    }
    return record_end(&answer);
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
        g_autoptr(GVariant) message = g_queue_pop_head(&waiting);
        g_autoptr(GVariant) params = record_get(message, "params");
        action_of(message)->perform(params);
    }
}
