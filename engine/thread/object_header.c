#include "engine/thread/object_header.h"

#include "engine/heap/heap.h"
#include "engine/thread/stack_lock.h"

/* Where Linux would put a thread's stack and a malloc'd record. */
#define STACKS_START UINT64_C(0x700000000000)
#define MONITORS_START UINT64_C(0x560000000000)

enum {
    STACK_SHIFT = 30, /* no stack is larger */
    STACK_COUNT = 1 << 14,
    MONITOR_SPACING = 256,
};

static void write_hash(Object *object)
{
    MarkWord *header = monitor_of(object) ? &monitor_of(object)->header : &object->mark;
    *header = mark_hashed(*header, heap_is_system(object));
}

/* In HotSpot, the owner could be copying the header out of its lock record at that very moment. So
 * a header that lies in a frame is never written to, and moves into a monitor first. */
int32_t object_hash(Object *object)
{
    if (!mark_is_hashed(object->mark)) {
        if (stack_lock_of(object))
            monitor_inflate(object, "hash");
        write_hash(object);
        RAISE(EVENT_OBJECT_HASH, .object = object, .thread = machine.thread,
              .method = locking_method(),
              .facts = {{FACT(hash), .number = object_identity_hash(object)}});
    }
    return object_identity_hash(object);
}

int32_t object_try_hash(Object *object, uint64_t step)
{
    if (!mark_is_hashed(object->mark)) {
        if (stack_lock_of(object) || event_is_wanted(EVENT_OBJECT_HASH))
            return -1;
        write_hash(object);
        event_count_first_of(step);
    }
    return MAX(mark_hash(object->mark), 1);
}

uint64_t visible_stack_address(const Thread *thread, const void *address)
{
    return STACKS_START + ((uint64_t)(thread->id % STACK_COUNT) << STACK_SHIFT) +
           ((const char *)address - (const char *)thread->stack_start);
}

uint64_t visible_monitor_address(const Monitor *monitor)
{
    return MONITORS_START + monitor->number * MONITOR_SPACING;
}

uint64_t visible_mark_word(const Object *object)
{
    if (monitor_of(object))
        return visible_monitor_address(monitor_of(object)) | MARK_HEAVYWEIGHT;
    if (stack_lock_of(object))
        return visible_stack_address(lock_holder(object), stack_lock_of(object));
    return mark_without_spare_bits(object->mark);
}
