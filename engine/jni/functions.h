/* The JNI functions, in the order of their table in the specification. A row gives
 *
 *     the name, how C passes its parameters, the type that decides their registers,
 *     the marshaller, which runs in the library's call and makes the request (marshalling.h),
 *     the handler, which does the machine's part (handlers.h), and the parameters:
 *
 *     L a reference   I an int   J a long or any value   m a method   f a field   s a C string
 */
#pragma once

#include <stdint.h>

/* clang-format off */
#define JNI_PRIMITIVES(F, X) \
    F(X, Boolean, uint64_t) F(X, Byte, uint64_t) F(X, Char, uint64_t) F(X, Short, uint64_t) \
    F(X, Int, uint64_t) F(X, Long, uint64_t) F(X, Float, float) F(X, Double, double)
#define JNI_VALUES(F, X) F(X, Object, uint64_t) JNI_PRIMITIVES(F, X)
#define JNI_RESULTS(F, X) JNI_VALUES(F, X) F(X, Void, uint64_t)

#define JNI_WITH(X, name, marshaller, handler, parameters) \
    X(name, WORDS, uint64_t, marshaller, handler, parameters)
#define JNI_PLAIN(X, name, handler, parameters) JNI_WITH(X, name, plain, handler, parameters)

/* A method's arguments come in three forms: "...", a va_list, and an array. */
#define JNI_THREE_FORMS(X, name, dots, type, handler, parameters) \
    X(name, dots, type, argument_list, handler, parameters) \
    X(name##V, WORDS, type, argument_list, handler, parameters) \
    X(name##A, WORDS, type, argument_array, handler, parameters)
#define JNI_CALL(X, T, type) \
    JNI_THREE_FORMS(X, Call##T##Method, DOTS_AFTER_2, type, call_virtual, "Lm")
#define JNI_CALL_NONVIRTUAL(X, T, type) \
    JNI_THREE_FORMS(X, CallNonvirtual##T##Method, DOTS_AFTER_3, type, call_nonvirtual, "LLm")
#define JNI_CALL_STATIC(X, T, type) \
    JNI_THREE_FORMS(X, CallStatic##T##Method, DOTS_AFTER_2, type, call_static, "Lm")

#define JNI_GET(X, T, type) X(Get##T##Field, WORDS, type, plain, get_field, "Lf")
#define JNI_SET(X, T, type) X(Set##T##Field, SETTER, type, plain, set_field, "LfJ")
#define JNI_GET_STATIC(X, T, type) JNI_GET(X, Static##T, type)
#define JNI_SET_STATIC(X, T, type) JNI_SET(X, Static##T, type)

#define JNI_NEW_ARRAY(X, T, type) JNI_PLAIN(X, New##T##Array, new_primitive_array, "I")
#define JNI_GET_ELEMENTS(X, T, type) \
    JNI_WITH(X, Get##T##ArrayElements, get_elements, array_length, "L")
#define JNI_RELEASE_ELEMENTS(X, T, type) \
    JNI_WITH(X, Release##T##ArrayElements, release_elements, store_elements, "L")
#define JNI_GET_REGION(X, T, type) \
    JNI_WITH(X, Get##T##ArrayRegion, get_region, check_region, "LII")
#define JNI_SET_REGION(X, T, type) \
    JNI_WITH(X, Set##T##ArrayRegion, set_region, store_region, "LII")

#define JNI_FUNCTIONS(X) \
    JNI_PLAIN(X, GetVersion, version, "") \
    JNI_WITH(X, DefineClass, define_class, define_class, "sL") \
    JNI_PLAIN(X, FindClass, find_class, "s") \
    JNI_PLAIN(X, FromReflectedMethod, from_reflected_method, "L") \
    JNI_PLAIN(X, FromReflectedField, from_reflected_field, "L") \
    JNI_PLAIN(X, ToReflectedMethod, to_reflected_method, "Lm") \
    JNI_PLAIN(X, GetSuperclass, superclass, "L") \
    JNI_PLAIN(X, IsAssignableFrom, is_assignable, "LL") \
    JNI_PLAIN(X, ToReflectedField, to_reflected_field, "Lf") \
    JNI_PLAIN(X, Throw, throw, "L") \
    JNI_PLAIN(X, ThrowNew, throw_new, "Ls") \
    JNI_PLAIN(X, ExceptionOccurred, exception_occurred, "") \
    JNI_PLAIN(X, ExceptionDescribe, exception_describe, "") \
    JNI_PLAIN(X, ExceptionClear, exception_clear, "") \
    JNI_PLAIN(X, FatalError, fatal_error, "s") \
    JNI_PLAIN(X, PushLocalFrame, push_local_frame, "I") \
    JNI_PLAIN(X, PopLocalFrame, pop_local_frame, "L") \
    JNI_PLAIN(X, NewGlobalRef, new_global, "L") \
    JNI_PLAIN(X, DeleteGlobalRef, delete_reference, "L") \
    JNI_PLAIN(X, DeleteLocalRef, delete_reference, "L") \
    JNI_PLAIN(X, IsSameObject, is_same_object, "LL") \
    JNI_PLAIN(X, NewLocalRef, new_local, "L") \
    JNI_PLAIN(X, EnsureLocalCapacity, ensure_local_capacity, "I") \
    JNI_PLAIN(X, AllocObject, allocate_object, "L") \
    JNI_THREE_FORMS(X, NewObject, DOTS_AFTER_2, uint64_t, new_object, "Lm") \
    JNI_PLAIN(X, GetObjectClass, object_class, "L") \
    JNI_PLAIN(X, IsInstanceOf, is_instance, "LL") \
    JNI_PLAIN(X, GetMethodID, method_id, "Lss") \
    JNI_RESULTS(JNI_CALL, X) \
    JNI_RESULTS(JNI_CALL_NONVIRTUAL, X) \
    JNI_PLAIN(X, GetFieldID, field_id, "Lss") \
    JNI_VALUES(JNI_GET, X) \
    JNI_VALUES(JNI_SET, X) \
    JNI_PLAIN(X, GetStaticMethodID, method_id, "Lss") \
    JNI_RESULTS(JNI_CALL_STATIC, X) \
    JNI_PLAIN(X, GetStaticFieldID, field_id, "Lss") \
    JNI_VALUES(JNI_GET_STATIC, X) \
    JNI_VALUES(JNI_SET_STATIC, X) \
    JNI_WITH(X, NewString, new_string, new_string, "") \
    JNI_PLAIN(X, GetStringLength, string_length, "L") \
    JNI_WITH(X, GetStringChars, get_chars, string_length, "L") \
    JNI_WITH(X, ReleaseStringChars, release_chars, nothing, "L") \
    JNI_PLAIN(X, NewStringUTF, new_string_utf, "s") \
    JNI_PLAIN(X, GetStringUTFLength, string_utf_length, "L") \
    JNI_WITH(X, GetStringUTFChars, get_utf, string_length, "L") \
    JNI_WITH(X, ReleaseStringUTFChars, release_chars, nothing, "L") \
    JNI_PLAIN(X, GetArrayLength, array_length, "L") \
    JNI_PLAIN(X, NewObjectArray, new_object_array, "ILL") \
    JNI_PLAIN(X, GetObjectArrayElement, get_element, "LI") \
    JNI_PLAIN(X, SetObjectArrayElement, set_element, "LIL") \
    JNI_PRIMITIVES(JNI_NEW_ARRAY, X) \
    JNI_PRIMITIVES(JNI_GET_ELEMENTS, X) \
    JNI_PRIMITIVES(JNI_RELEASE_ELEMENTS, X) \
    JNI_PRIMITIVES(JNI_GET_REGION, X) \
    JNI_PRIMITIVES(JNI_SET_REGION, X) \
    JNI_WITH(X, RegisterNatives, register_natives, register_natives, "L") \
    JNI_PLAIN(X, UnregisterNatives, unregister_natives, "L") \
    JNI_PLAIN(X, MonitorEnter, monitor_enter, "L") \
    JNI_PLAIN(X, MonitorExit, monitor_exit, "L") \
    JNI_WITH(X, GetJavaVM, get_java_vm, nothing, "") \
    JNI_WITH(X, GetStringRegion, get_chars_region, check_string_region, "LII") \
    JNI_WITH(X, GetStringUTFRegion, get_utf_region, check_string_region, "LII") \
    JNI_WITH(X, GetPrimitiveArrayCritical, get_elements, array_length, "L") \
    JNI_WITH(X, ReleasePrimitiveArrayCritical, release_elements, store_elements, "L") \
    JNI_WITH(X, GetStringCritical, get_chars, string_length, "L") \
    JNI_WITH(X, ReleaseStringCritical, release_chars, nothing, "L") \
    JNI_PLAIN(X, NewWeakGlobalRef, new_global, "L") \
    JNI_PLAIN(X, DeleteWeakGlobalRef, delete_reference, "L") \
    JNI_PLAIN(X, ExceptionCheck, exception_check, "") \
    JNI_PLAIN(X, NewDirectByteBuffer, new_direct_buffer, "JJ") \
    JNI_PLAIN(X, GetDirectBufferAddress, direct_buffer_address, "L") \
    JNI_PLAIN(X, GetDirectBufferCapacity, direct_buffer_capacity, "L") \
    JNI_PLAIN(X, GetObjectRefType, reference_type, "L") \
    JNI_PLAIN(X, GetModule, module, "L") \
    JNI_PLAIN(X, IsVirtualThread, is_virtual_thread, "L") \
    JNI_PLAIN(X, GetStringUTFLengthAsLong, string_utf_length, "L")

typedef enum {
    JNI_LAST_RESERVED = 3,
#define X(name, ...) JNI_##name,
    JNI_FUNCTIONS(X)
#undef X
    JNI_FUNCTION_COUNT
} JniFunction;
/* clang-format on */

enum {
    JNI_OK = 0,
    JNI_ERROR = -1,
};

/* The element kind of a function in a family of eight, such as New<Type>Array. */
static inline char jni_family_kind(uint32_t function, JniFunction boolean_member)
{
    return "ZBCSIJFD"[function - boolean_member];
}
