/* A method's bytecode as expression trees. The code is run once, from top to bottom, with the
 * instruction that pushed each operand on the stack in place of its value. */
#pragma once

#include "engine/classfile/instruction.h"
#include "engine/model/class.h"

typedef struct Operation {
    Instruction instruction;
    const struct Operation *previous;    /* in the code, or NULL */
    const struct Operation *constructor; /* the call that initialises the object of a `new` */
    uint16_t stack_depth;                /* in slots, before it runs */
    bool is_handler;                     /* an exception handler starts here */

    /* What pushed each slot that it pops, deepest first. NULL where that depends on the path taken,
     * as after `c ? x : y`. dup and its kin have no inputs, and are nobody's. */
    int input_count;
    const struct Operation *inputs[];
} Operation;

/* NULL unless an instruction that can be reached starts there. Methods are analysed once. */
const Operation *operation_at(const Method *method, uint32_t pc);

/* The next in the code; the first after NULL, and NULL after the last. */
const Operation *operation_after(const Method *method, const Operation *operation);

#define FOR_EACH_OPERATION(each, method)                              \
    for (const Operation *each = operation_after(method, NULL); each; \
         each = operation_after(method, each))

static inline OpcodeFamily operation_family(const Operation *operation)
{
    return opcode_info[operation->instruction.opcode].family;
}

/* What pushed the value on top, which may fill two slots. */
static inline const Operation *operation_last_input(const Operation *operation)
{
    return operation->inputs[operation->input_count - 1];
}
