/* Finds where a method indexes an array, a list or a string with a variable. */
#pragma once

#include "engine/model/class.h"

typedef enum {
    EXPRESSION_CONSTANT,
    EXPRESSION_LOCAL,
    EXPRESSION_FIELD,   /* of `left`, or a static if there is none */
    EXPRESSION_ELEMENT, /* left[right], left.get(right) */
    EXPRESSION_OFFSET,  /* left + number */
} ExpressionKind;

/* NULL stands for any other expression. */
typedef struct Expression {
    ExpressionKind kind;
    int32_t number; /* the constant, the local's slot, or the field's place in the constant pool */
    uint32_t pc;    /* where a local is loaded, which tells what variable the slot holds */
    const struct Expression *left, *right;
} Expression;

typedef struct {
    const Expression *indexed;
    const Expression *variable; /* a local or a field */
} IndexUse;

/* Of IndexUse. It is found once, and kept. */
const GArray *index_uses(const Method *method);
