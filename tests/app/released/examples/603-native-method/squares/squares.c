#include <jni.h>

JNIEXPORT jint JNICALL Java_Squares_sumOfSquares(JNIEnv *env, jclass class, jint a, jint b)
{
    jmethodID square = (*env)->GetStaticMethodID(env, class, "square", "(I)I");
    jint first = (*env)->CallStaticIntMethod(env, class, square, a);
    jint second = (*env)->CallStaticIntMethod(env, class, square, b);
    return first + second;
}
