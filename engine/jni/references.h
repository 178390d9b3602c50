/* JNI references. A library never holds an object's address, which would change with every
 * collection, but an index into one of two tables: its thread's locals, or the globals.
 *
 *     reference:  | index | type: 2 |          0 is null */
#pragma once

#include "engine/model/thread.h"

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

/* References are returned in slots, as handlers return them. */
Slot local_new(Object *object);
Slot global_new(Object *object, ReferenceType type);

/* Opens a frame of locals, and returns how many frames there were before. */
uint32_t locals_push_frame(void);
void locals_pop_to(uint32_t depth);
uint32_t locals_depth(void);

typedef struct {
    Object *object;
    ReferenceType type; /* JNI_INVALID while the entry is free */
    uint32_t maker;     /* the id of the native method that made it */
    uint32_t next_free;
    bool is_users;
} GlobalReference;

const GlobalReference *globals_list(uint32_t *count);
