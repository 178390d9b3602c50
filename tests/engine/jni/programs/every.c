/* Calls every JNI function and prints the results, for comparison with another VM's. */
#include <jni.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)
#define NATIVE(type, name, ...) \
    JNIEXPORT type JNICALL Java_Every_##name(JNIEnv *env, jclass class, ##__VA_ARGS__)
#define SHOW_NUMBER(value) printf("%s: %.17g\n", #value, (double)(value))

/* The JNI type, the C type, the name of Base's members of that type, and the descriptor. */
#define PRIMITIVES(X)            \
    X(Boolean, jboolean, z, "Z") \
    X(Byte, jbyte, b, "B")       \
    X(Char, jchar, c, "C")       \
    X(Short, jshort, s, "S")     \
    X(Int, jint, i, "I")         \
    X(Long, jlong, j, "J")       \
    X(Float, jfloat, f, "F")     \
    X(Double, jdouble, d, "D")
#define OBJECT "Ljava/lang/Object;"

static jclass every, base;

static void show(JNIEnv *env, jobject value)
{
    JNI(CallStaticVoidMethod, every, JNI(GetStaticMethodID, every, "show", "(" OBJECT ")V"), value);
}

static jthrowable take_exception(JNIEnv *env)
{
    jthrowable exception = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    return exception;
}

static void show_exception(JNIEnv *env)
{
    show(env, take_exception(env));
}

static void show_message(JNIEnv *env)
{
    jthrowable exception = take_exception(env);
    jclass class = JNI(GetObjectClass, exception);
    jmethodID to_string = JNI(GetMethodID, class, "toString", "()Ljava/lang/String;");
    show(env, JNI(CallObjectMethod, exception, to_string));
}

static void show_number(JNIEnv *env, double value)
{
    printf("%.17g\n", value);
}

static jint twice(JNIEnv *env, jclass class, jint n)
{
    return 2 * n;
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    JNIEnv *env, *attached;
    JavaVM *again;
    SHOW_NUMBER((*vm)->GetEnv(vm, (void **)&env, 0x7fff));
    SHOW_NUMBER((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8));
    SHOW_NUMBER((*vm)->AttachCurrentThread(vm, (void **)&attached, NULL) || attached != env);
    SHOW_NUMBER((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&attached, NULL));
    SHOW_NUMBER((*vm)->DetachCurrentThread(vm));
    SHOW_NUMBER(JNI(GetJavaVM, &again) || again != vm);
    SHOW_NUMBER(JNI(GetVersion));
    every = JNI(NewGlobalRef, JNI(FindClass, "Every"));
    base = JNI(NewGlobalRef, JNI(FindClass, "Every$Base"));
    SHOW_NUMBER(JNI(RegisterNatives, every, &(JNINativeMethod){"registered", "(I)I", twice}, 1));
    return JNI_VERSION_1_8;
}

NATIVE(void, classes, jbyteArray file, jobject loader)
{
    jbyte *bytes = JNI(GetByteArrayElements, file, NULL);
    jclass defined = JNI(DefineClass, "Every$Defined", loader, bytes, JNI(GetArrayLength, file));
    show(env, JNI(AllocObject, defined));
    JNI(DefineClass, NULL, loader, bytes, 20);
    show_exception(env);
    JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);

    jclass derived = JNI(FindClass, "Every$Derived"), list = JNI(FindClass, "java/util/List");
    show(env, JNI(FindClass, "[[I"));
    show(env, JNI(GetSuperclass, derived));
    show(env, JNI(GetSuperclass, list));
    show(env, JNI(GetModule, list));
    SHOW_NUMBER(JNI(IsAssignableFrom, derived, base));
    SHOW_NUMBER(JNI(IsAssignableFrom, base, derived));
    SHOW_NUMBER(JNI(IsInstanceOf, JNI(AllocObject, derived), base));
    SHOW_NUMBER(JNI(IsInstanceOf, file, base));
    SHOW_NUMBER(JNI(IsInstanceOf, NULL, base));
    JNI(AllocObject, list);
    show_message(env);
    JNI(FindClass, "no/such/Class");
    show_message(env);
    JNI(FindClass, "java.lang.String");
    show_message(env);
#ifdef JNI_VERSION_21
    SHOW_NUMBER(JNI(IsVirtualThread, loader));
#endif
}

NATIVE(void, fields, jobject object)
{
    jfieldID field;
#define X(Type, type, name, descriptor)                               \
    field = JNI(GetFieldID, base, #name, descriptor);                 \
    SHOW_NUMBER(JNI(Get##Type##Field, object, field));                \
    JNI(Set##Type##Field, object, field, (type)0.25);                 \
    field = JNI(GetStaticFieldID, base, "static_" #name, descriptor); \
    SHOW_NUMBER(JNI(GetStatic##Type##Field, base, field));            \
    JNI(SetStatic##Type##Field, base, field, (type)1.5);
    PRIMITIVES(X)
#undef X
    field = JNI(GetFieldID, base, "object", OBJECT);
    jfieldID static_field = JNI(GetStaticFieldID, base, "static_object", OBJECT);
    jobject first = JNI(GetObjectField, object, field);
    JNI(SetObjectField, object, field, JNI(GetStaticObjectField, base, static_field));
    JNI(SetStaticObjectField, base, static_field, first);
    show(env, object);
    JNI(GetFieldID, base, "static_i", "I");
    show_exception(env);
    JNI(GetStaticFieldID, base, "i", "J");
    show_exception(env);
}

/* Calls a method of each sort in each of the three forms. The list holds the same arguments. */
#define CALL_ALL(Type, name, descriptor, consume)                                            \
    method = JNI(GetMethodID, base, name, "(ID)" descriptor);                                \
    consume(env, JNI(Call##Type##Method, object, method, 3, 4.5));                           \
    consume(env, JNI(Call##Type##MethodA, object, method, array));                           \
    WITH_LIST(consume(env, JNI(Call##Type##MethodV, object, method, list)));                 \
    consume(env, JNI(CallNonvirtual##Type##Method, object, base, method, 3, 4.5));           \
    consume(env, JNI(CallNonvirtual##Type##MethodA, object, base, method, array));           \
    WITH_LIST(consume(env, JNI(CallNonvirtual##Type##MethodV, object, base, method, list))); \
    method = JNI(GetStaticMethodID, base, "static_" name, "(ID)" descriptor);                \
    consume(env, JNI(CallStatic##Type##Method, base, method, 3, 4.5));                       \
    consume(env, JNI(CallStatic##Type##MethodA, base, method, array));                       \
    WITH_LIST(consume(env, JNI(CallStatic##Type##MethodV, base, method, list)));
#define WITH_LIST(call)     \
    va_start(list, object); \
    call;                   \
    va_end(list)
#define DISCARD(env, call) call

static void call_methods(JNIEnv *env, jobject object, ...)
{
    const jvalue array[] = {{.i = 7}, {.d = 0.5}};
    jmethodID method;
    va_list list;
#define X(Type, type, name, descriptor) CALL_ALL(Type, #name, descriptor, show_number)
    PRIMITIVES(X)
#undef X
    CALL_ALL(Object, "object", OBJECT, show)
    CALL_ALL(Void, "v", "V", DISCARD)
    method = JNI(GetMethodID, base, "<init>", "(ID)V");
    show(env, JNI(NewObject, base, method, 3, 4.5));
    show(env, JNI(NewObjectA, base, method, array));
    WITH_LIST(show(env, JNI(NewObjectV, base, method, list)));
}

NATIVE(void, calls, jobject object)
{
    call_methods(env, object, 2, 9.25);
    JNI(GetMethodID, base, "static_i", "(ID)I");
    show_exception(env);
    JNI(GetMethodID, JNI(GetObjectClass, object), "<init>", "(ID)V");
    show_exception(env);
}

static void show_bytes(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        printf("%02x", ((const unsigned char *)bytes)[i]);
    printf("\n");
}

NATIVE(void, strings, jstring text)
{
    jsize length = JNI(GetStringLength, text);
    SHOW_NUMBER(length);
    SHOW_NUMBER(JNI(GetStringUTFLength, text));
#ifdef JNI_VERSION_24
    SHOW_NUMBER(JNI(GetStringUTFLengthAsLong, text));
#endif
    jboolean is_copy = JNI_FALSE;
    const char *utf = JNI(GetStringUTFChars, text, &is_copy);
    SHOW_NUMBER(is_copy);
    show_bytes(utf, strlen(utf));
    show(env, JNI(NewStringUTF, utf));
    JNI(ReleaseStringUTFChars, text, utf);

    const jchar *chars = JNI(GetStringChars, text, NULL);
    show(env, JNI(NewString, chars + 1, 3));
    show(env, JNI(NewString, chars, 0));
    JNI(ReleaseStringChars, text, chars);
    chars = JNI(GetStringCritical, text, NULL);
    show_bytes(chars, length * sizeof(jchar));
    JNI(ReleaseStringCritical, text, chars);

    jchar region[8] = {0};
    JNI(GetStringRegion, text, 2, 3, region);
    show_bytes(region, sizeof region);
    JNI(GetStringUTFRegion, text, 1, 4, (char *)region);
    show_bytes(region, sizeof region);
    JNI(GetStringRegion, text, 5, 2, region);
    show_exception(env);
    JNI(GetStringUTFRegion, text, -1, 1, (char *)region);
    show_exception(env);
}

static void object_arrays(JNIEnv *env)
{
    jstring word = JNI(NewStringUTF, "word");
    jobjectArray array = JNI(NewObjectArray, 3, JNI(GetObjectClass, word), word);
    JNI(SetObjectArrayElement, array, 1, NULL);
    show(env, array);
    show(env, JNI(GetObjectArrayElement, array, 2));
    JNI(GetObjectArrayElement, array, 3);
    show_message(env);
    JNI(SetObjectArrayElement, array, 0, base);
    show_message(env);
}

NATIVE(void, arrays)
{
#define X(Type, type, name, descriptor)                                 \
    {                                                                   \
        jarray array = JNI(New##Type##Array, 5);                        \
        type region[2] = {1, 1};                                        \
        JNI(Set##Type##ArrayRegion, array, 1, 2, region);               \
        type *elements = JNI(Get##Type##ArrayElements, array, NULL);    \
        elements[4] = elements[1];                                      \
        JNI(Release##Type##ArrayElements, array, elements, JNI_COMMIT); \
        elements[0] = 1;                                                \
        JNI(Release##Type##ArrayElements, array, elements, JNI_ABORT);  \
        show(env, array);                                               \
        JNI(Get##Type##ArrayRegion, array, 3, 2, region);               \
        show_bytes(region, sizeof region);                              \
    }
    PRIMITIVES(X)
#undef X
    jintArray array = JNI(NewIntArray, 3);
    jint *elements = JNI(GetPrimitiveArrayCritical, array, NULL), region[2];
    elements[1] = -77;
    JNI(ReleasePrimitiveArrayCritical, array, elements, 0);
    show(env, array);
    JNI(GetIntArrayRegion, array, 2, 2, region);
    show_message(env);
    JNI(SetIntArrayRegion, array, 0, -1, region);
    show_message(env);
    JNI(NewIntArray, -1);
    show_message(env);
    object_arrays(env);
}

NATIVE(void, exceptions)
{
    SHOW_NUMBER(JNI(ExceptionCheck));
    JNI(CallStaticVoidMethod, class, JNI(GetStaticMethodID, class, "fail", "()V"));
    SHOW_NUMBER(JNI(ExceptionCheck));
    SHOW_NUMBER(JNI(Throw, take_exception(env)));
    JNI(ExceptionDescribe);
    SHOW_NUMBER(JNI(ExceptionCheck));
    jclass arithmetic = JNI(FindClass, "java/lang/ArithmeticException");
    JNI(ThrowNew, arithmetic, NULL);
    show_message(env);
    SHOW_NUMBER(JNI(ThrowNew, arithmetic, "from C"));
    JNI(DeleteLocalRef, arithmetic);
}

static void collect(JNIEnv *env)
{
    jclass system = JNI(FindClass, "java/lang/System");
    JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
}

NATIVE(void, references, jobject lock)
{
    SHOW_NUMBER(JNI(EnsureLocalCapacity, 100));
    SHOW_NUMBER(JNI(PushLocalFrame, 4));
    jweak dropped = JNI(NewWeakGlobalRef, JNI(NewStringUTF, "dropped"));
    jobject global = JNI(NewGlobalRef, JNI(NewStringUTF, "global"));
    jweak weak = JNI(NewWeakGlobalRef, global);
    jobject kept = JNI(PopLocalFrame, JNI(NewStringUTF, "kept"));
    collect(env);
    show(env, kept);
    show(env, JNI(NewLocalRef, weak));
    SHOW_NUMBER(JNI(IsSameObject, dropped, NULL));
    SHOW_NUMBER(JNI(GetObjectRefType, kept));
    SHOW_NUMBER(JNI(GetObjectRefType, global));
    SHOW_NUMBER(JNI(GetObjectRefType, weak));
    SHOW_NUMBER(JNI(GetObjectRefType, NULL));
    JNI(DeleteGlobalRef, global);
    collect(env);
    SHOW_NUMBER(JNI(IsSameObject, weak, NULL));
    JNI(DeleteWeakGlobalRef, weak);
    JNI(DeleteWeakGlobalRef, dropped);

    SHOW_NUMBER(JNI(MonitorEnter, lock));
    JNI(CallVoidMethod, lock, JNI(GetMethodID, JNI(GetObjectClass, lock), "notify", "()V"));
    SHOW_NUMBER(JNI(MonitorExit, lock));
    SHOW_NUMBER(JNI(MonitorExit, lock));
    show_exception(env);
}

NATIVE(void, buffers, jobject direct, jobject on_heap)
{
    static jbyte memory[] = {10, 20, 30};
    ((jbyte *)JNI(GetDirectBufferAddress, direct))[1]++;
    SHOW_NUMBER(JNI(GetDirectBufferCapacity, direct));
    SHOW_NUMBER(JNI(GetDirectBufferCapacity, on_heap));
    SHOW_NUMBER(JNI(GetDirectBufferAddress, on_heap) == NULL);
    jobject buffer = JNI(NewDirectByteBuffer, memory, sizeof memory);
    show(env, buffer);
    jmethodID get = JNI(GetMethodID, JNI(GetObjectClass, buffer), "get", "(I)B");
    SHOW_NUMBER(JNI(CallByteMethod, buffer, get, 2));
}

NATIVE(void, reflection, jobject method, jobject constructor, jobject field)
{
    jmethodID method_id = JNI(FromReflectedMethod, method);
    jmethodID constructor_id = JNI(FromReflectedMethod, constructor);
    jfieldID field_id = JNI(FromReflectedField, field);
    jobject object = JNI(NewObject, base, constructor_id, 1, 2.0);
    SHOW_NUMBER(JNI(CallIntMethod, object, method_id, 1, 2.0));
    SHOW_NUMBER(JNI(GetLongField, object, field_id));
    show(env, JNI(ToReflectedMethod, base, method_id, JNI_FALSE));
    show(env, JNI(ToReflectedMethod, base, constructor_id, JNI_FALSE));
    show(env, JNI(ToReflectedField, base, field_id, JNI_FALSE));
}

NATIVE(void, registration)
{
    SHOW_NUMBER(JNI(RegisterNatives, class, &(JNINativeMethod){"descend", "(I)I", twice}, 1));
    show_exception(env);
    SHOW_NUMBER(JNI(RegisterNatives, class, &(JNINativeMethod){"absent", "(I)I", twice}, 1));
    show_exception(env);
    SHOW_NUMBER(JNI(UnregisterNatives, class));
}

NATIVE(jint, overloaded__I, jint n)
{
    return n;
}

NATIVE(jint, overloaded___3Ljava_lang_String_2J, jobjectArray words, jlong n)
{
    return JNI(GetArrayLength, words) * (jint)n;
}

NATIVE(jint, _06c42_0548c_1sum, jint a, jint b)
{
    return a + b;
}

/* A collection at the bottom moves the string of every level. */
NATIVE(jint, countDown, jint n)
{
    jstring level = JNI(NewStringUTF, "level");
    jint below =
        JNI(CallStaticIntMethod, class, JNI(GetStaticMethodID, class, "descend", "(I)I"), n);
    return below + JNI(GetStringLength, level);
}

NATIVE(jstring, mixed, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j, jfloat f, jdouble d,
       jstring text, jint i2, jdouble d2, jlong j2)
{
    jmethodID join =
        JNI(GetStaticMethodID, every, "join", "(ZBCSIJFDLjava/lang/String;IDJ)Ljava/lang/String;");
    return JNI(CallStaticObjectMethod, every, join, z, b, c, s, i, j, f, d, text, i2, d2, j2);
}
