/* The slow path: one bytecode at a time, on an exact operand stack. It resolves, initialises,
 * allocates, waits and throws; what is left after that, an op does. */
#pragma once

#include "engine/interpreter/op.h"

/* Counts and executes the next bytecode of the innermost frame. After a call or a return it may go
 * on further, as the budget allows. */
Exit step(Frame *frame);

/* checks.c */
/* Makes sure that the instruction's op will succeed, or throws. `top` is above the last operand. */
bool instruction_check(Method *method, const Instruction *instruction, const Slot *top);
void throw_null_pointer(void);

typedef enum {
    FIELD_USE_ALLOWED,
    FIELD_USE_WRONG_KIND, /* static for instance, or the reverse */
    FIELD_USE_FINAL_ELSEWHERE,
    FIELD_USE_FINAL_LATER,
} FieldMisuse;

FieldMisuse field_misuse(const Field *field, const Method *method, uint8_t opcode);

/* quicken.c */
/* A static method runs only on a thread that may use its class, even during initialisation. */
static inline bool may_use(const Class *class, const Method *method)
{
    return class->state == CLASS_INITIALIZED ||
           (class == method->owner && (method->access & ACC_STATIC));
}

/* The class that an instruction creates or tests for, if an op can do that now; otherwise NULL. */
Class *class_linked_by(const Method *method, const Instruction *instruction);

/* unwind.c */
/* Pops frames until one catches the pending exception. False on reaching the boundary instead. */
bool unwind(void);
