/* Finding the writes to one field or array element. Most are seen before they happen: a bytecode, a
 * call of System.arraycopy, or a call of Unsafe, where reflection and variable handles end up.
 * Other native methods report theirs afterwards. */
#pragma once

#include "engine/classfile/instruction.h"
#include "engine/model/class.h"

typedef struct {
    Symbol class, field; /* the class may be NULL; so is the field, for an element */
    int64_t object;      /* 0 for any */
    int64_t index;
    uint8_t store; /* the one opcode that stores into such an array, or 0 if that is not known */
} WriteTarget;

/* For an array's type as source writes it, which may be NULL. */
uint8_t array_store_opcode(const char *type);

/* Whether this bytecode could ever write the target. */
bool write_is_possible(const WriteTarget *target, const Method *method, uint32_t pc);

/* Whether the innermost frame's next bytecode will. */
bool write_is_next(const WriteTarget *target);

/* The same, for a next instruction that could, and the slots that it will pop. */
bool write_hits(const WriteTarget *target, const Instruction *instruction, const Slot *inputs);

/* Where the target lies in an object, or among the statics for NULL. NULL if it is not there. */
const void *write_target_address(const WriteTarget *target, const Object *holder, char *kind);

/* Whether the target is among these bytes of an object. */
bool write_covers(const WriteTarget *target, Object *holder, const void *start, size_t size);
