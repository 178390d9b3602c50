/* Binding a native method to a C function in a library, and calling it through libffi. */
#pragma once

#include "engine/model/class.h"

/* Looks for its function, and sets method->native. False if there is none, or the search threw. */
bool binding_find(Method *method);
/* For RegisterNatives. A NULL function unbinds the method. */
void binding_set(Method *method, void *function, Symbol library);

/* The path of the library that a native method is bound to, or NULL if it is the VM's own. */
Symbol binding_library(const Method *method);

/* Whether the running native works on arrays in place: see binding.c. */
bool binding_lends_arrays(const Method *method);
