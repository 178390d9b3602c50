/* The ways in which a library can end the run. */
#include <jni.h>
#include <stdlib.h>
#include <string.h>

static int *volatile nowhere;

JNIEXPORT void JNICALL Java_Faulty_misbehave(JNIEnv *env, jclass class, jstring text)
{
    const char *how = (*env)->GetStringUTFChars(env, text, NULL);
    if (strcmp(how, "segfault") == 0) {
        *nowhere = 1;
    } else if (strcmp(how, "abort") == 0) {
        abort();
    } else if (strcmp(how, "fatal") == 0) {
        (*env)->FatalError(env, "out of luck");
    } else if (strcmp(how, "null") == 0) {
        (*env)->GetArrayLength(env, NULL);
    } else if (strcmp(how, "stale") == 0) {
        (*env)->DeleteLocalRef(env, text);
        (*env)->GetStringLength(env, text);
    }
}
