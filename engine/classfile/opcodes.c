#include "engine/classfile/opcodes.h"

#include <stddef.h>

enum {
    CONTROL_NEXT = OPCODE_CONTINUES,
    CONTROL_MAY_THROW = OPCODE_CONTINUES | OPCODE_THROWS,
    CONTROL_BRANCH = OPCODE_CONTINUES | OPCODE_JUMPS,
    CONTROL_GOTO = OPCODE_JUMPS,
    CONTROL_SWITCH = OPCODE_JUMPS | OPCODE_SWITCHES,
    CONTROL_THROW = OPCODE_THROWS,
    CONTROL_LEAVE = 0,
};

/* By format. */
enum {
    LENGTH_NONE = 1,
    LENGTH_BYTE = 2,
    LENGTH_SHORT = 3,
    LENGTH_LOCAL = 2,
    LENGTH_IINC = 3,
    LENGTH_CONSTANT_BYTE = 2,
    LENGTH_CONSTANT = 3,
    LENGTH_DIMENSIONS = 4,
    LENGTH_INTERFACE_CALL = 5,
    LENGTH_DYNAMIC_CALL = 5,
    LENGTH_ARRAY_TYPE = 2,
    LENGTH_BRANCH = 3,
    LENGTH_BRANCH_WIDE = 5,
    LENGTH_TABLE_SWITCH = 0,
    LENGTH_LOOKUP_SWITCH = 0,
    LENGTH_WIDE = 0,
};

const OpcodeInfo opcode_info[256] = {
#define X(NAME, name, format, family, pops, pushes, control, general, implied)                   \
    {name,         pops,    pushes,         FORMAT_##format, FAMILY_##family, CONTROL_##control, \
     OP_##general, implied, LENGTH_##format},
    OPCODES(X)
#undef X
};

Shuffle opcode_shuffle(uint8_t opcode)
{
    static const Shuffle shuffles[] = {
        [0] = {1, ""},
        [OP_POP2 - OP_POP] = {2, ""},
        [OP_DUP - OP_POP] = {1, "00"},
        [OP_DUP_X1 - OP_POP] = {2, "101"},
        [OP_DUP_X2 - OP_POP] = {3, "2012"},
        [OP_DUP2 - OP_POP] = {2, "0101"},
        [OP_DUP2_X1 - OP_POP] = {3, "12012"},
        [OP_DUP2_X2 - OP_POP] = {4, "230123"},
        [OP_SWAP - OP_POP] = {2, "10"},
    };
    return shuffles[opcode - OP_POP];
}
