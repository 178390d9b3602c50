#include "engine/natives/concurrent.h"
#include "engine/heap/heap.h"
#include "engine/inspect/concurrent/parts.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/topics.h"

enum {
    MAX_OF_A_SORT = 12
};

NamedInstance name_instance(Instance instance)
{
    return (NamedInstance){inspect_reference(instance.object),
                           inspect_lasting_class_name(object_class(instance.object)),
                           instance.name};
}

int64_t number_field(const Object *object, const char *name)
{
    const Field *field = object ? class_instance_field(object_class(object), name) : NULL;
    if (!field || field->kind == 'L')
        return 0;
    Slot value = value_load_primitive(object_at(object, field->offset), field->kind);
    return field->kind == 'J' ? value.j : value.i;
}

const char *thread_object_name(const Object *thread)
{
    return thread ? reply_keep(inspect_thread_object_name(thread)) : NULL;
}

void thread_queue_add(ThreadQueue *queue, const char *name)
{
    if (queue->count++ < MAX_LISTED)
        REPLY_ADD(queue->names, name);
}

/* The program may have a variable of its own for a pool's queue. */
static bool is_in_a_pool(const GArray *instances, const Object *queue)
{
    for (guint i = 0; i < instances->len; i++) {
        const Instance *pool = &g_array_index(instances, Instance, i);
        if (pool->sort == SORT_POOL && inspect_field(pool->object, "workQueue") == queue)
            return true;
    }
    return false;
}

static int by_id(const void *a, const void *b)
{
    int64_t x = object_id(((const Instance *)a)->object),
            y = object_id(((const Instance *)b)->object);
    return (x > y) - (x < y);
}

/* Those nearest to the variables are kept. They go by id, so that each keeps its place. */
static GArray *choose(const GArray *instances, int64_t *omitted)
{
    GArray *chosen = g_array_new(false, false, sizeof(Instance));
    int counts[SORT_CONDITION] = {0};
    for (guint i = 0; i < instances->len; i++) {
        Instance instance = g_array_index(instances, Instance, i);
        if (instance.sort == SORT_CONDITION ||
            (instance.sort == SORT_QUEUE && is_in_a_pool(instances, instance.object)))
            continue;
        if (counts[instance.sort]++ < MAX_OF_A_SORT)
            g_array_append_val(chosen, instance);
        else
            (*omitted)++;
    }
    g_array_sort(chosen, by_id);
    return chosen;
}

/* The library's own events would make its inner objects come and go. */
static Object *object_of_event(void)
{
    const Event *event = stop_context.event;
    return event && event->method && event->method->owner->is_user ? heap_current(event->object)
                                                                   : NULL;
}

ConcurrentObjects inspect_concurrent_objects(int64_t first)
{
    ConcurrentObjects found = {0};
    Object *subject = object_of_event();
    g_autoptr(GArray) instances = find_instances(subject
                                                     ?: first ? inspect_find_object(first)
                                                              : NULL);
    g_autoptr(GArray) chosen = choose(instances, &found.omitted);
    bool has_subject = false;
    for (guint i = 0; i < chosen->len; i++) {
        Instance instance = g_array_index(chosen, Instance, i);
        has_subject |= instance.object == subject;
        if (instance.sort == SORT_POOL)
            REPLY_ADD(found.pools, read_pool(instance));
        else if (instance.sort == SORT_QUEUE)
            REPLY_ADD(found.queues, read_queue(instance));
        else if (instance.sort == SORT_SYNCHRONIZER)
            REPLY_ADD(found.synchronizers, read_synchronizer(instance, instances));
        else
            REPLY_ADD(found.atomics, read_atomic(instance));
    }
    /* A VarHandle can compare and set any field. */
    if (subject && !has_subject && compare_and_set_at_event)
        REPLY_ADD(found.atomics, read_atomic((Instance){.object = subject}));
    return found;
}
