/* The last two things to settle before machine code: where each value is kept, and when steps are
 * paid for. */
#pragma once

#include "engine/jit/ir/ir.h"

/* Registers by number, best first, for each of the two classes. */
typedef struct {
    const uint8_t *numbers;
    int count;
} RegisterClass;

/* Sets each value's location: a register, the slot that it came from, or a spill cell. Returns how
 * many values had to be spilled. */
int allocate_registers(Graph *graph, RegisterClass integers, RegisterClass floats);

/* A safepoint pays for the longest way to the next one, and leaves if the budget cannot cover it.
 * A branch onto a shorter way gets the difference back, as does a node that leaves. This sets
 * `prepaid` in each block and node. */
void plan_steps(Graph *graph);
