/* java.lang.management's view of threads. */
#include "engine/model/roots.h"
#include "engine/natives/backtrace.h"
#include "engine/natives/callers.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/values.h"
#include "engine/thread/locks.h"
#include "engine/thread/stack_lock.h"

#define OBJECT "Ljava/lang/Object;"
#define THREAD "Ljava/lang/Thread;"
#define THREAD_INFO "java/lang/management/ThreadInfo"

static Slot live_count(Slot *args)
{
    return int_slot((int32_t)thread_census.alive);
}

static Slot daemon_count(Slot *args)
{
    return int_slot((int32_t)(thread_census.alive - thread_census.non_daemons));
}

static Slot peak_count(Slot *args)
{
    return int_slot((int32_t)thread_census.peak);
}

static Slot started_count(Slot *args)
{
    return long_slot(thread_census.started);
}

static Slot reset_peak(Slot *args)
{
    thread_census.peak = thread_census.alive;
    return NO_VALUE;
}

static Slot deadlocked_threads(bool with_locks)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    FOR_EACH_THREAD(thread)
        if (thread_is_deadlocked(thread, with_locks))
            g_ptr_array_add(threads, thread->object);
    return ref_slot(threads->len ? object_array(LIBRARY_CLASS("java/lang/Thread"), threads) : NULL);
}

static Slot find_deadlock(Slot *args)
{
    return deadlocked_threads(true);
}

static Slot find_monitor_deadlock(Slot *args)
{
    return deadlocked_threads(false);
}

typedef struct {
    const Thread *thread;
    GPtrArray *found;
} Search;

static bool note_lock(Object *object, void *data)
{
    Search *search = data;
    if (lock_owner(object) == search->thread->object)
        g_ptr_array_add(search->found, object);
    return true;
}

static Object *held_synchronizers(const Thread *thread, bool is_wanted)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (is_wanted)
        heap_walk(false, note_lock, &(Search){thread, found});
    return object_array(LIBRARY_CLASS("java/lang/Object"), found);
}

/* `depths` gets the place of each one's frame in the stack trace, or -1 if it has none. As in
 * HotSpot, an object counts once for each lock record, and not while the thread waits in it. */
static Object *held_monitors(const Thread *thread, bool is_wanted, GArray *depths)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    int32_t depth = 0;
    FOR_EACH_FRAME(frame, thread) {
        FOR_EACH_FRAME_LOCK(lock, thread, frame) {
            if (is_wanted && lock_holder(lock->object) == thread) {
                g_ptr_array_add(found, lock->object);
                g_array_append_val(depths, depth);
            }
        }
        depth += !method_is_hidden(frame->method);
    }
    if (is_wanted)
        monitors_held_without_frame(thread, found);
    while (depths->len < found->len)
        g_array_append_vals(depths, &(int32_t){-1}, 1);
    return object_array(LIBRARY_CLASS("java/lang/Object"), found);
}

typedef struct {
    bool monitors, locks;
    int32_t depth; /* -1 for all */
} Detail;

/* ThreadInfo takes two flags in the same word as the state. */
static int32_t state_with_flags(const Thread *thread)
{
    enum {
        SUSPENDED = 0x100000,
        IN_NATIVE = 0x400000,
    };
    return java_thread_status(thread) | (thread->is_held ? SUSPENDED : 0) |
           (thread->state == THREAD_OUTSIDE ? IN_NATIVE : 0);
}

static Object *thread_info(const Thread *thread, Detail detail)
{
    /* Nothing here runs Java before the last call, so the thread stands still. */
    Object *trace = TRY_NULL(stack_trace_of(thread, (uint32_t)detail.depth));
    KEEP(trace);
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(int32_t));
    Object *monitors = TRY_NULL(held_monitors(thread, detail.monitors, frames));
    KEEP(monitors);
    Object *locks = TRY_NULL(held_synchronizers(thread, detail.locks));
    KEEP(locks);
    Object *depths = TRY_NULL(array_of(class_primitive('I'), monitors->length));
    for (int32_t i = 0; i < depths->length; i++) {
        int32_t depth = g_array_index(frames, int32_t, i);
        ELEMENTS(int32_t, depths)[i] = depth < trace->length ? depth : -1;
    }
    KEEP(depths);

    Class *class = LIBRARY_CLASS(THREAD_INFO);
    Object *info = TRY_NULL(object_new(class));
    KEEP(info);
    const Thread *owner = thread_awaited_owner(thread);
    const WaitCounts *counts = java_thread_wait_counts(thread);
    Slot not_timed = long_slot(-1);
    Slot args[] = {
        ref_slot(info),
        ref_slot(thread->object),
        int_slot(state_with_flags(thread)),
        ref_slot(thread_awaited_object(thread)),
        ref_slot(owner ? owner->object : NULL),
        [5] = long_slot(counts->blocked),
        [7] = not_timed,
        [9] = long_slot(counts->waited),
        [11] = not_timed,
        [13] = ref_slot(trace),
        ref_slot(monitors),
        ref_slot(depths),
        ref_slot(locks),
    };
    Symbol descriptor = SYMBOL("(" THREAD "I" OBJECT THREAD
                               "JJJJ[Ljava/lang/StackTraceElement;[" OBJECT "[I[" OBJECT ")V");
    java_call(class_declared_method(class, SYMBOL("<init>"), descriptor), args);
    return info;
}

static const Thread *thread_with_java_id(int64_t id)
{
    FOR_EACH_THREAD(thread)
        if (java_thread_is_listed(thread) && FIELD(int64_t, thread->object, "tid") == id)
            return thread;
    return NULL;
}

static bool describe_threads(Object *ids, Detail detail, Object *infos)
{
    KEEP(ids);
    KEEP(infos);
    TRY_NULL(class_initialize(LIBRARY_CLASS("java/lang/StackTraceElement"), "vm") &&
             class_initialize(LIBRARY_CLASS(THREAD_INFO), "vm"));
    for (int32_t i = 0; i < ids->length; i++) {
        const Thread *thread = thread_with_java_id(ELEMENTS(int64_t, ids)[i]);
        SET_ELEMENT(infos, i, TRY_NULL(thread ? thread_info(thread, detail) : NULL));
    }
    return true;
}

static Slot get_thread_info(Slot *args)
{
    return int_slot(describe_threads(args[0].ref, (Detail){.depth = args[1].i}, args[2].ref));
}

static Object *all_java_ids(void)
{
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(int64_t));
    FOR_EACH_THREAD(thread)
        if (java_thread_is_listed(thread))
            g_array_append_val(ids, FIELD(int64_t, thread->object, "tid"));
    return primitive_array('J', ids->data, (int32_t)ids->len);
}

static Slot dump_threads(Slot *args)
{
    Object *ids = TRY(args[0].ref ? args[0].ref : all_java_ids());
    KEEP(ids);
    Object *infos = TRY(LIBRARY_ARRAY(THREAD_INFO, ids->length));
    KEEP(infos);
    describe_threads(ids, (Detail){args[1].i, args[2].i, args[3].i}, infos);
    return ref_slot(infos);
}

const Native thread_bean_natives[] = {
    {"sun/management/VMManagementImpl", NULL},
    {"getDaemonThreadCount()I", daemon_count},
    {"getLiveThreadCount()I", live_count},
    {"getPeakThreadCount()I", peak_count},
    {"getTotalThreadCount()J", started_count},

    {"sun/management/ThreadImpl", NULL},
    {"dumpThreads0(LZZI)L", dump_threads},
    {"findDeadlockedThreads0()L", find_deadlock},
    {"findMonitorDeadlockedThreads0()L", find_monitor_deadlock},
    {"getThreadInfo1(LIL)V", get_thread_info},
    {"resetPeakThreadCount0()V", reset_peak},
    {0},
};
