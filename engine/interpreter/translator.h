/* What the two halves of the translator share: translate.c walks a method, and
 * translate_bytecodes.c makes the ops for each instruction.
 *
 * A load or a constant makes no op: the translator only notes where that operand can be found, and
 * the op that pops it reads it from there. An op whose result is stored at once writes to the local
 * itself. Operands are really pushed ("flushed") only where paths meet, before a call, and before
 * their source changes. */
#pragma once

#include "engine/interpreter/code.h"
#include "engine/interpreter/profile.h"

enum {
    MAX_PENDING_DEPTH = 8,
    /* For the second half of a long or double, which holds nothing. */
    NOWHERE = UINT16_MAX,
};

typedef struct {
    uint16_t slot;
    bool is_constant;
    Slot constant;
} StackValue;

/* A branch whose target may have no op yet. */
typedef struct {
    uint32_t op;
    bool is_counted; /* it closes a loop, and the JIT is on */
} Jump;

typedef struct {
    Method *method;
    const ClassFile *file;
    const uint8_t *bytecode;
    const Profile *profile; /* NULL while the JIT is off */
    uint16_t first_operand; /* the slot at the bottom of the operand stack */
    Place *places;
    /* By pc; NULL when translating one instruction. Set where an op must begin. */
    const bool *is_boundary;
    Instruction now;
    uint32_t next;      /* the pc after what has been translated */
    bool falls_through; /* to that pc, with `depth` operands */

    Op *ops;
    uint32_t op_count, op_capacity;
    uint32_t fixed_ops; /* these may be jumped past, so they must not change */
    Jump *jumps;
    uint32_t jump_count, jump_capacity;
    Pending *pendings;
    uint32_t pending_count, pending_capacity;
    Probe *probes;
    uint32_t probe_count, probe_capacity;

    uint32_t depth;
    uint32_t flushed; /* the operands below this depth are in their own slots */
    StackValue operands[MAX_PENDING_DEPTH + 4]; /* the others */
} Translator;

/* The address of one more element at the end of one of the translator's arrays. */
#define APPEND(t, name)                                                                           \
    ({                                                                                            \
        if (G_UNLIKELY((t)->name##_count == (t)->name##_capacity)) {                              \
            (t)->name##_capacity = 2 * (t)->name##_capacity + 64;                                 \
            (t)->name##s = g_realloc_n((t)->name##s, (t)->name##_capacity, sizeof *(t)->name##s); \
        }                                                                                         \
        &(t)->name##s[(t)->name##_count++];                                                       \
    })

static inline Op *emit(Translator *t, OpHandler handler)
{
    Op *op = APPEND(t, op);
    *op = (Op){.handler = handler, .pc = t->now.pc};
    return op;
}

/* Pushes all operands but the top `kept` slots. */
void flush_below(Translator *t, uint32_t kept);

/* Each makes the ops for `t->now`: the usual ones, or one that leaves it to the slow path. */
void translate_now(Translator *t);
void translate_difficult(Translator *t);

/* Whether the memory model is told of this instruction's access before it is made. */
bool access_is_observed(uint8_t opcode);
