/* What the files of this folder share. */
#pragma once

#include "engine/inspect/concurrent/concurrent.h"
#include "engine/inspect/values.h"
#include "engine/model/fields.h"
#include "engine/model/machine.h"

#define CONCURRENT "java/util/concurrent/"

enum {
    MAX_LISTED = 12,       /* threads or elements in one row */
    LONGEST_CHAIN = 65536, /* twice the threads that there can be */
};

typedef enum {
    SORT_NONE,
    SORT_POOL,
    SORT_QUEUE,
    SORT_SYNCHRONIZER,
    SORT_ATOMIC,
    SORT_CONDITION,
} Sort;

typedef struct {
    Object *object;
    Sort sort;
    const char *name; /* or NULL */
} Instance;

/* search.c: an array of Instance. A pool or a lock is there once, whatever wraps it. */
GArray *find_instances(Object *first);

static inline bool is_a(const Object *object, const char *type)
{
    return object && inspect_supertype(object_class(object), type);
}

/* concurrent.c */
NamedInstance name_instance(Instance instance);
/* An int or a long; 0 if there is no such field, or no object. */
int64_t number_field(const Object *object, const char *name);
/* Of a java.lang.Thread, or NULL. */
const char *thread_object_name(const Object *thread);
void thread_queue_add(ThreadQueue *queue, const char *name);

/* synchronizers.c. The object's AbstractQueuedSynchronizer: itself, one inside it, or NULL. */
Object *synchronizer_in(Object *object);
ThreadQueue condition_waiters(const Object *condition);
SynchronizerRecord read_synchronizer(Instance instance, const GArray *instances);

QueueItem read_item(Object *item);
BlockingQueueRecord read_queue(Instance instance);
PoolRecord read_pool(Instance instance);
AtomicRecord read_atomic(Instance instance);
