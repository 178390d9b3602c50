/* The inside of a compilation. Nothing of it is kept: the compiler is run again, with the same
 * profile and the same choices of what to inline, and each pass is written down. */
#pragma once

#include "engine/jit/compiler.h"
#include "engine/protocol/record.h"

/* `pass` names the one whose graph is wanted, with the graph before it; NULL is the last. */
GVariant *explain_compilation(const Compilation *compilation, const char *pass);
