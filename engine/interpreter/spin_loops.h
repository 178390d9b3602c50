/* A spin loop only waits for a field to change:
 *
 *     while (running) {}          while (this.state == 0) i++;
 *
 * Machine code goes round one a thousand million times a second, and a replay that reported each
 * of those reads would take minutes. But no other thread runs during a turn, so every round of it
 * is like the one before. Such a replay therefore counts them, and carries out only the last. */
#pragma once

#include "engine/interpreter/op.h"

typedef struct {
    uint32_t steps;    /* in a round */
    uint16_t counter;  /* the local that the body adds to */
    int32_t increment; /* 0 if the body is empty */
} SpinLoop;

/* Whether the body of a spin loop, with no watched bytecode, starts at `pc`. */
bool spin_loop_at(const Method *method, uint32_t pc, SpinLoop *loop);

/* Comes first in the body. `op->class_id` is the loop's steps, `op->a` its counter and `op->value`
 * the increment. */
OP(op_skip_rounds);
