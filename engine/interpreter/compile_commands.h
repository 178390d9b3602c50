/* -XX:CompileCommand=exclude,Main::run keeps a method from the compiler, `compileonly` keeps all
 * others from it, and `dontinline` keeps a method from being inlined. A * stands for any letters.
 */
#pragma once

#include "engine/model/class.h"

void compile_commands_init(void);
bool compile_commands_exclude(const Method *method);
bool compile_commands_forbid_inlining(const Method *method);
