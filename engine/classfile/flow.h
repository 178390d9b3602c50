/* What each slot of a frame holds before each instruction, found by following the method's control
 * flow. The collector finds its roots by it, and the views name their values by it. No class is
 * loaded: all references are one kind. The code must be well formed. */
#pragma once

#include "engine/classfile/classfile.h"
#include "engine/classfile/instruction.h"

enum {
    FLOW_UNREACHABLE = UINT16_MAX
};

/* The operand stack's depth in slots before each instruction, by pc; FLOW_UNREACHABLE elsewhere.
 * Free the result. */
uint16_t *flow_stack_depths(const ClassFile *file, const MethodInfo *method);

/* How many operand slots an instruction takes and leaves. */
typedef struct {
    int pops, pushes;
} StackEffect;

StackEffect flow_stack_effect(const ClassFile *file, const Instruction *instruction);
/* The same, and quicker, for a call. */
StackEffect flow_call_effect(const ClassFile *file, const Instruction *call);

/* A slot's kind is 'I', 'F', 'J', 'D', 'L', or one of these. */
enum {
    SLOT_UNUSABLE = '-',      /* never written, or of different kinds on different paths */
    SLOT_SECOND_HALF = '+',   /* follows a long or double, whose whole value is in the first slot */
    SLOT_RETURN_ADDRESS = 'R' /* the pc after a jsr */
};

typedef struct Flow Flow;

Flow *flow_new(const ClassFile *file, const MethodInfo *method);
void flow_free(Flow *flow);

/* A string of max_locals kinds and then one for each operand slot, valid until the next call on
 * this flow. Inside a subroutine the kinds depend on who called it, so the frame's `locals` and
 * `operands` are read for return addresses. A local counts until it is overwritten, used or not.
 * `locals` and `operands` may be NULL; such locals are then unusable. */
const char *flow_slot_kinds(Flow *flow, uint32_t pc, const uint64_t *locals,
                            const uint64_t *operands);
