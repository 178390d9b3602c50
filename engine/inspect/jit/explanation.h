/* The inside of a compilation. The machine code is the very code that was installed. The graphs are
 * not kept: the compiler is run again, with the same profile and the same choices of what to inline
 * and to leave out, and each pass is written down. */
#pragma once

#include "engine/jit/compiler.h"
#include "engine/protocol/schema/jit.h"

/* `params` are those of the topic "jit": `pass` names the one whose graph is wanted, with the graph
 * before it, and `entry` numbers an entry point. */
Explanation explain_compilation(const Compilation *compilation, const JitParams *params);
