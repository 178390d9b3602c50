/* Subroutines (jsr and ret), which compilers used for `finally` until Java 6. */
#pragma once

#include "engine/classfile/classfile.h"

bool method_has_subroutines(const MethodInfo *method);

/* By pc, whether a ret may yet be reached from there, passing over calls of subroutines. Elsewhere
 * a return address left in a local is of no more use, and forgetting it lets paths merge again.
 * NULL if the method has no jsr. Its targets must be instructions. Free the result. */
bool *subroutine_interiors(const MethodInfo *method);
