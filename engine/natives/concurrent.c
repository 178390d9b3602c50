#include "engine/natives/concurrent.h"

#include "engine/heap/heap.h"
#include "engine/model/fields.h"
#include "engine/model/upcalls_library.h"

#define ATOMIC_PACKAGE "java/util/concurrent/atomic/"

enum {
    MAX_COUNTED_OBJECTS = 4096
};

const CompareAndSet *compare_and_set_at_event;

static GHashTable *setbacks; /* counters, by object id */

static int64_t *find_counter(const Object *object)
{
    return setbacks ? g_hash_table_lookup(setbacks, (void *)object_id(object)) : NULL;
}

static bool is_full(void)
{
    return setbacks && g_hash_table_size(setbacks) >= MAX_COUNTED_OBJECTS;
}

int64_t setbacks_of(const Object *object)
{
    const int64_t *counter = find_counter(object);
    return counter ? *counter : is_full() ? -1 : 0;
}

static int64_t uncounted;

static int64_t *counter_for(const Object *object)
{
    int64_t *counter = find_counter(object);
    if (counter || is_full())
        return counter ?: &uncounted;
    if (!setbacks)
        setbacks = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(setbacks, (void *)object_id(object), counter = g_new0(int64_t, 1));
    return counter;
}

/* Compare-and-set */

/* A thread that spins fails on the same object again and again. */
void count_failure(const Object *holder)
{
    static int64_t latest_id, *counter;
    const Class *class = object_class(holder);
    int64_t id = object_id(holder);
    if (id != latest_id)
        counter = class->is_user || g_str_has_prefix(class->name, ATOMIC_PACKAGE)
                      ? counter_for(holder)
                      : &uncounted;
    latest_id = id;
    ++*counter;
}

static bool only_passes_on(const Class *class)
{
    return g_str_has_prefix(class->name, ATOMIC_PACKAGE) ||
           g_str_has_prefix(class->name, "java/lang/invoke/") ||
           g_str_has_suffix(class->name, "/misc/Unsafe");
}

void announce_compare_and_set(const CompareAndSet *attempt, EventKind kind)
{
    Method *caller = NULL;
    FOR_EACH_FRAME(frame, machine.thread) {
        caller = frame->method;
        if (!only_passes_on(caller->owner))
            break;
    }
    compare_and_set_at_event = attempt;
    event_deliver(&(Event){
        .kind = kind, .object = attempt->holder, .thread = machine.thread, .method = caller});
    compare_and_set_at_event = NULL;
}

/* Thread pools */

/* The method that has submitted the task, if that is the program's own. */
static Method *submitter(void)
{
    FOR_EACH_FRAME(frame, machine.thread)
        if (frame->method->owner->is_user)
            return frame->method;
    return NULL;
}

/* addWorker(Runnable firstTask, boolean core) */
static void on_worker_added(Frame *frame, const Slot *result)
{
    if (result && result->i)
        RAISE(EVENT_POOL_GROW, .object = frame->slots[0].ref, .thread = machine.thread,
              .method = submitter(),
              .cause = !frame->slots[1].ref ? "no task"
                       : frame->slots[2].i  ? "core"
                                            : "queue full");
}

static const char *without_outer_names(const char *name)
{
    const char *nested = strrchr(name, '$'), *simple = strrchr(name, '/');
    return nested ? nested + 1 : simple ? simple + 1 : name;
}

/* The pool's state is in the top bits of `ctl`, and only a running pool's is negative. */
static void on_rejection(Frame *frame)
{
    Object *pool = frame->slots[0].ref;
    ++*counter_for(pool);
    RAISE(EVENT_POOL_REJECT, .object = pool, .thread = machine.thread, .method = submitter(),
          .name = without_outer_names(object_class(PEEK_REF(pool, "handler"))->name),
          .cause = FIELD(int32_t, PEEK_REF(pool, "ctl"), "value") < 0 ? "full" : "shut down");
}

void hook_thread_pool(Class *class)
{
    static const MethodHooks adding = {.leave = on_worker_added},
                             rejecting = {.enter = on_rejection};
    if (class->name != SYMBOL("java/util/concurrent/ThreadPoolExecutor"))
        return;
    for (Method *method = class->methods; method < class->methods + class->method_count; method++)
        if (method->name == SYMBOL("addWorker") || method->name == SYMBOL("reject"))
            method->hooks = method->name == SYMBOL("reject") ? &rejecting : &adding;
}
