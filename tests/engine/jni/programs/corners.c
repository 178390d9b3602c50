/* The library of Corners.java. */
#include <jni.h>

#define NATIVE(name, ...) Java_Corners_00024Library_##name(JNIEnv *env, jclass library, __VA_ARGS__)

JNIEXPORT jobject NATIVE(findClass, jstring name)
{
    const char *text = (*env)->GetStringUTFChars(env, name, NULL);
    jclass found = (*env)->FindClass(env, text);
    (*env)->ReleaseStringUTFChars(env, name, text);
    return found;
}

JNIEXPORT jint NATIVE(field, jobject object, jstring name, jboolean is_static)
{
    const char *text = (*env)->GetStringUTFChars(env, name, NULL);
    jclass class = (*env)->GetObjectClass(env, object);
    jfieldID id =
        (is_static ? (*env)->GetStaticFieldID : (*env)->GetFieldID)(env, class, text, "I");
    (*env)->ReleaseStringUTFChars(env, name, text);
    if (!id)
        return 0;
    return is_static ? (*env)->GetStaticIntField(env, class, id)
                     : (*env)->GetIntField(env, object, id);
}

JNIEXPORT jobject NATIVE(allocate, jclass class)
{
    return (*env)->AllocObject(env, class);
}

JNIEXPORT jobject NATIVE(moduleOf, jobject class)
{
    return (*env)->GetModule(env, class);
}

JNIEXPORT void NATIVE(addInPlace, jintArray input, jintArray output, jint mode)
{
    jint *in = (*env)->GetPrimitiveArrayCritical(env, input, NULL);
    jint *out = (*env)->GetPrimitiveArrayCritical(env, output, NULL);
    out[1] = in[0] + 5;
    out[2] = in[1] + 5;
    (*env)->ReleasePrimitiveArrayCritical(env, output, out, mode);
    (*env)->ReleasePrimitiveArrayCritical(env, input, in, mode);
}

JNIEXPORT void JNI_OnUnload(JavaVM *vm, void *reserved)
{
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    jclass class = (*env)->FindClass(env, "Corners");
    if (class)
        (*env)->SetStaticBooleanField(env, class,
                                      (*env)->GetStaticFieldID(env, class, "isUnloaded", "Z"), 1);
}
