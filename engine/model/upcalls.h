/* A folder of the engine includes only the folders below it. These few functions are the
 * exceptions: what a lower floor needs from a higher one, by the floor that defines it. */
#pragma once

#include "engine/model/roots.h"

/* engine/heap */
void strings_sweep(Survivor survivor, void *data, bool with_system);

/* engine/thread */
void monitors_visit(RootVisitor visit, void *data);
/* Makes runnable every idle thread that waits for `reason`: see thread_await(). */
void threads_signal(const void *reason);
/* For work that takes long but no steps: the others, sleepers too, run before the next bytecode. */
void scheduler_end_turn(void);

/* engine/loader */
size_t metaspace_used(void);
/* Forgets the classes and loaders that a full collection found dead, by their mirrors and weak
 * handles. Call it after roots_sweep_weak(), once no dead object's size is needed any more. */
void classes_unload(bool (*is_alive)(Object *mirror, void *data), void *data);

/* engine/interpreter */
/* Runs exactly this method, with no dispatch and no class initialisation, on the current thread.
 * `args` has method->argument_slots slots, and is copied before anything can move. */
Slot java_call(Method *method, const Slot *args);
/* Gives a new method its entry, and frees what the interpreter made for a dying one. */
void interpreter_adopt(Method *method);
void interpreter_release(Method *method);
/* Has its ops and machine code made afresh, because what its calls must check has changed. */
void interpreter_retranslate(Method *method);

/* engine/jit */
/* Deoptimises the code that took a method which this class overrides for the only one. */
void jit_class_defined(Class *class);

/* engine/record_replay */
/* The machine's monotonic clock in nanoseconds. Reading it is an input. */
int64_t input_clock(void);
/* Wakes the threads whose outside calls can go on. With `wait`, no thread can run: it returns once
 * one can, or the clock has reached `deadline`. */
void input_poll(bool wait, int64_t deadline);
bool inputs_are_replayed(void);
/* The VM prints this itself, on descriptor 1 or 2. A replay prints nothing. */
void vm_print(int fd, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The VM reads or writes a file itself: `fetch` runs only in the live run, and a replay gets the
 * same bytes, or NULL. */
GBytes *input_fetch(GBytes *(*fetch)(void *data), void *data);

/* engine/jni */
/* As the thread ends. */
void jni_release_thread(Thread *thread);
void jni_roots_visit(RootVisitor visit, void *data);
void jni_roots_sweep(Survivor survivor, void *data);

/* engine/natives */
/* Leave a new exception pending. The class name has slashes; a NULL format gives no message. */
void throw_new(const char *class_name, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, with the pending exception as its cause. */
void throw_caused(const char *class_name, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* These two run no Java code and need no room in the program heap. */
void throw_stack_overflow(void);
void throw_out_of_memory(const char *message);
/* Sets method->native, or throws UnsatisfiedLinkError. */
bool native_bind(Method *method);
/* Copies thread->state into its java.lang.Thread. Runs no Java code and allocates nothing. */
void java_thread_publish_state(Thread *thread);
/* Whether its java.lang.Thread's interrupt flag is set. */
bool java_thread_is_interrupted(const Thread *thread);
/* Fills in what the library expects the VM to have put in a new java.lang.Class. */
void mirror_complete(Class *class);
/* Marks as native those methods of a JDK class that the machine carries out itself. */
void natives_replace_methods(ClassFile *file);
/* Hands a new object to java.lang.ref.Finalizer. */
void finalizer_register(Object *object);
