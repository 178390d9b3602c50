/* Adds a name to those that the dynamic linker can bind, while the engine runs. The linker has no
 * call for that, so this makes a shared library that holds nothing but the name, and loads it. */
#pragma once

#include <stdbool.h>

bool dynamic_symbol_define(const char *name, void *function);
