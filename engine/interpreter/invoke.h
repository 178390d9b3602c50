/* Pushing and popping frames, for the ops and for the slow path alike. */
#pragma once

#include "engine/interpreter/code.h"

/* Whether `frame` can be a frame of this method, with its locals at `slots`. */
static inline bool frame_fits(const Frame *frame, const Slot *slots, const Method *method)
{
    return (const void *)(slots + method->frame_slots) <= (const void *)frame;
}

/* Initialises a frame that was just pushed, so that collections and queries can read it. */
static inline void frame_settle(Frame *frame)
{
    frame->op = NULL;
    frame->pc = 0;
    frame->is_compiled = false;
    if (frame->method->access & ACC_SYNCHRONIZED)
        *frame_lock(frame) = NULL;
}

/* For a guarded method: takes its lock, and so on. Leaving undoes it, and may throw. `result` is
 * NULL when an exception is passing. */
void frame_guard(Frame *frame);
void frame_unguard(Frame *frame, const Slot *result);

/* The method that an intrinsic's frame turns into, or NULL with an exception pending. */
Method *intrinsic_target(const Frame *frame);
/* Binds a native method; throws for an abstract one. */
bool method_bind(Method *method);

/* Interface calls share one cache of recent selections. A key is the receiver's class id together
 * with selection_key(), which stands for the method and the interface that it was named through. */
typedef struct {
    uint64_t key;
    Method *method;
} Selection;

enum {
    SELECTION_BITS = 12
};

extern Selection selections[1 << SELECTION_BITS];

static inline uint64_t selection_key(const Class *named, const Method *method)
{
    return ((uint64_t)named->id * MAX_METHODS + method->id) * MAX_CLASSES;
}

/* The class id is only added, so that machine code can have the rest worked out beforehand. */
static inline uint32_t selection_index(uint64_t key)
{
    uint64_t hash = key / MAX_CLASSES * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SELECTION_BITS);
    return (hash + key) % (1 << SELECTION_BITS);
}

/* Selects the method for a whole key and caches it. NULL if the call would throw. */
Method *selection_make(uint64_t key);

/* The slow path for the invoke and return instructions. */
Exit step_invoke(Frame *frame, const Instruction *invoke);
Exit step_return(Frame *frame, Slot *top);
/* Enters the method of the innermost frame, which was just pushed. */
Exit enter_pushed_frame(void);
