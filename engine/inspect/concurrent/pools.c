/* A ThreadPoolExecutor. One number, `ctl`, holds its state and how many workers it has. */
#include "engine/heap/heap.h"
#include "engine/inspect/concurrent/parts.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/parking.h"
#include "engine/natives/concurrent.h"
#include "engine/natives/java_thread.h"

enum {
    COUNT_BITS = 29,
    MAX_WORKERS = 32768,
};

/* A worker forgets its task, but runWorker() has called that task's run(). */
static Object *running_task(const Thread *thread)
{
    const Frame *callee = NULL;
    FOR_EACH_FRAME(frame, thread) {
        if (callee && callee->method->name == SYMBOL("run") &&
            frame->method->name == SYMBOL("runWorker"))
            return inspect_receiver(thread, callee);
        callee = frame;
    }
    return NULL;
}

static PoolWorker read_worker(const Object *worker)
{
    const Object *object = inspect_field(worker, "thread");
    const Thread *thread = object ? java_thread_of(object) : NULL;
    Object *task = inspect_field(worker, "firstTask") ?: thread ? running_task(thread) : NULL;
    return (PoolWorker){.thread = thread_object_name(object) ?: "",
                        .task = task ? REPLY_COPY(read_item(task)) : NULL,
                        .completed = number_field(worker, "completedTasks")};
}

static int oldest_first(const void *a, const void *b)
{
    uint64_t x = object_serial(*(Object *const *)a), y = object_serial(*(Object *const *)b);
    return (x > y) - (x < y);
}

/* A worker's tasks are added to the pool's count only when it leaves. */
static void put_workers(PoolRecord *record, const Object *workers)
{
    Contents contents;
    if (!workers ||
        !contents_read(workers, (ContentsRequest){0, MAX_WORKERS, true, true}, &contents))
        return;
    g_autoptr(GPtrArray) all = contents.items;
    while (g_ptr_array_remove_fast(all, NULL))
        continue;
    g_ptr_array_sort(all, oldest_first);
    for (guint i = 0; i < all->len; i++) {
        record->completed += number_field(all->pdata[i], "completedTasks");
        if (i < MAX_LISTED)
            REPLY_ADD(record->workers, read_worker(all->pdata[i]));
    }
}

PoolRecord read_pool(Instance instance)
{
    const Object *pool = instance.object, *ctl = inspect_field(pool, "ctl"),
                 *handler = inspect_field(pool, "handler");
    Object *queue = inspect_field(pool, "workQueue");
    int64_t control = ctl ? number_field(ctl, "value") : -(1 << COUNT_BITS);
    PoolRecord record = {
        .instance = name_instance(instance),
        .state = CLAMP((control >> COUNT_BITS) + 1, POOL_RUNNING, POOL_TERMINATED),
        .size = control & ((1 << COUNT_BITS) - 1),
        .core = number_field(pool, "corePoolSize"),
        .maximum = number_field(pool, "maximumPoolSize"),
        .scheduled = is_a(pool, CONCURRENT "ScheduledThreadPoolExecutor"),
        .completed = number_field(pool, "completedTaskCount"),
        .policy = handler ? inspect_lasting_class_name(object_class(handler)) : "",
    };
    if (queue)
        record.queue = REPLY_COPY(read_queue((Instance){.object = queue}));
    if (setbacks_of(pool) >= 0)
        SET_FIELD(&record, rejected, setbacks_of(pool));
    put_workers(&record, inspect_field(pool, "workers"));
    return record;
}
