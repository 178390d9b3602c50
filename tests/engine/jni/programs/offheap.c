/* The natives of OffHeap.java. */
#include <jni.h>
#include <string.h>

static void *remembered;

JNIEXPORT jint JNICALL Java_OffHeap_scramble(JNIEnv *env, jclass class, jint value, jfloat a,
                                             jbyte b, jdouble c)
{
    return value % 1000 + (jint)(a * 100) + b + (jint)(c * 10000);
}

JNIEXPORT void JNICALL Java_OffHeap_remember(JNIEnv *env, jclass class, jobject buffer)
{
    remembered = (*env)->GetDirectBufferAddress(env, buffer);
}

JNIEXPORT void JNICALL Java_OffHeap_scribble(JNIEnv *env, jclass class, jint value)
{
    memset(remembered, value + 1, 9000);
}
