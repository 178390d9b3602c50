/* Lightweight locks, which HotSpot 17 also calls stack locks. `synchronized` fills a lock record in
 * its frame (StackLock, in model/thread.h), moves the object's header there, and leaves the
 * record's address in the mark word. So the owner is the thread whose stack that address lies in.
 *
 *     frame:  | locals | displaced header, object | operands |
 *                        ^
 *     object:          | address of the record, 00 | class | fields |
 *
 * Entering again fills another record, whose header is 0. When that is not enough, the lock is
 * inflated (monitor.h); records then only tell which frames hold it. */
#pragma once

#include "engine/model/event.h"
#include "engine/thread/monitor.h"

/* What a record holds in place of a header. */
#define DISPLACED_EARLIER ((MarkWord){0})
#define DISPLACED_TO_MONITOR ((MarkWord){MARK_FORWARDED})

/* NULL unless the object has a lightweight lock. */
static inline StackLock *stack_lock_of(const Object *object)
{
    return mark_lock_bits(object->mark) == MARK_LIGHTWEIGHT ? mark_address(object->mark) : NULL;
}

static inline bool stack_holds(const Thread *thread, const StackLock *lock)
{
    return (const Slot *)lock >= thread->stack_start && (const Frame *)lock < thread->stack_end;
}

/* Whether the running thread has locked it, in either way. */
static inline bool lock_is_held(const Object *object)
{
    return monitor_of(object) ? monitor_of(object)->owner == machine.thread
                              : stack_holds(machine.thread, stack_lock_of(object));
}

/* In all of these, `first` is the frame's record for its synchronized method, or the first of those
 * for its blocks. */

void stack_lock_enter(StackLock *first, Object *object);
/* Leaves IllegalMonitorStateException pending if the thread is not the owner. */
void stack_lock_exit(StackLock *first, Object *object);

/* The same for the interpreter's ops and for machine code, in the bytecode that makes machine.steps
 * `step`. They return false, having done nothing, if there is anything to wait for, to wake, to
 * throw or to tell the observer. */
bool stack_lock_try_enter(StackLock *first, Object *object, uint64_t step);
bool stack_lock_try_exit(StackLock *first, Object *object, uint64_t step);

/* Frees the records of the innermost frame's blocks, and leaves their locks to monitors. It is for
 * an exception at a place where none was foreseen, which may skip a monitorexit. */
void stack_locks_give_up(const Frame *frame);

/* The rest change nothing, so queries may call them. */

/* The thread that has locked the object, in either way; or NULL. */
Thread *lock_holder(const Object *object);
/* How many of the thread's records are for this object. */
uint32_t stack_lock_count(const Thread *thread, const Object *object);

/* The records that a frame has in use, innermost first. */
#define FOR_EACH_FRAME_LOCK(each, thread, frame)                                      \
    for (const StackLock *each = (thread)->locks; each && each >= frame_locks(frame); \
         each = each->previous)                                                       \
        if ((const Slot *)each < frame_operands(frame))

/* The innermost method that is not one of Object's, such as wait(); or NULL. */
Method *locking_method(void);

#define RAISE_LOCK_EVENT(kind, locked, why)                                   \
    RAISE(kind, .object = (locked), .cause = (why), .thread = machine.thread, \
          .method = locking_method())
