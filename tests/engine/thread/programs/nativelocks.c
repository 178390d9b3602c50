#include <jni.h>

JNIEXPORT jint JNICALL Java_NativeLocks_enter(JNIEnv *env, jclass class, jobject object)
{
    return (*env)->MonitorEnter(env, object);
}

JNIEXPORT jint JNICALL Java_NativeLocks_exit(JNIEnv *env, jclass class, jobject object)
{
    return (*env)->MonitorExit(env, object);
}
