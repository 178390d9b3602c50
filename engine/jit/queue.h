/* The compile queue. The machine's thread parses a method, since that reads the machine's state.
 * The passes and the code generator read only the graph, so a compiler thread runs them while the
 * program goes on in the interpreter.
 *
 * When the code arrives depends on the host. Nothing else does: the compilation counts from the
 * step at which it was parsed, and whoever needs one of its results waits for it. */
#pragma once

#include "engine/jit/compiler.h"

void queue_init(void);
/* Takes the graph of a job that has been parsed. Its code is pending from now on. Under -Xbatch it
 * is finished at once. */
void queue_add(Job *job);
/* Takes over the code that the compiler thread has finished. */
void queue_collect(void);
/* The interpreter is standing in for this method's code, so that should come next. */
void queue_prefer(const Method *method);
/* Returns when the code is no longer pending. */
void queue_finish(MachineCode *code);
/* The same for all pending code that holds this method. */
void queue_finish_holders(const Method *method);
/* Nobody will run this code any more. */
void queue_cancel(MachineCode *code);
