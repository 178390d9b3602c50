/* Blocking queues: their elements, and who waits at either end. */
#include "engine/inspect/concurrent/parts.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/parking.h"
#include "engine/inspect/picture/lambdas.h"

/* An executor wraps what it is given in a FutureTask, and a Runnable in a Callable. */
static Object *unwrapped(Object *task)
{
    if (is_a(task, CONCURRENT "ExecutorCompletionService$QueueingFuture"))
        task = inspect_field(task, "task") ?: task;
    if (is_a(task, CONCURRENT "FutureTask"))
        task = inspect_field(task, "callable") ?: task;
    if (is_a(task, CONCURRENT "Executors$RunnableAdapter"))
        task = inspect_field(task, "task") ?: task;
    if (is_a(task, CONCURRENT "CompletableFuture$AsynchronousCompletionTask"))
        task = inspect_field(task, "fn") ?: task;
    return task;
}

/* Of a number or a string, which a person reads as itself; otherwise NULL. */
static char *plain_text(const Object *object)
{
    if (is_a(object, "java/lang/String"))
        return inspect_label(object);
    bool is_box = object && g_str_has_prefix(object_class(object)->name, "java/lang/");
    const Field *value = is_box ? class_instance_field(object_class(object), "value") : NULL;
    return value && value->kind != 'L'
               ? value_text(inspect_value_at(object_at(object, value->offset), value->kind))
               : NULL;
}

/* Its first number or string usually tells an object from its like. */
static char *first_plain_field(const Object *object)
{
    const Class *class = object_class(object);
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->access & ACC_STATIC)
            continue;
        char *text =
            field->kind == 'L'
                ? plain_text(inspect_reference_in(object, field))
                : value_text(inspect_value_at(object_at(object, field->offset), field->kind));
        if (text)
            return text;
    }
    return NULL;
}

static char *short_label(const Object *item)
{
    const Class *class = object_class(item);
    bool is_lambda = class_is_lambda(class);
    g_autofree char *detail = class->is_user || is_lambda ? first_plain_field(item) : NULL;
    const char *name = inspect_lasting_class_name(class);
    for (const char *letter = name; *letter; letter++)
        name = (*letter == '.' || *letter == '$') && g_ascii_isalpha(letter[1]) ? letter + 1 : name;
    name = is_lambda ? "λ" : name;
    return detail ? g_strdup_printf("%s(%s)", name, detail) : plain_text(item) ?: g_strdup(name);
}

QueueItem read_item(Object *item)
{
    item = item ? unwrapped(item) : NULL;
    return (QueueItem){inspect_reference(item), item ? reply_keep(short_label(item)) : "null"};
}

static void put_items(BlockingQueueRecord *record, const Object *queue)
{
    const Object *count = inspect_field(queue, "count"); /* a LinkedBlockingQueue's */
    Contents contents;
    if (!contents_read(queue, (ContentsRequest){0, MAX_LISTED, true, count != NULL}, &contents))
        return;
    record->size = count ? MAX(number_field(count, "value"), contents.items->len) : contents.length;
    for (guint i = 0; i < contents.items->len; i++)
        REPLY_ADD(record->items, read_item(contents.items->pdata[i]));
    g_ptr_array_unref(contents.items);
}

static void put_capacity(BlockingQueueRecord *record, const Object *queue)
{
    const Object *items =
        is_a(queue, CONCURRENT "ArrayBlockingQueue") ? inspect_field(queue, "items") : NULL;
    int64_t capacity = items ? items->length : number_field(queue, "capacity");
    if (is_a(queue, CONCURRENT "SynchronousQueue") || (capacity > 0 && capacity < INT32_MAX))
        SET_FIELD(record, capacity, capacity);
}

/* A queue without locks keeps its waiters in nodes that differ in each release. */
static void put_parked_threads(BlockingQueueRecord *record, const Object *queue)
{
    FOR_EACH_THREAD(thread) {
        Parking parking = inspect_parking(thread);
        bool is_worker = g_strcmp0(parking.reason, "task") == 0;
        if ((is_worker ? inspect_field(parking.object, "workQueue") : parking.object) == queue)
            thread_queue_add(g_str_equal(parking.reason, "put") ? &record->producers
                                                                : &record->consumers,
                             reply_keep(inspect_thread_name(thread)));
    }
}

BlockingQueueRecord read_queue(Instance instance)
{
    const Object *queue = instance.object;
    BlockingQueueRecord record = {.instance = name_instance(instance)};
    put_items(&record, queue);
    put_capacity(&record, queue);
    const Object *not_empty = inspect_field(queue, "notEmpty") ?: inspect_field(queue, "available");
    if (not_empty) {
        record.consumers = condition_waiters(not_empty);
        record.producers = condition_waiters(inspect_field(queue, "notFull"));
    } else {
        put_parked_threads(&record, queue);
    }
    return record;
}
