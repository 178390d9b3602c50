/* What differs between JDK 17, 21 and 25, by the release that brought it. Where a difference takes
 * more than a choice, the code for it is in engine/natives/releases.c. */
#pragma once

#include "engine/model/machine.h"

typedef enum {
    /* "wrong name" gives the name that was asked for first. */
    SINCE_WRONG_NAME_ORDER = 21,
    /* NoSuchFieldError names the class and the field's type. */
    SINCE_LONG_FIELD_ERROR = 21,
    /* linkCallSite and linkDynamicConstant take no constant's index. */
    SINCE_LINKING_WITHOUT_INDEX = 21,
    /* JNI's constructor of DirectByteBuffer takes a long capacity. */
    SINCE_LONG_BUFFER_CAPACITY = 21,
    /* A thread dump gives the host's thread id in decimal, and twice. */
    SINCE_DECIMAL_THREAD_ID = 21,
    /* The error for a class that a sealed one does not permit gives the reason. */
    SINCE_SEALED_REASON = 25,
    /* Conflicting and abstract default methods have new errors. */
    SINCE_DEFAULT_METHOD_ERRORS = 25,
    /* ClassLoader.findNative takes the class and the Java name too. */
    SINCE_FIND_NATIVE_WITH_CLASS = 25,
} ReleaseChange;

static inline bool release_has(ReleaseChange change)
{
    return machine.release >= (int)change;
}

static inline int32_t release_jni_version(void)
{
    return (machine.release >= 24 ? 24 : machine.release >= 21 ? 21 : 10) << 16;
}
