/* For each method, the code that holds it or calls it. When something about a method changes, only
 * that code has to be looked at. It is listed for as long as its compilation is valid or, for a
 * secondary entry point, while it is installed. */
#pragma once

#include "engine/jit/code.h"

void dependents_add(MachineCode *code);
void dependents_remove(MachineCode *code);
/* Of MachineCode, oldest first. With NULL for the method, it is all the code. */
const GList *dependents_of(const Method *method);
