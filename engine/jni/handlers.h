/* The handler of a JNI function is the part that acts on the machine. It reads only its request
 * and the machine, so it does the same in a replay. It returns references as local_new() does. */
#pragma once

#include "engine/jni/call.h"
#include "engine/jni/references.h"
#include "engine/model/fields.h"

typedef Slot JniHandler(const JniRequest *request);

#define DECLARE_HANDLER(name, shape, type, marshaller, handler, ...) JniHandler handle_##handler;
JNI_FUNCTIONS(DECLARE_HANDLER) /* NOLINT(readability-redundant-declaration): rows share them */

/* A jmethodID is the method's id, and a jfieldID its class's id and its place there. These end the
 * run if they get anything else. */
Method *method_with_id(uint64_t id);
Field *field_with_id(uint64_t id);

static inline int32_t int_operand(const JniRequest *request, int index)
{
    return (int32_t)request->operands[index].word;
}

static inline Object *nullable_operand(const JniRequest *request, int index)
{
    return reference_object(request->operands[index].word);
}

static inline Object *object_operand(const JniRequest *request, int index)
{
    Object *object = nullable_operand(request, index);
    if (!object)
        call_fail("passed null to a JNI function that needs an object");
    return object;
}

static inline Class *class_operand(const JniRequest *request, int index)
{
    const Object *mirror = object_operand(request, index);
    if (object_class(mirror)->name != SYMBOL("java/lang/Class"))
        call_fail("passed another object to a JNI function that needs a class");
    return mirror_class(mirror);
}

static inline Method *method_operand(const JniRequest *request, int index)
{
    return method_with_id(request->operands[index].word);
}

static inline Field *field_operand(const JniRequest *request, int index)
{
    return field_with_id(request->operands[index].word);
}

static inline size_t elements_size(const Object *array, int32_t count)
{
    return (size_t)count << object_class(array)->element_shift;
}
