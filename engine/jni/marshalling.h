/* The marshaller of a JNI function is the part that touches the library's memory, and so runs only
 * in the live run. It copies what the library passes into a request, asks for that to be handled,
 * and copies out what the library wants to read. It never changes the machine itself. */
#pragma once

#include "engine/jni/call.h"

/* `words` are the function's parameters after the JNIEnv. */
typedef Slot Marshaller(JniFunction function, const uint64_t *words);

#define DECLARE_MARSHALLER(name, shape, type, marshaller, ...) Marshaller marshal_##marshaller;
JNI_FUNCTIONS(DECLARE_MARSHALLER) /* NOLINT(readability-redundant-declaration): rows share them */
