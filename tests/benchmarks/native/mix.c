#include <jni.h>

JNIEXPORT jint JNICALL Java_NativeCalls_mix(JNIEnv *env, jclass class, jint seed, jint value)
{
    return (jint)((unsigned)seed * 31 + (unsigned)value);
}
