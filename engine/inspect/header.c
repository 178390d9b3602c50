#include "engine/inspect/header.h"

#include "engine/heap/collection.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/topics.h"
#include "engine/thread/object_header.h"
#include "engine/thread/stack_lock.h"

enum {
    MAX_NAMES = 6,
    MAX_FRAMES = 4,
    LARGEST_SPACE_TO_WALK = 4 << 20,
};

ThreadQueue inspect_thread_queue(const GQueue *threads)
{
    ThreadQueue queue = {.count = threads->length};
    for (const GList *link = threads->head; link && queue.names.count < MAX_NAMES;
         link = link->next)
        REPLY_ADD(queue.names, reply_keep(inspect_thread_name(link->data)));
    return queue;
}

/* Records and frames both come innermost first, so one pass pairs them. */
static void put_frames(HeaderRecord *record, const Thread *owner, const Object *object)
{
    int64_t level = 0;
    FOR_EACH_FRAME(frame, owner)
        level++;
    g_autoptr(GArray) found = g_array_new(false, false, sizeof(LockingFrame));
    int64_t left = stack_lock_count(owner, object);
    const StackLock *lock = owner->locks;
    FOR_EACH_FRAME(frame, owner) {
        level--;
        for (; lock && lock >= frame_locks(frame); lock = lock->previous)
            if (heap_current(lock->object) == object && left-- <= MAX_FRAMES)
                g_array_prepend_vals(
                    found,
                    &(LockingFrame){.running = inspect_method(frame->method), .level = level}, 1);
    }
    for (guint i = 0; i < found->len; i++)
        REPLY_ADD(record->frames, g_array_index(found, LockingFrame, i));
}

static void put_lock(HeaderRecord *record, const Object *object)
{
    const Thread *owner = lock_holder(object);
    const Monitor *monitor = monitor_of(object);
    if (owner) {
        record->owner = reply_keep(inspect_thread_name(owner));
        record->owner_id = owner->id;
        record->entries = monitor ? monitor->entries : stack_lock_count(owner, object);
        put_frames(record, owner, object);
    }
    if (monitor)
        record->monitor =
            REPLY_COPY((MonitorRecord){monitor->cause, inspect_thread_queue(&monitor->entering),
                                       inspect_thread_queue(&monitor->waiting)});
}

/* What is left of the object where it was, if this collection has copied it. In a large heap it is
 * known only as it is copied. */
static const Object *old_copy_of(const Object *object)
{
    const Event *event = stop_context.event;
    if (!collection.is_evacuating)
        return NULL;
    if (event && event->kind == EVENT_GC_MOVE && event->object == object)
        return collection.edge.origin;
    size_t walked = 0;
    FOR_EACH_SPACE(space) {
        walked += space->is_condemned ? space_used(space) : 0;
        if (!space->is_condemned || walked > LARGEST_SPACE_TO_WALK)
            continue;
        FOR_EACH_BLOCK(block, space)
            if (is_forwarded(block) && forwardee(block) == object)
                return block;
    }
    return NULL;
}

static ReferenceBits reference_bits(Object *object)
{
    bool is_compressed = references_are_compressed();
    int64_t stored = 0;
    heap_slot_set((HeapSlot *)&stored, object);
    return (ReferenceBits){.bytes = (int64_t)heap_slot_size(),
                           .stored = stored,
                           .shift = is_compressed ? COMPRESSION_SHIFT : 0,
                           .base = (int64_t)reference_encoding.base,
                           .address = (intptr_t)object};
}

HeaderRecord inspect_header(Object *object)
{
    const Object *old = old_copy_of(object);
    HeaderRecord record = {
        .object = inspect_reference(object),
        .lock = (LockState)mark_lock_bits((old ?: object)->mark),
        .word = (int64_t)(old ? old->mark.bits : visible_mark_word(object)),
        .header = (int64_t)mark_without_spare_bits(mark_header(object->mark)),
        .hashed = mark_is_hashed(object->mark),
        .hash = mark_hash(object->mark),
        .age = mark_age(object->mark),
        .reference = reference_bits(object),
    };
    put_lock(&record, object);
    return record;
}
