/* Writes an expression tree (operations.h) as Java, with the names of the debug information. What
 * cannot be rebuilt, or is too long, becomes "…". Free the results, which are NULL for expressions
 * that the compiler made up, such as the index of a for-each loop. */
#pragma once

#include "engine/inspect/operations.h"

/* Gives the text to put in place of input `slot` of an operation, or NULL to leave it as it is. */
typedef const char *(*Substitute)(const Operation *operation, int slot, const void *data);

typedef struct {
    const Method *method;
    Substitute substitute; /* or NULL */
    const void *data;
} Decompiler;

/* The value that an operation pushes, or the variable that it stores into. */
char *decompile(const Decompiler *decompiler, const Operation *operation);

/* The first letter of the type of what it pushes; 0 if only the run can tell. */
char operation_kind(const Method *method, const Operation *operation);

/* A conditional branch, as the source has it: javac mostly jumps if the condition is false. */
typedef struct {
    const Operation *comparison; /* what pops the two sides: the branch, or an lcmp before it */
    const char *relation;        /* "<"; NULL if the operand is a boolean */
    const char *constant;        /* "0" or "null" for a right side that is implied */
    char kind;                   /* 'C' or 'Z' if the sides are such ints, otherwise 0 */
    bool jumps_if_true;
} BranchTest;

bool operation_is_test(const Operation *operation);
BranchTest branch_test(const Method *method, const Operation *branch);
char *decompile_test(const Decompiler *decompiler, const BranchTest *test);

/* Whether a call only boxes or unboxes a value. */
bool operation_is_boxing(const Method *method, const Operation *call);
