/* The ways in which a library can go wrong. */
#include <jni.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int *volatile nowhere;

static int recurse(int depth)
{
    volatile char frame[256] = {0};
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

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
    } else if (strcmp(how, "recursion") == 0) {
        recurse(0);
    } else if (strcmp(how, "exit") == 0) {
        exit(3);
    } else if (strcmp(how, "fork") == 0) {
        int status = 0;
        if (fork() > 0 && wait(&status) > 0)
            _exit(WEXITSTATUS(status));
    } else if (strcmp(how, "leak") == 0) {
        for (int i = 0; i < 1000; i++)
            (*env)->NewGlobalRef(env, text);
    } else if (strcmp(how, "stale") == 0) {
        (*env)->DeleteLocalRef(env, text);
        (*env)->GetStringLength(env, text);
    }
}
