/* jstack, Thread.print and SIGQUIT. All Java threads share one thread of the host, so `tid` and
 * `nid` hold the machine's own number for a thread, and there is no time on the processor. */
#include "engine/heap/heap.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/tools/texts.h"
#include "engine/loader/loading.h"
#include "engine/model/release.h"
#include "engine/model/roots.h"
#include "engine/natives/backtrace.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/releases.h"
#include "engine/natives/settings.h"
#include "engine/thread/locks.h"
#include "engine/thread/object_header.h"
#include "engine/thread/stack_lock.h"

static const char *thread_name(const Thread *thread)
{
    return reply_keep(inspect_thread_name(thread));
}

static ToolLine about_thread(const Thread *thread)
{
    return (ToolLine){
        .subject = TOOL_SUBJECT_THREAD, .name = thread_name(thread), .library = thread->is_system};
}

static void print_gap(Printer *out, const Thread *after)
{
    print_about(out, (ToolLine){.library = after->is_system}, "%s", "");
}

static ToolLine about_object(const Object *object, bool is_library)
{
    return (ToolLine){
        .subject = TOOL_SUBJECT_OBJECT, .id = object_id(object), .library = is_library};
}

/* "a java.lang.Object", "a java.lang.Class for Main". */
static const char *describe_object(const Object *object)
{
    const Class *class = object_class(object);
    bool is_mirror = class == object_class(class->mirror);
    return reply_keep(g_strconcat("a ", printed_class(class), is_mirror ? " for " : NULL,
                                  is_mirror ? printed_class(mirror_class(object)) : NULL, NULL));
}

static void print_lock(Printer *out, const Thread *thread, const char *words, const Object *object)
{
    print_about(out, about_object(object, thread->is_system), "\t- %s<" ADDRESS "> (%s)", words,
                (uintptr_t)object, describe_object(object));
}

static const char *describe_place(const Frame *frame)
{
    const Method *method = frame->method;
    const char *file = method->owner->file->source_file;
    if (method->access & ACC_NATIVE)
        return "Native Method";
    int line = method_line(method, frame_pc(frame));
    if (!file || line < 0)
        return file ? file : "Unknown Source";
    return reply_keep(g_strdup_printf("%s:%d", file, line));
}

static bool is_in_wait(const Thread *thread)
{
    const Frame *frame = frame_at_or_below(thread, thread->frame);
    return frame && !frame->method->owner->super && g_str_has_prefix(frame->method->name, "wait");
}

static void print_awaited(Printer *out, const Thread *thread)
{
    const Object *object = thread_awaited_object(thread);
    if (thread->state == THREAD_IDLE && thread->awaited_class)
        print_about(out, about_object(thread->awaited_class->mirror, thread->is_system),
                    "\t- waiting on the Class initialization monitor for %s",
                    printed_class(thread->awaited_class));
    if (object)
        print_lock(out, thread,
                   thread->state == THREAD_PARKED    ? "parking to wait for  "
                   : thread->state == THREAD_WAITING ? "waiting on "
                   : is_in_wait(thread)              ? "waiting to re-lock in wait() "
                                                     : "waiting to lock ",
                   object);
}

static void print_stack(Printer *out, const Thread *thread)
{
    int64_t depth = 0, printed = 0;
    FOR_EACH_FRAME(frame, thread)
        depth++;
    FOR_EACH_FRAME(frame, thread) {
        const Method *method = frame->method;
        const char *module = printed_module(method->owner);
        ToolLine about = {.subject = TOOL_SUBJECT_FRAME,
                          .id = thread->id,
                          .depth = --depth,
                          .library = !method->owner->is_user};
        print_about(out, about, "\tat %s.%s(%s%s%s)", printed_class(method->owner), method->name,
                    module ? module : "", module ? "/" : "", describe_place(frame));
        if (printed == 0)
            print_awaited(out, thread);
        FOR_EACH_FRAME_LOCK(lock, thread, frame)
            if (thread->state != THREAD_BLOCKED || is_in_wait(thread) ||
                heap_current(lock->object) != thread_awaited_object(thread))
                print_lock(out, thread, "locked ", heap_current(lock->object));
        if (++printed == MAX_TRACE_DEPTH)
            break;
    }
}

/* What the host's thread would be doing, and then java.lang.Thread.State. */
typedef struct {
    const char *doing, *state;
} StateWords;

static StateWords state_words(const Thread *thread)
{
    static const char on_condition[] = "waiting on condition", in_wait[] = "in Object.wait()";
    bool is_timed = thread->deadline != NO_DEADLINE;
    switch (thread->state) {
    case THREAD_BLOCKED:
        return (StateWords){is_in_wait(thread) ? in_wait : "waiting for monitor entry",
                            "BLOCKED (on object monitor)"};
    case THREAD_WAITING:
        return (StateWords){in_wait, is_timed ? "TIMED_WAITING (on object monitor)"
                                              : "WAITING (on object monitor)"};
    case THREAD_PARKED:
        return (StateWords){on_condition,
                            is_timed ? "TIMED_WAITING (parking)" : "WAITING (parking)"};
    case THREAD_SLEEPING:
        return (StateWords){on_condition, "TIMED_WAITING (sleeping)"};
    case THREAD_IDLE:
        return (StateWords){on_condition, "RUNNABLE"};
    default:
        return (StateWords){"runnable", "RUNNABLE"};
    }
}

static void print_thread(Printer *out, const Thread *thread)
{
    Object *object = heap_current(thread->object);
    const Object *fields = inspect_field(object, "holder") ?: object;
    bool is_decimal = release_has(SINCE_DECIMAL_THREAD_ID);
    const char *bracketed = is_decimal ? reply_keep(g_strdup_printf(" [%u]", thread->id)) : "";
    const char *nid = reply_keep(g_strdup_printf(is_decimal ? "%u" : "0x%x", thread->id));
    StateWords words = state_words(thread);
    ToolLine about = about_thread(thread), heading = about;
    heading.stressed = true;
    print_about(
        out, heading,
        "\"%s\" #%" PRId64 "%s%s prio=%d os_prio=0 tid=" ADDRESS " nid=%s %s  [" ADDRESS "]",
        about.name, FIELD(int64_t, object, "tid"), bracketed, thread->is_daemon ? " daemon" : "",
        inspect_int_field(fields, "priority"), (uint64_t)thread->id, nid, words.doing,
        visible_stack_address(thread, thread->frame));
    print_about(out, about, "   java.lang.Thread.State: %s", words.state);
    print_stack(out, thread);
    print_gap(out, thread);
}

/* The java.util.concurrent locks that are held, which only a walk of the heap finds. */
typedef struct {
    const Class *synchronizer;
    GHashTable *by_owner; /* Thread -> GPtrArray of objects */
} HeldLocks;

static bool note_lock(Object *object, void *data)
{
    HeldLocks *held = data;
    Thread *owner = class_is_subtype(object_class(object), held->synchronizer)
                        ? lock_owner_thread(object)
                        : NULL;
    if (owner && !g_hash_table_contains(held->by_owner, owner))
        g_hash_table_insert(held->by_owner, owner, g_ptr_array_new());
    if (owner)
        g_ptr_array_add(g_hash_table_lookup(held->by_owner, owner), object);
    return true;
}

static GHashTable *find_held_locks(void)
{
    HeldLocks held = {
        class_find_loaded(bootstrap_loader(),
                          SYMBOL("java/util/concurrent/locks/AbstractOwnableSynchronizer")),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    if (held.synchronizer) {
        heap_walk(false, note_lock, &held);
        heap_walk(true, note_lock, &held);
    }
    return held.by_owner;
}

static void print_synchronizers(Printer *out, const Thread *thread, const GPtrArray *locks)
{
    ToolLine about = about_thread(thread);
    print_about(out, about, "   Locked ownable synchronizers:");
    for (guint i = 0; locks && i < locks->len; i++)
        print_lock(out, thread, "", locks->pdata[i]);
    if (!locks)
        print_about(out, about, "\t- None");
    print_gap(out, thread);
}

#define FOR_EACH_IN_CYCLE(each, first)       \
    for (const Thread *each = (first); each; \
         each = thread_awaited_owner(each) == (first) ? NULL : thread_awaited_owner(each))

static void print_cycle_link(Printer *out, const Thread *thread)
{
    const Object *object = thread_awaited_object(thread);
    ToolLine about = about_object(object, false),
             holder = about_thread(thread_awaited_owner(thread));
    ToolLine waiter = about_thread(thread);
    waiter.stressed = true;
    print_about(out, waiter, "\"%s\":", waiter.name);
    if (thread->state == THREAD_PARKED)
        print_about(out, about, "  waiting for ownable synchronizer " ADDRESS ", (%s),",
                    (uintptr_t)object, describe_object(object));
    else
        print_about(out, about, "  waiting to lock monitor " ADDRESS " (object " ADDRESS ", a %s),",
                    visible_monitor_address(monitor_of(object)), (uintptr_t)object,
                    printed_class(object_class(object)));
    print_about(out, holder, "  which is held by \"%s\"", holder.name);
    print_blank(out);
}

static void print_deadlock(Printer *out, const Thread *first)
{
    print_blank(out);
    print_heading(out, "Found one Java-level deadlock:");
    print_line(out, "=============================");
    FOR_EACH_IN_CYCLE(thread, first)
        print_cycle_link(out, thread);
    print_heading(out, "Java stack information for the threads listed above:");
    print_line(out, "===================================================");
    FOR_EACH_IN_CYCLE(thread, first) {
        print_about(out, about_thread(thread), "\"%s\":", thread_name(thread));
        print_stack(out, thread);
    }
}

/* As in HotSpot, only monitors and locks count: not joins, nor class initialisers. Each thread is
 * followed once, and a walk that meets its own trail has found a cycle. */
static void print_deadlocks(Printer *out)
{
    g_autoptr(GHashTable) walk_of = g_hash_table_new(NULL, NULL);
    int count = 0;
    FOR_EACH_THREAD(start) {
        Thread *thread = start;
        while (thread && !g_hash_table_contains(walk_of, thread)) {
            g_hash_table_insert(walk_of, thread, start);
            WaitEdge edge = thread_wait_edge(thread);
            thread = edge.kind <= WAIT_EDGE_LOCK ? edge.holder : NULL;
        }
        if (thread && g_hash_table_lookup(walk_of, thread) == start) {
            print_deadlock(out, thread);
            count++;
        }
    }
    if (count > 0) {
        print_blank(out);
        print_heading(out, "Found %d deadlock%s.", count, count == 1 ? "" : "s");
        print_blank(out);
    }
}

static void count_global(AnySlot cell, const Root *root, void *count)
{
    *(int *)count += root->kind == ROOT_JNI_GLOBAL;
}

static bool is_listed(const Thread *thread)
{
    const Object *object = heap_current(thread->object);
    return object && java_thread_of(object) && !release_is_virtual(object);
}

void print_thread_dump(Printer *out, bool with_synchronizers)
{
    if (with_synchronizers && print_is_put_off(out))
        return;
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_local(
        (settings.start_time + printed_uptime()) / NANOS_PER_SECOND);
    print_line(out, "%s", reply_keep(g_date_time_format(now, "%F %T")));
    print_line(out, "Full thread dump %s (%s %s):", printed_property("java.vm.name"),
               printed_property("java.vm.version"), printed_property("java.vm.info"));
    print_blank(out);
    g_autoptr(GHashTable) held = with_synchronizers ? find_held_locks() : NULL;
    FOR_EACH_THREAD(thread) {
        if (!is_listed(thread))
            continue;
        print_thread(out, thread);
        if (held)
            print_synchronizers(out, thread, g_hash_table_lookup(held, thread));
    }
    int globals = 0;
    roots_visit(count_global, &globals, false);
    print_line(out, "JNI global references: %d", globals);
    print_blank(out);
    print_deadlocks(out);
}
