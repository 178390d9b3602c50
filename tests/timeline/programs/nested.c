/* The native half of Inputs.java. It keeps state of its own, which a replay must not need. */
#include <jni.h>
#include <signal.h>
#include <unistd.h>

static jlong calls;

JNIEXPORT jlong JNICALL Java_Inputs_descend(JNIEnv *env, jclass class, jint depth)
{
    jmethodID from_c = (*env)->GetStaticMethodID(env, class, "fromC", "(I)J");
    jlong before = ++calls * getpid();
    return before + (*env)->CallStaticLongMethod(env, class, from_c, depth);
}

JNIEXPORT void JNICALL Java_Inputs_crash(JNIEnv *env, jclass class)
{
    raise(SIGSEGV);
}
