/* Sets of instructions, each kept as a GArray of BytecodeRange. */
#pragma once

#include "engine/model/class.h"

/* The instructions of a method from `start` up to `end`. */
typedef struct {
    Method *method;
    uint32_t start, end;
} BytecodeRange;

void bytecodes_add(GArray *ranges, Method *method, uint32_t start, uint32_t end);
bool bytecodes_contain(const GArray *ranges, const Method *method, uint32_t pc);
