/* -XX:+PrintCompilation and -XX:+PrintInlining, in the shape that HotSpot prints them. */
#pragma once

#include "engine/jit/compiler.h"

/* One that was just made, or just undone. */
void log_compilation(const Compilation *compilation);
/* Warns once. */
void log_full_cache(void);
