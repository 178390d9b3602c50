/* The JNIEnv: the table of functions that a library calls. All threads share one. */
#pragma once

#include "engine/jni/call.h"

extern void *const *jni_functions;

static inline void *jni_env(void)
{
    return &jni_functions;
}

/* The JavaVM. */
void *jni_vm(void);

const char *jni_function_name(uint32_t function);
/* The letters for its parameters: see functions.h. */
const char *jni_parameters(uint32_t function);
/* The text or the member's name that a request mentions first, or "". */
const char *jni_subject(const JniRequest *request);

Slot jni_handle(const JniRequest *request);

/* C leaves rubbish above a value that is narrower than its register. This makes it a Java value. */
Slot jni_narrow(Slot value, char kind);
