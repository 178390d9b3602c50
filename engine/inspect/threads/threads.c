#include "engine/inspect/threads/threads.h"

#include "engine/heap/gc_threads.h"
#include "engine/inspect/concurrent/concurrent.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/parking.h"
#include "engine/inspect/topics.h"
#include "engine/thread/locks.h"
#include "engine/thread/scheduler.h"

enum {
    LARGEST_UNGROUPED = 6, /* five philosophers keep a column each */
    STACKS_AROUND_FOCUS = 5,
    COLUMNS_AROUND_FOCUS = 20,
};

/* The same name but for its digits, as "pool-1-thread-7" and "pool-1-thread-8" have. */
static char *family_of(const Thread *thread)
{
    g_autofree char *name = inspect_thread_name(thread);
    GString *family = g_string_new(NULL);
    for (const char *c = name; *c; c++)
        if (!g_ascii_isdigit(*c))
            g_string_append_c(family, *c);
        else if (!g_ascii_isdigit(c[1]))
            g_string_append_c(family, '*');
    return g_string_free(family, false);
}

static bool is_shown(const Thread *thread, const ThreadsParams *params)
{
    return !thread->is_system || params->system;
}

/* The thread that the user chose, or else the running one, or else the first. */
static const Thread *find_focus(const ThreadsParams *params)
{
    const Thread *chosen = thread_by_id(params->thread);
    const char *wanted = params->name;
    for (const Thread *each = machine.threads; each && wanted && !chosen; each = each->next) {
        g_autofree char *name = inspect_thread_name(each);
        chosen = g_str_equal(name, wanted) ? each : NULL;
    }
    if (chosen && is_shown(chosen, params))
        return chosen;
    if (thread_by_id(machine.thread->id) && is_shown(machine.thread, params))
        return machine.thread;
    FOR_EACH_THREAD(thread)
        if (is_shown(thread, params))
            return thread;
    return NULL;
}

/* An array of columns in order of start, each an array of its threads. */
static GPtrArray *make_columns(const ThreadsParams *params)
{
    g_autoptr(GHashTable) families =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) family_of_each = g_ptr_array_new();
    FOR_EACH_THREAD(thread) {
        g_autofree char *name = family_of(thread);
        GPtrArray *family = g_hash_table_lookup(families, name);
        if (!family) {
            family = g_ptr_array_new();
            g_hash_table_insert(families, g_steal_pointer(&name), family);
        }
        if (is_shown(thread, params))
            g_ptr_array_add(family, thread);
        g_ptr_array_add(family_of_each, family);
    }

    GPtrArray *columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    size_t index = 0;
    FOR_EACH_THREAD(thread) {
        GPtrArray *family = family_of_each->pdata[index++];
        if (family->len > LARGEST_UNGROUPED) {
            if (family->pdata[0] == thread)
                g_ptr_array_add(columns, g_ptr_array_ref(family));
        } else if (is_shown(thread, params)) {
            GPtrArray *alone = g_ptr_array_new();
            g_ptr_array_add(alone, thread);
            g_ptr_array_add(columns, alone);
        }
    }
    return columns;
}

static void put_group(ThreadColumn *column, const GPtrArray *threads, guint shown)
{
    ThreadGroup group = {0};
    for (JavaThreadState state = 0; state < JAVA_THREAD_TERMINATED; state++) {
        int64_t count = 0;
        for (guint i = 0; i < threads->len; i++)
            count += inspect_thread_state(threads->pdata[i]) == state;
        if (count > 0)
            REPLY_ADD(group.states, (StateCount){state, count});
    }
    const Thread *before = threads->pdata[(shown + threads->len - 1) % threads->len];
    const Thread *after = threads->pdata[(shown + 1) % threads->len];
    group.name = reply_keep(family_of(before));
    group.size = threads->len;
    group.position = shown;
    group.previous = before->id;
    group.next = after->id;
    column->group = REPLY_COPY(group);
}

/* The thread whose end it waits for, or that runs the class initialiser that it needs. */
static void put_awaited_thread(ThreadColumn *column, const Thread *thread)
{
    WaitEdge edge = thread_wait_edge(thread);
    if (edge.holder && edge.kind == WAIT_EDGE_JOIN)
        column->joins = reply_keep(inspect_thread_name(edge.holder));
    if (edge.holder && edge.kind == WAIT_EDGE_INITIALIZER) {
        column->initializer = reply_keep(inspect_thread_name(edge.holder));
        column->awaited_class = reply_keep(inspect_class_name(thread->awaited_class));
    }
}

static void put_doing(ThreadColumn *column, const Thread *thread)
{
    bool is_running = thread == machine.thread && thread->state == THREAD_RUNNABLE &&
                      (!gc_thread_current() || thread->preemption == RUNNING_ON);
    column->doing = is_running ? "running" : thread_state_word(thread->state);
    put_awaited_thread(column, thread);
    Object *awaited = thread_awaited_object(thread);
    if (awaited)
        column->awaits = inspect_reference(awaited);
    column->on_condition = threads_is_on_condition(thread);
    column->parks_for = inspect_parking(thread).reason;
    column->deadlocked = thread_is_stuck(thread);
    if (thread->exception)
        column->exception = inspect_reference(thread->exception);
}

static ThreadColumn column_record(GPtrArray *threads, const Thread *focus, bool with_stack,
                                  const ThreadsParams *params)
{
    guint shown = 0;
    if (!g_ptr_array_find(threads, focus, &shown))
        g_ptr_array_find(threads, machine.thread, &shown);
    const Thread *thread = threads->pdata[shown];
    ThreadColumn column = {0};
    inspect_put_thread(&column.identity, thread);
    put_doing(&column, thread);
    if (threads->len > 1)
        put_group(&column, threads, shown);
    if (with_stack) {
        threads_put_stack(&column, thread, params);
        threads_put_native_stack(&column, thread);
    }
    return column;
}

static void put_columns(ThreadsReply *reply, const ThreadsParams *params)
{
    g_autoptr(GPtrArray) columns = make_columns(params);
    const Thread *focus = find_focus(params);
    int at = 0, count = (int)columns->len;
    while (at < count && !g_ptr_array_find(columns->pdata[at], focus, NULL))
        at++;
    int first = MAX(at - COLUMNS_AROUND_FOCUS, 0), end = MIN(at + COLUMNS_AROUND_FOCUS + 1, count);
    for (int i = first; i < end; i++)
        REPLY_ADD(reply->columns, column_record(columns->pdata[i], focus,
                                                ABS(i - at) <= STACKS_AROUND_FOCUS, params));
    reply->first_column = first;
    reply->column_count = count;
    reply->focus = at;
}

ThreadsReply inspect_threads(const ThreadsParams *params)
{
    int64_t system_threads = 0;
    FOR_EACH_THREAD(thread)
        system_threads += thread->is_system;
    ThreadsReply reply = {.at = stop_context.moment};
    reply.system_threads = system_threads;
    put_columns(&reply, params);
    threads_put_locks(&reply, params->system);
    threads_put_header(&reply, params);
    if (params->with_concurrent)
        reply.concurrent = REPLY_COPY(inspect_concurrent_objects(params->object));
    threads_put_native_memory(&reply);
    threads_put_lanes(&reply, params);
    if (params->safepoint)
        reply.safepoint = REPLY_COPY(threads_safepoint(find_focus(params), params->system));
    return reply;
}
