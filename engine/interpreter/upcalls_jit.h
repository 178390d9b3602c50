/* Upcalls that tell the JIT what the interpreter has learnt. All are defined in engine/jit. */
#pragma once

#include "engine/model/thread.h"

/* The innermost frame has just been entered, or has gone round a loop, and its counters have
 * passed the threshold. */
void jit_compile_hot(Frame *frame, bool at_loop);
/* Its method is compiled, but there is no machine code that starts where it is. */
void jit_compile_entry_point(const Frame *frame, bool at_loop);
/* A compiled method has a new fact: a receiver, or else a block. */
void jit_uncommon_trap(const Frame *frame, const Class *receiver);
/* The instruction at the frame's pc has thrown for the first time. */
void jit_check_failed(const Frame *frame);
/* Some compiled method's `uses_raw_memory` has just been set. */
void jit_raw_memory_used(void);
/* This method's `uses_private_memory` has. */
void jit_private_memory_used(const Method *method);
/* Deoptimises code that left out an instruction which has been linked since. */
void jit_check_links(void);
/* Uninstalls the machine code of these methods, as for interpreter_forget_watches(). */
void jit_forget_code(const Method *only, bool library);
/* The method is being unloaded. */
void jit_release(const Method *method);
/* Not for C: where machine code calls a method that has none. */
void jit_call_interpreter(void);
