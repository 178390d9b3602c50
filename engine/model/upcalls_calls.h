/* Upcalls that run Java code, or tell the execution engines that a method has come or gone. */
#pragma once

#include "engine/model/class.h"

/* Defined in engine/natives. False for the go-betweens of reflection and method handles. */
bool method_counts_as_caller(const Method *method);

/* Defined in engine/interpreter. */
/* Runs exactly this method, with no dispatch and no class initialisation, on the current thread.
 * `args` has method->argument_slots slots, and is copied before anything can move. */
Slot java_call(Method *method, const Slot *args);
/* Gives a new method its entry, and frees what the interpreter made for a dying one. */
void interpreter_adopt(Method *method);
void interpreter_release(Method *method);
/* Defined in engine/jit. Finishes the code that is pending. Call it before a class is freed, which
 * that thread may read, and before a fork, which would lose it. It starts again when there is work.
 */
void jit_stop_compiler_thread(void);
/* Has its ops and machine code made afresh, because what its calls must check has changed. */
void interpreter_retranslate(Method *method);
/* Whether its next bytecode is one before which a thread may stop for the collector. */
bool frame_is_at_poll(const Frame *frame);

/* Defined in engine/jit. */
/* Deoptimises the code that took a method which this class overrides for the only one. */
void jit_class_defined(Class *class);
/* For frame_below(). */
void jit_write_inlined_frames(Frame *innermost);

/* Defined in engine/natives. */
/* Sets method->native, or throws UnsatisfiedLinkError. */
bool native_bind(Method *method);
