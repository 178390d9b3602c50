/* What just ran. Before a visible bytecode runs, the debug agent has its inputs recorded here; at
 * the next stop, the frame shows what came of them. */
#pragma once

#include "engine/model/machine.h"
#include "engine/protocol/schema/overview.h"

/* Records the bytecode that the innermost frame is about to run. */
void recent_record(void);
void recent_forget(void);
bool recent_is_known(void);

/* NULL if it is not known. */
const Executed *inspect_recent(void);

/* The entry of this class's constant pool that it named, or 0. */
uint32_t recent_constant(const Class *class);

/* The field that an instruction names, if its class is loaded. Nothing is resolved. */
const Field *inspect_named_field(const Method *method, uint16_t constant);

/* The slots that the innermost frame's next instruction will pop, deepest first. */
const Slot *inspect_next_inputs(const Instruction *instruction);

typedef struct {
    char kind; /* 0 if what is stored is no value of Java's */
    Slot value;
    bool has_before;
    Slot before;
} Store;

/* What that instruction will do, if it is iinc or stores into a local, a field or an element. */
Store inspect_next_store(const Instruction *instruction);
