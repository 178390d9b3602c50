/* The engine exports functions with the names of some in the C library, so the JDK's libraries and
 * the user's get the engine's instead. Called by the engine itself, they are the real calls. */
#pragma once

#include "engine/jni/call.h"

#include <dlfcn.h>

/* Defines interposed_NAME, which the linker knows as NAME. */
#define INTERPOSE(type, name, ...)                      \
    type interposed_##name(__VA_ARGS__) __asm__(#name); \
    type interposed_##name(__VA_ARGS__)

/* The C library's function. */
#define REAL(name)                                         \
    ({                                                     \
        static __typeof__(name) *real_;                    \
        real_ ? real_ : (real_ = dlsym(RTLD_NEXT, #name)); \
    })

/* Lets the other Java threads run until one of the descriptors may be ready. */
static inline WaitOutcome park(const struct pollfd *fds, size_t count, int timeout_ms)
{
    call_current()->awaited = (Awaited){fds, count};
    return ASK(REQUEST_PARK, word_operand((uint32_t)timeout_ms)).i;
}
