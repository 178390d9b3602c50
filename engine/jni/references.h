/* JNI references. A library never holds an object's address, which would change with every
 * collection, but an index into one of two tables: its thread's locals, or the globals.
 *
 *     reference:  | index | type: 2 |          0 is null */
#pragma once

#include "engine/jni/call.h"

/* As GetObjectRefType numbers them. */
typedef enum {
    JNI_INVALID,
    JNI_LOCAL,
    JNI_GLOBAL,
    JNI_WEAK,
} ReferenceType;

/* JNI_INVALID for null, and for what is no reference. */
ReferenceType reference_type(uint64_t reference);
/* Ends the run if the reference is not valid. */
Object *reference_object(uint64_t reference);
void reference_delete(uint64_t reference);

enum {
    REFERENCE_TYPE_BITS = 2
};

/* References are returned in slots, as handlers return them. */
static inline Slot reference_encode(uint64_t index, ReferenceType type)
{
    return (Slot){.bits = index << REFERENCE_TYPE_BITS | type};
}

/* For one more item. */
#define MAKE_ROOM(items, count, capacity)                                     \
    do {                                                                      \
        if (G_UNLIKELY((count) == (capacity))) {                              \
            (capacity) = MAX(2 * (capacity), 16);                             \
            (items) = g_realloc_n(items, capacity, sizeof(typeof(*(items)))); \
        }                                                                     \
    } while (0)

static inline Slot local_new(Object *object)
{
    if (!object)
        return NO_VALUE;
    JniThread *thread = jni_thread(machine.thread);
    MAKE_ROOM(thread->locals, thread->local_count, thread->local_capacity);
    thread->locals[thread->local_count] = object;
    return reference_encode(thread->local_count++, JNI_LOCAL);
}

Slot global_new(Object *object, ReferenceType type);

/* Opens a frame of locals, and returns how many frames there were before. */
static inline uint32_t locals_push_frame(void)
{
    JniThread *thread = jni_thread(machine.thread);
    MAKE_ROOM(thread->frame_starts, thread->frame_count, thread->frame_capacity);
    thread->frame_starts[thread->frame_count] = thread->local_count;
    return thread->frame_count++;
}

static inline void locals_pop_to(uint32_t depth)
{
    JniThread *thread = machine.thread->jni;
    thread->local_count = thread->frame_starts[depth];
    thread->frame_count = depth;
}

uint32_t locals_depth(void);

typedef struct {
    Object *object;
    ReferenceType type; /* JNI_INVALID while the entry is free */
    uint32_t maker;     /* the id of the native method that made it */
    uint32_t next_free;
    bool is_users;
} GlobalReference;

const GlobalReference *globals_list(uint32_t *count);
