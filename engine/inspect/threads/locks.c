/* Monitors and java.util.concurrent locks, with who holds them and who waits. */
#include "engine/thread/locks.h"

#include "engine/heap/heap.h"
#include "engine/inspect/concurrent/concurrent.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/header.h"
#include "engine/inspect/threads/threads.h"
#include "engine/inspect/topics.h"
#include "engine/loader/loading.h"
#include "engine/thread/stack_lock.h"

#define LOCKS_PACKAGE "java/util/concurrent/locks/"

enum {
    MAX_LOCKS = 16,
    MAX_CYCLE = 32,
    /* Only a walk of the heap finds a held lock that nobody waits for. */
    LARGEST_HEAP_TO_WALK = 32 << 20,
};

typedef struct {
    bool with_system;
    LockRecordList list;
    int64_t count;
    GHashTable *seen;  /* the java.util.concurrent locks */
    GHashTable *names; /* NULL until a lock needs one */
} Locks;

static void put_lock(Locks *locks, LockIdentity *record, Object *lock, bool is_monitor)
{
    record->object = inspect_reference(lock);
    record->class = reply_keep(inspect_class_name(object_class(lock)));
    locks->names = locks->names ?: find_lock_names();
    record->variable = g_hash_table_lookup(locks->names, lock);
    FOR_EACH_THREAD(thread)
        if (heap_current(thread->object) == lock)
            record->ends = reply_keep(inspect_thread_name(thread));
    record->monitor = is_monitor;
}

static bool has_program_thread(const GQueue *threads)
{
    for (const GList *link = threads->head; link; link = link->next)
        if (!((const Thread *)link->data)->is_system)
            return true;
    return false;
}

/* Every sort of lock is described as a Monitor. */
static void add_lock(Locks *locks, const Monitor *lock, bool is_monitor)
{
    bool is_programs = (lock->owner ? !lock->owner->is_system : lock->is_own) ||
                       has_program_thread(&lock->entering) || has_program_thread(&lock->waiting);
    if (!(is_programs || locks->with_system) || locks->count++ >= MAX_LOCKS)
        return;
    LockRecord record = {0};
    put_lock(locks, &record.identity, heap_current(lock->object), is_monitor);
    record.lightweight = is_monitor && !monitor_of(heap_current(lock->object));
    record.owner = reply_keep(lock->owner ? inspect_thread_name(lock->owner) : NULL);
    record.entries = lock->entries;
    record.entering = inspect_thread_queue(&lock->entering);
    record.waiting = inspect_thread_queue(&lock->waiting);
    REPLY_ADD(locks->list, record);
}

static bool is_idle(const Monitor *lock)
{
    return !lock->owner && !lock->entering.head && !lock->waiting.head;
}

static int by_object(const void *a, const void *b)
{
    int64_t x = object_id(heap_current((*(Monitor *const *)a)->object));
    int64_t y = object_id(heap_current((*(Monitor *const *)b)->object));
    int idleness = is_idle(*(Monitor *const *)a) - is_idle(*(Monitor *const *)b);
    return idleness ? idleness : (x < 0) != (y < 0) ? (x < 0) - (y < 0) : (x > y) - (x < y);
}

/* In the order of their objects, so that each keeps its place on the page. The library's brief
 * locks on objects in the system space come later, and idle monitors last. */
static void add_locks(Locks *locks, GPtrArray *found, bool are_monitors)
{
    g_ptr_array_sort(found, by_object);
    for (guint i = 0; i < found->len; i++)
        add_lock(locks, found->pdata[i], are_monitors);
}

static bool is_synchronizer(const Object *object)
{
    return class_instance_field(object_class(object), "exclusiveOwnerThread");
}

bool threads_is_on_condition(const Thread *thread)
{
    Object *blocker = thread->state == THREAD_PARKED ? thread_awaited_object(thread) : NULL;
    return blocker && g_str_has_suffix(object_class(blocker)->name, "$ConditionObject");
}

/* The lock that a parked thread wants, or on one of whose conditions it waits; or NULL. */
static Object *parked_lock(const Thread *thread)
{
    Object *lock = thread->state == THREAD_PARKED ? thread_awaited_object(thread) : NULL;
    if (threads_is_on_condition(thread))
        lock = inspect_field(lock, "this$0");
    return lock && is_synchronizer(lock) ? lock : NULL;
}

static Monitor *describe(Locks *locks, GPtrArray *found, Object *object)
{
    Monitor *lock = g_hash_table_lookup(locks->seen, object);
    if (!lock) {
        lock = g_new0(Monitor, 1);
        lock->object = object;
        lock->owner = lock_owner_thread(object);
        lock->entries = lock->owner ? inspect_int_field(object, "state") & UINT16_MAX : 0;
        g_hash_table_insert(locks->seen, object, lock);
        g_ptr_array_add(found, lock);
    }
    return lock;
}

static void free_description(void *data)
{
    Monitor *lock = data;
    g_queue_clear(&lock->entering);
    g_queue_clear(&lock->waiting);
    g_free(lock);
}

static void add_monitors(Locks *locks)
{
    g_autoptr(GPtrArray) lightweight = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_record = g_hash_table_new(NULL, NULL);
    FOR_EACH_THREAD(thread) {
        for (const StackLock *lock = thread->locks; lock; lock = lock->previous) {
            StackLock *first = stack_lock_of(heap_current(lock->object));
            Monitor *described = g_hash_table_lookup(by_record, first);
            if (first && !described) {
                described =
                    g_memdup2(&(Monitor){.object = lock->object, .owner = thread}, sizeof(Monitor));
                g_hash_table_insert(by_record, first, described);
                g_ptr_array_add(lightweight, described);
            }
            if (first)
                described->entries++;
        }
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_extend(found, lightweight, NULL, NULL);
    g_ptr_array_extend(found, (GPtrArray *)monitors_inflated(), NULL, NULL);
    add_locks(locks, found, true);
}

typedef struct {
    const Class *synchronizer;
    GPtrArray *held;
} Search;

static bool find_held_lock(Object *object, void *data)
{
    Search *search = data;
    Class *class = object_class(object);
    /* A pool's workers are synchronizers too, but nobody thinks of them as locks. */
    if (class_is_subtype(class, search->synchronizer) && lock_owner(object) &&
        (class->is_user || g_str_has_prefix(class->name, LOCKS_PACKAGE)))
        g_ptr_array_add(search->held, object);
    return search->held->len < MAX_LOCKS;
}

static void add_concurrent_locks(Locks *locks)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_description);
    FOR_EACH_THREAD(thread) {
        Object *object = parked_lock(thread);
        Monitor *lock = object ? describe(locks, found, object) : NULL;
        if (lock)
            g_queue_push_tail(threads_is_on_condition(thread) ? &lock->waiting : &lock->entering,
                              thread);
    }
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    Symbol name = SYMBOL(LOCKS_PACKAGE "AbstractOwnableSynchronizer");
    Search search = {class_find_loaded(bootstrap_loader(), name), held};
    if (search.synchronizer && heap_used() <= LARGEST_HEAP_TO_WALK)
        heap_walk(false, find_held_lock, &search);
    for (guint i = 0; i < held->len; i++)
        describe(locks, found, held->pdata[i]);
    add_locks(locks, found, false);
}

/* Each thread of a cycle with the lock that it wants, which the next one holds. */
static void put_deadlock(Locks *locks, ThreadsReply *reply, const Thread *first)
{
    static const WaitKind kinds[] = {WAITS_FOR_MONITOR, WAITS_FOR_LOCK, WAITS_FOR_JOIN,
                                     WAITS_FOR_INITIALIZER};
    int64_t length = 0;
    const Thread *thread = first;
    do {
        WaitEdge edge = thread_wait_edge(thread);
        if (length++ < MAX_CYCLE) {
            DeadlockLink link = {0};
            link.thread = reply_keep(inspect_thread_name(thread));
            put_lock(locks, &link.identity, edge.object, edge.kind != WAIT_EDGE_LOCK);
            link.kind = kinds[edge.kind];
            REPLY_ADD(reply->deadlock, link);
        }
        thread = edge.holder;
    } while (thread != first);
    reply->has_deadlock = true;
    reply->deadlock_length = length;
}

void threads_put_locks(ThreadsReply *reply, bool with_system)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Locks locks = {.with_system = with_system, .seen = seen};
    add_monitors(&locks);
    add_concurrent_locks(&locks);
    reply->locks = locks.list;
    reply->lock_count = locks.count;
    FOR_EACH_THREAD(thread)
        if (thread_is_stuck(thread)) {
            put_deadlock(&locks, reply, thread);
            break;
        }
    g_clear_pointer(&locks.names, g_hash_table_unref);
}

static Object *object_for_header(const ThreadsReply *reply, const ThreadsParams *params)
{
    const Event *event = stop_context.event;
    if (params->object)
        return inspect_find_object(params->object);
    if (event && (event_is_in_family(event->kind, "lock") || event->kind == EVENT_OBJECT_HASH))
        return heap_current(event->object);
    FOR_EACH_ITEM(lock, reply->locks)
        if (lock->monitor && !lock->ends)
            return inspect_find_object(value_reference(lock->object));
    return params->otherwise ? inspect_find_object(params->otherwise) : NULL;
}

/* An object that is off the heap has no header that anybody could see. */
void threads_put_header(ThreadsReply *reply, const ThreadsParams *params)
{
    Object *object = params->with_header ? object_for_header(reply, params) : NULL;
    if (object && !object_is_local(object))
        reply->header = REPLY_COPY(inspect_header(object));
}
