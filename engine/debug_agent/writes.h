/* Finding the writes to one field or array element. Most are seen before they happen: a bytecode, a
 * call of System.arraycopy, or a call of Unsafe, where reflection and variable handles end up.
 * Other native methods report theirs afterwards. */
#pragma once

#include "engine/model/class.h"

typedef struct {
    Symbol class, field; /* the class may be NULL; so is the field, for an element */
    int64_t object;      /* 0 for any */
    int64_t index;
} WriteTarget;

/* Whether this bytecode could ever write the target. */
bool write_is_possible(const WriteTarget *target, const Method *method, uint32_t pc);

/* Whether the innermost frame's next bytecode will. */
bool write_is_next(const WriteTarget *target);

/* Whether the target is among these bytes of an object. */
bool write_covers(const WriteTarget *target, Object *holder, const void *start, size_t size);
