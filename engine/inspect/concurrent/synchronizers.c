/* An AbstractQueuedSynchronizer is a number, `state`, and a doubly linked queue of the threads that
 * wait to change it. What the number means is up to a subclass. */
#include "engine/inspect/concurrent/parts.h"

#define LOCKS CONCURRENT "locks/"

/* Bits of a node's `status`. A cancelled node's is negative. */
enum {
    ON_CONDITION = 2
};

static bool is_synchronizer(const Object *object)
{
    return is_a(object, LOCKS "AbstractQueuedSynchronizer") ||
           is_a(object, LOCKS "AbstractQueuedLongSynchronizer");
}

static bool is_barrier(const Object *object)
{
    return is_a(object, CONCURRENT "CyclicBarrier");
}

Object *synchronizer_in(Object *object)
{
    if (is_barrier(object))
        object = inspect_field(object, "lock");
    Object *sync = is_synchronizer(object) ? object : inspect_field(object, "sync");
    return is_synchronizer(sync) ? sync : NULL;
}

ThreadQueue condition_waiters(const Object *condition)
{
    ThreadQueue waiters = {0};
    const Object *node = inspect_field(condition, "firstWaiter");
    for (int i = 0; node && i < LONGEST_CHAIN; i++, node = inspect_field(node, "nextWaiter")) {
        const Object *thread = inspect_field(node, "waiter");
        if (thread && inspect_int_field(node, "status") & ON_CONDITION)
            thread_queue_add(&waiters,
                             waiters.count < MAX_LISTED ? thread_object_name(thread) : "");
    }
    return waiters;
}

/* From the tail, since a new node is linked backwards first. */
static void put_queue(SynchronizerRecord *record, const Object *sync)
{
    const Object *head = inspect_field(sync, "head");
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (Object *node = inspect_field(sync, "tail");
         node && node != head && nodes->len < LONGEST_CHAIN; node = inspect_field(node, "prev"))
        g_ptr_array_add(nodes, node);
    record->has_head = head != NULL;
    record->queue_length = nodes->len;
    for (guint i = nodes->len; i-- > 0 && record->queue.count < MAX_LISTED;) {
        const Object *node = nodes->pdata[i];
        REPLY_ADD(record->queue,
                  (QueuedThread){thread_object_name(inspect_field(node, "waiter")) ?: "",
                                 g_str_has_suffix(object_class(node)->name, "$SharedNode"),
                                 inspect_int_field(node, "status") < 0});
    }
}

static void put_conditions(SynchronizerRecord *record, const Object *sync, const GArray *instances)
{
    for (guint i = 0; i < instances->len && record->conditions.count < MAX_LISTED; i++) {
        const Instance *condition = &g_array_index(instances, Instance, i);
        if (condition->sort == SORT_CONDITION && inspect_field(condition->object, "this$0") == sync)
            REPLY_ADD(record->conditions,
                      (ConditionQueue){condition->name, condition_waiters(condition->object)});
    }
}

static SynchronizerKind kind_of(const Object *sync)
{
    return is_a(sync, LOCKS "ReentrantLock$Sync")            ? SYNCHRONIZER_LOCK
           : is_a(sync, LOCKS "ReentrantReadWriteLock$Sync") ? SYNCHRONIZER_READ_WRITE
           : is_a(sync, CONCURRENT "Semaphore$Sync")         ? SYNCHRONIZER_SEMAPHORE
           : is_a(sync, CONCURRENT "CountDownLatch$Sync")    ? SYNCHRONIZER_LATCH
                                                             : SYNCHRONIZER_OTHER;
}

/* A read-write lock counts in both halves of its state, which is a long since JDK 25. */
static void put_counts(SynchronizerRecord *record, const Object *sync)
{
    int half = is_a(sync, LOCKS "AbstractQueuedLongSynchronizer") ? 32 : 16;
    int64_t mask = (INT64_C(1) << half) - 1;
    bool is_split = record->kind == SYNCHRONIZER_READ_WRITE;
    record->holds = is_split ? record->state & mask : record->state;
    record->readers = is_split ? record->state >> half & mask : 0;
}

SynchronizerRecord read_synchronizer(Instance instance, const GArray *instances)
{
    SynchronizerRecord record = {.instance = name_instance(instance)};
    if (is_barrier(instance.object)) {
        record.kind = SYNCHRONIZER_BARRIER;
        record.state = inspect_int_field(instance.object, "count");
        REPLY_ADD(record.conditions, (ConditionQueue){.waiting = condition_waiters(
                                                          inspect_field(instance.object, "trip"))});
        return record;
    }
    const Object *sync = synchronizer_in(instance.object);
    Symbol class = object_class(sync)->name;
    record.kind = kind_of(sync);
    record.state = number_field(sync, "state");
    record.owner = thread_object_name(inspect_field(sync, "exclusiveOwnerThread"));
    if (record.kind != SYNCHRONIZER_LATCH && record.kind != SYNCHRONIZER_OTHER)
        SET_FIELD(&record, fair, g_str_has_suffix(class, "$FairSync"));
    put_counts(&record, sync);
    put_queue(&record, sync);
    put_conditions(&record, sync, instances);
    return record;
}
