#include "engine/natives/java_thread.h"

#include "engine/interpreter/interpreter.h"
#include "engine/memory_model/synchronization.h"
#include "engine/model/event.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_threads.h"
#include "engine/natives/backtrace.h"
#include "engine/natives/releases.h"
#include "engine/natives/values.h"
#include "engine/thread/scheduler.h"
#include "engine/thread/stack_lock.h"

#include <unistd.h>

#define THREAD "java/lang/Thread"
#define GROUP "java/lang/ThreadGroup"
#define GROUP_AND_NAME "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"

/* The machine's own threads are not held to this, since one of them has to end the run. */
enum {
    MAX_THREADS = 32768
};

/* The bits of Thread.threadStatus. */
enum {
    STATUS_ALIVE = 0x1,
    STATUS_TERMINATED = 0x2,
    STATUS_RUNNABLE = 0x4,
    STATUS_INDEFINITELY = 0x10,
    STATUS_WITH_TIMEOUT = 0x20,
    STATUS_SLEEPING = 0x40,
    STATUS_WAITING = 0x80,
    STATUS_IN_WAIT = 0x100,
    STATUS_PARKED = 0x200,
    STATUS_BLOCKED = 0x400,
};

static Object **system_group, **main_group;
ThreadCensus thread_census;
void (*program_thread_start_hook)(void);
void (*uncaught_exception_hook)(const Object *exception);

/* The library tests `eetop` to see whether a thread is alive. It holds the thread's id. */
static int64_t *thread_id_field(const Object *object)
{
    return &FIELD(int64_t, object, "eetop");
}

Thread *java_thread_of(const Object *object)
{
    return thread_by_id((uint32_t)*thread_id_field(object));
}

int32_t java_thread_status(const Thread *thread)
{
    int32_t waiting = STATUS_ALIVE | STATUS_WAITING |
                      (thread->deadline == NO_DEADLINE ? STATUS_INDEFINITELY : STATUS_WITH_TIMEOUT);
    switch (thread->state) {
    case THREAD_BLOCKED:
        return STATUS_ALIVE | STATUS_BLOCKED;
    case THREAD_WAITING:
        return waiting | STATUS_IN_WAIT;
    case THREAD_PARKED:
        return waiting | STATUS_PARKED;
    case THREAD_SLEEPING:
        return STATUS_ALIVE | STATUS_WAITING | STATUS_WITH_TIMEOUT | STATUS_SLEEPING;
    case THREAD_TERMINATED:
        return STATUS_TERMINATED;
    default:
        return STATUS_ALIVE | STATUS_RUNNABLE;
    }
}

WaitCounts *java_thread_wait_counts(const Thread *thread)
{
    static GArray *by_id;
    if (!by_id)
        by_id = g_array_new(false, true, sizeof(WaitCounts));
    if (thread->id >= by_id->len)
        g_array_set_size(by_id, thread->id + 1);
    return &g_array_index(by_id, WaitCounts, thread->id);
}

void java_thread_publish_state(Thread *thread)
{
    int32_t status =
        java_thread_of(thread->object) ? java_thread_status(thread) : STATUS_TERMINATED;
    java_thread_wait_counts(thread)->blocked += (status & STATUS_BLOCKED) != 0;
    java_thread_wait_counts(thread)->waited += (status & STATUS_WAITING) != 0;
    Object *fields = release_thread_fields(thread->object);
    if (fields)
        FIELD(int32_t, fields, "threadStatus") = status;
}

static bool *interrupt_flag(const Thread *thread)
{
    return &FIELD(bool, thread->object, "interrupted");
}

bool java_thread_is_interrupted(const Thread *thread)
{
    return thread->object && *interrupt_flag(thread);
}

Slot throw_if_interrupted(const char *message)
{
    if (throw_if_stopped() || !java_thread_is_interrupted(machine.thread))
        return NO_VALUE;
    if (memory_model.is_observed)
        sync_read_at(machine.thread->object, interrupt_flag(machine.thread));
    *interrupt_flag(machine.thread) = false;
    return THROW("java/lang/InterruptedException", message ? "%s" : NULL, message);
}

int64_t deadline_after(int64_t count, int64_t unit)
{
    int64_t deadline;
    if (__builtin_mul_overflow(count, unit, &deadline) ||
        __builtin_add_overflow(deadline, input_clock(), &deadline))
        return NO_DEADLINE - 1;
    return MIN(deadline, NO_DEADLINE - 1);
}

static void mark_alive(Thread *thread, bool is_system)
{
    *thread_id_field(thread->object) = thread->id;
    thread->is_daemon = FIELD(bool, release_thread_fields(thread->object), "daemon");
    thread->is_system = is_system;
    thread_census.non_daemons += !thread->is_daemon;
    thread_census.started++;
    thread_census.alive++;
    thread_census.peak = MAX(thread_census.peak, thread_census.alive);
    java_thread_publish_state(thread);
    RAISE(EVENT_THREAD_START, .thread = thread);
}

bool java_thread_adopt_main(void)
{
    system_group = handle_new(TRY_NULL(call_new(GROUP, "()V")), HANDLE_STRONG);
    Object *name = TRY_NULL(string_literal("main"));
    Object *group = call_new(GROUP, GROUP_AND_NAME, *system_group, name);
    main_group = handle_new(TRY_NULL(group), HANDLE_STRONG);

    return java_thread_attach("main");
}

bool java_thread_attach(const char *name)
{
    ALLOCATE_IN(heap.system);
    Thread *thread = machine.thread;
    TRY_NULL(class_initialize(class_library(THREAD), "vm"));
    thread->object = TRY_NULL(object_new(class_library(THREAD)));
    *thread_id_field(thread->object) = thread->id;
    release_prepare_own_parent(thread->object);
    Object *text = TRY_NULL(string_literal(name));
    call_constructor(thread->object, GROUP_AND_NAME, *main_group, text);
    if (exception_pending())
        return false;
    mark_alive(thread, false);
    return !machine.booted || release_join_group(thread->object, *main_group);
}

bool java_thread_start_service(const char *name, bool is_daemon, void (*work)(void))
{
    ALLOCATE_IN(heap.system);
    Object *text = TRY_NULL(string_literal(name));
    Object *object =
        TRY_NULL(call_new(THREAD, GROUP_AND_NAME, is_daemon ? *system_group : *main_group, text));
    FIELD(bool, release_thread_fields(object), "daemon") = is_daemon;
    Thread *thread = TRY_NULL(thread_start(object, 0, work));
    thread->window = &heap.system;
    mark_alive(thread, true);
    return release_join_group(thread->object, is_daemon ? *system_group : *main_group);
}

/* Thread's own method, whatever a subclass calls its methods. Returns what it threw. */
static Object *call_private(const char *name, const char *descriptor, Object *argument)
{
    Slot args[] = {ref_slot(machine.thread->object), ref_slot(argument)};
    java_call(class_declared_method(LIBRARY_CLASS(THREAD), symbol_of(name), symbol_of(descriptor)),
              args);
    return exception_take();
}

static void report_uncaught(Object *exception)
{
    if (uncaught_exception_hook)
        uncaught_exception_hook(exception);
    const Object *second =
        call_private("dispatchUncaughtException", "(Ljava/lang/Throwable;)V", exception);
    if (!second)
        return;
    g_autofree char *class_name = class_dotted_name(object_class(second));
    g_autofree char *name = string_to_utf8(REF(machine.thread->object, "name"), INT32_MAX);
    vm_print(STDERR_FILENO,
             "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
             class_name, name);
}

/* Whoever sees that the thread has ended, in whichever way, sees all that it did. */
static void publish_end(Object *object)
{
    Object *fields = release_thread_fields(object);
    sync_write_at(object, thread_id_field(object));
    if (fields)
        sync_write_at(fields, &FIELD(int32_t, fields, "threadStatus"));
    sync_thread_end();
}

void java_thread_end(void)
{
    Thread *thread = machine.thread;
    /* A full heap must not keep the user from hearing why the thread died. */
    ALLOCATE_IN(heap.system);
    if (exception_pending())
        report_uncaught(exception_take());
    call_private("exit", "()V", NULL);

    monitors_release_held();
    monitor_enter(thread->object);
    *thread_id_field(thread->object) = 0;
    java_thread_publish_state(thread);
    monitor_notify(thread->object, true);
    monitor_exit(thread->object);
    if (memory_model.is_observed)
        publish_end(thread->object);
    RAISE(EVENT_THREAD_END, .thread = thread);
    g_clear_pointer(&thread->stop_with, handle_free);
    thread_census.alive--;
    if (!thread->is_daemon && --thread_census.non_daemons == 1)
        threads_signal(&thread_census.non_daemons);
}

void java_thread_outlive_others(void)
{
    while (thread_census.non_daemons > 1)
        thread_await(&thread_census.non_daemons);
    sync_threads_listed();
}

static void run_thread(void)
{
    if (!throw_if_stopped())
        call_virtual(machine.thread->object, "run", "()V");
    java_thread_end();
}

/* Some JDKs start it during the boot and some later. It wakes after collections, and what it
 * allocates in order to wait again is not the program's. */
static bool is_common_cleaner(const Thread *thread)
{
    if (!thread->is_system)
        return false;
    g_autofree char *name = string_to_utf8(REF(thread->object, "name"), INT32_MAX);
    return g_str_equal(name, "Common-Cleaner");
}

static Slot start(Slot *args)
{
    if (thread_census.alive >= MAX_THREADS) {
        thread_throw_no_room();
        return NO_VALUE;
    }
    bool is_system = !machine.booted ||
                     object_class(args[0].ref)->name == SYMBOL("jdk/internal/misc/InnocuousThread");
    if (program_thread_start_hook && !is_system)
        program_thread_start_hook();
    int64_t stack_size = FIELD(int64_t, release_thread_fields(args[0].ref), "stackSize");
    Thread *thread = TRY(thread_start(args[0].ref, MAX(stack_size, 0), run_thread));
    mark_alive(thread, is_system);
    if (is_common_cleaner(thread))
        thread->window = &heap.system;
    if (!thread->is_system && memory_model_note_start())
        interpreter_observe_accesses();
    if (memory_model.is_observed)
        sync_thread_start(thread);
    return NO_VALUE;
}

static Slot current_thread(Slot *args)
{
    return ref_slot(machine.thread->object);
}

static Slot yield(Slot *args)
{
    thread_yield();
    throw_if_stopped();
    return NO_VALUE;
}

static Slot sleep_for(int64_t count, int64_t unit)
{
    if (count < 0)
        return THROW(ILLEGAL_ARGUMENT, "timeout value is negative");
    if (count == 0)
        thread_yield();
    else
        thread_sleep_until(deadline_after(count, unit));
    return throw_if_interrupted("sleep interrupted");
}

static Slot sleep_millis(Slot *args)
{
    return sleep_for(args[0].j, NANOS_PER_MILLI);
}

static Slot sleep_nanos(Slot *args)
{
    return sleep_for(args[0].j, 1);
}

static Slot interrupt(Slot *args)
{
    Thread *thread = java_thread_of(args[0].ref);
    if (thread)
        thread_interrupt(thread);
    return NO_VALUE;
}

static Slot holds_lock(Slot *args)
{
    return args[0].ref ? int_slot(lock_is_held(args[0].ref)) : THROW(NULL_POINTER, NULL);
}

bool java_thread_is_listed(const Thread *thread)
{
    return thread->object && java_thread_of(thread->object) && !release_is_virtual(thread->object);
}

static Slot get_threads(Slot *args)
{
    sync_threads_listed();
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    FOR_EACH_THREAD(thread)
        if (java_thread_is_listed(thread))
            g_ptr_array_add(threads, thread->object);
    return ref_slot(object_array(LIBRARY_CLASS(THREAD), threads));
}

static Object *trace_if_alive(const Object *object, uint32_t limit)
{
    const Thread *thread = java_thread_of(object);
    return thread ? stack_trace_of(thread, limit) : NULL;
}

static Slot get_stack_trace(Slot *args)
{
    return ref_slot(trace_if_alive(args[0].ref, MAX_TRACE_DEPTH));
}

static Slot dump_threads(Slot *args)
{
    Object *traces = TRY(LIBRARY_ARRAY("[Ljava/lang/StackTraceElement;", args[0].ref->length));
    KEEP(traces);
    for (int32_t i = 0; i < traces->length; i++)
        SET_ELEMENT(traces, i, TRY(trace_if_alive(element_load(args[0].ref, i), UINT32_MAX)));
    return ref_slot(traces);
}

/* The stopped thread throws when it next runs; if it is asleep or waiting, it is woken for that. */
static Slot stop(Slot *args)
{
    Thread *thread = java_thread_of(args[0].ref);
    if (thread && !thread->stop_with) {
        thread->stop_with = handle_new(args[1].ref, HANDLE_STRONG);
        if (thread != machine.thread)
            thread_interrupt(thread);
    }
    throw_if_stopped();
    return NO_VALUE;
}

static Slot hold(const Object *object, bool held)
{
    Thread *thread = java_thread_of(object);
    if (thread)
        scheduler_hold(thread, held);
    return NO_VALUE;
}

static Slot suspend(Slot *args)
{
    return hold(args[0].ref, true);
}

static Slot resume(Slot *args)
{
    return hold(args[0].ref, false);
}

const Native thread_natives[] = {
    {THREAD, NULL},
    {"clearInterruptEvent()V", native_nothing},
    {"currentCarrierThread()L", current_thread},
    {"currentThread()L", current_thread},
    {"dumpThreads(L)L", dump_threads},
    {"getStackTrace0()L", get_stack_trace},
    {"getThreads()L", get_threads},
    {"holdsLock(L)Z", holds_lock},
    {"interrupt0()V", interrupt},
    {"registerNatives()V", native_nothing},
    {"resume0()V", resume},
    {"setNativeName(L)V", native_nothing},
    {"setPriority0(I)V", native_nothing},
    {"sleep(J)V", sleep_millis},
    {"sleep0(J)V", sleep_nanos},
    {"sleepNanos0(J)V", sleep_nanos},
    {"start0()V", start},
    {"stop0(L)V", stop},
    {"suspend0()V", suspend},
    {"yield()V", yield},
    {"yield0()V", yield},

    {"sun/management/ThreadImpl", NULL},
    {"getThreads()L", get_threads},
    {0},
};
