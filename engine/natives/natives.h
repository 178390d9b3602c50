/* The machine's own native methods: those that need to know about classes, objects or threads, and
 * so cannot come from the JDK's libraries. Each file ends with a table of the ones it implements.
 *
 * A row names a method by its shape, which is its name and descriptor with every reference type
 * cut down to L. The shape thus spells out the function's `args`: `this` first unless the method
 * is static, and two slots for each J or D. */
#pragma once

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/model/text.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"

/* A row without a function names the class of the rows after it. An empty row ends the table. */
typedef struct {
    const char *shape;
    NativeFunction function;
} Native;

extern const Native intrinsics[], array_natives[], assertion_natives[], backtrace_natives[],
    caller_natives[], class_natives[], class_loader_natives[], constant_pool_natives[],
    invocation_natives[], member_natives[], memory_bean_natives[], thread_bean_natives[],
    method_handle_natives[], module_natives[], nesting_natives[], null_pointer_natives[],
    object_natives[], optional_natives[], reference_natives[], release_natives[],
    stack_walker_natives[], system_natives[], thread_natives[], unsafe_natives[];

/* The machine's own function for a native of the JDK, or NULL if a library has to supply it. */
NativeFunction native_find(const char *class_name, const MethodInfo *method);

/* For methods that have nothing to do in this machine. The result reads as 0, false or null. */
Slot native_nothing(Slot *args);
Slot native_true(Slot *args);
/* Throws UnsupportedOperationException, naming the feature. */
Slot native_refuse(const char *feature);

/* The value of an expression that may throw. If it did, the enclosing function returns at once:
 * with TRY if it is a native, with TRY_NULL if it returns a pointer or a bool. */
#define TRY_OR(failure, expression)          \
    ({                                       \
        __auto_type tried_ = (expression);   \
        if (G_UNLIKELY(exception_pending())) \
            return failure;                  \
        tried_;                              \
    })
#define TRY(expression) TRY_OR(NO_VALUE, expression)
#define TRY_NULL(expression) TRY_OR(0, expression)

#define NULL_POINTER "java/lang/NullPointerException"
#define ILLEGAL_ARGUMENT "java/lang/IllegalArgumentException"
#define INTERNAL_ERROR "java/lang/InternalError"
#define INDEX_OUT_OF_BOUNDS "java/lang/ArrayIndexOutOfBoundsException"

/* For a native that fails: return THROW(class_name, format, ...). */
#define THROW(...) (throw_new(__VA_ARGS__), NO_VALUE)
