/* The native half of Inputs.java and Natively.java. It keeps state of its own, which a replay must
 * not need. */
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

JNIEXPORT void JNICALL Java_Natively_scribble(JNIEnv *env, jobject self, jobjectArray things,
                                              jbyteArray only_read)
{
    jclass class = (*env)->GetObjectClass(env, self);
    jbyte *bytes = (*env)->GetByteArrayElements(env, only_read, NULL);
    (*env)->SetIntField(env, self, (*env)->GetFieldID(env, class, "value", "I"), bytes[0] + 1);
    (*env)->ReleaseByteArrayElements(env, only_read, bytes, 0);
    (*env)->SetStaticLongField(env, class, (*env)->GetStaticFieldID(env, class, "total", "J"), 2);
    (*env)->SetObjectArrayElement(env, things, 1, self);
}
