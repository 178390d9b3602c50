#include "engine/inspect/threads/threads.h"

#include "engine/inspect/frames.h"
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

static bool is_shown(const Thread *thread, GVariant *params)
{
    return !thread->is_system || record_bool(params, "system");
}

/* The thread that the user chose, or else the running one, or else the first. */
static const Thread *find_focus(GVariant *params)
{
    const Thread *chosen = thread_by_id(record_int(params, "thread", 0));
    const char *wanted = record_string(params, "name", NULL);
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
static GPtrArray *make_columns(GVariant *params)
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

static void put_group(Record *column, const GPtrArray *threads, guint shown)
{
    static const char *const states[] = {"RUNNABLE", "BLOCKED", "WAITING", "TIMED_WAITING"};
    Record counts = RECORD_INIT;
    for (size_t s = 0; s < G_N_ELEMENTS(states); s++) {
        int64_t count = 0;
        for (guint i = 0; i < threads->len; i++)
            count += g_str_equal(inspect_thread_state(threads->pdata[i]), states[s]);
        if (count > 0)
            record_put_int(&counts, states[s], count);
    }
    const Thread *before = threads->pdata[(shown + threads->len - 1) % threads->len];
    const Thread *after = threads->pdata[(shown + 1) % threads->len];
    Record group = RECORD_INIT;
    record_take_string(&group, "name", family_of(before));
    record_put_int(&group, "size", threads->len);
    record_put_int(&group, "position", shown);
    record_put_int(&group, "previous", before->id);
    record_put_int(&group, "next", after->id);
    record_put(&group, "states", record_end(&counts));
    record_put(column, "group", record_end(&group));
}

/* The thread whose end it waits for, or that runs the class initialiser that it needs. */
static void put_awaited_thread(Record *column, const Thread *thread)
{
    Obstacle obstacle = thread_obstacle(thread);
    if (obstacle.holder && obstacle.kind == OBSTACLE_JOIN)
        record_take_string(column, "joins", inspect_thread_name(obstacle.holder));
    if (obstacle.holder && obstacle.kind == OBSTACLE_INITIALIZER) {
        record_take_string(column, "initializer", inspect_thread_name(obstacle.holder));
        record_take_string(column, "awaited_class", inspect_class_name(thread->awaited_class));
    }
}

static void put_doing(Record *column, const Thread *thread)
{
    bool is_running = thread == machine.thread && thread->state == THREAD_RUNNABLE;
    record_put_string(column, "doing", is_running ? "running" : thread_state_word(thread->state));
    put_awaited_thread(column, thread);
    Object *awaited = thread_awaited_object(thread);
    if (awaited)
        record_put(column, "awaits", inspect_reference(awaited));
    record_put_bool(column, "on_condition", threads_is_on_condition(thread));
    record_put_bool(column, "deadlocked", thread_is_stuck(thread));
    if (thread->exception)
        record_put(column, "exception", inspect_reference(thread->exception));
}

static GVariant *column_record(GPtrArray *threads, const Thread *focus, bool with_stack,
                               GVariant *params)
{
    guint shown = 0;
    if (!g_ptr_array_find(threads, focus, &shown))
        g_ptr_array_find(threads, machine.thread, &shown);
    const Thread *thread = threads->pdata[shown];
    Record column = RECORD_INIT;
    inspect_put_thread(&column, thread);
    put_doing(&column, thread);
    if (threads->len > 1)
        put_group(&column, threads, shown);
    if (with_stack) {
        threads_put_stack(&column, thread, params);
        threads_put_native_stack(&column, thread);
    }
    return record_end(&column);
}

static void put_columns(Record *reply, GVariant *params)
{
    g_autoptr(GPtrArray) columns = make_columns(params);
    const Thread *focus = find_focus(params);
    int at = 0, count = (int)columns->len;
    while (at < count && !g_ptr_array_find(columns->pdata[at], focus, NULL))
        at++;
    int first = MAX(at - COLUMNS_AROUND_FOCUS, 0), end = MIN(at + COLUMNS_AROUND_FOCUS + 1, count);
    RecordList list = RECORD_LIST_INIT;
    for (int i = first; i < end; i++)
        record_list_add(&list, column_record(columns->pdata[i], focus,
                                             ABS(i - at) <= STACKS_AROUND_FOCUS, params));
    record_put_list(reply, "columns", &list);
    record_put_int(reply, "first_column", first);
    record_put_int(reply, "column_count", count);
    record_put_int(reply, "focus", at);
}

GVariant *inspect_threads(GVariant *params)
{
    int64_t system_threads = 0;
    FOR_EACH_THREAD(thread)
        system_threads += thread->is_system;
    Record reply = RECORD_INIT;
    record_put_int(&reply, "system_threads", system_threads);
    put_columns(&reply, params);
    threads_put_locks(&reply, record_bool(params, "system"));
    threads_put_native_memory(&reply);
    threads_put_lanes(&reply, params);
    return record_end(&reply);
}
