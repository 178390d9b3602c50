/* The native half of Reading.java. */
#include <jni.h>
#include <stdio.h>

JNIEXPORT jint JNICALL Java_Reading_readCharacter(JNIEnv *env, jclass class)
{
    puts("reading");
    return getchar();
}
