/* JVMTI agent that counts SingleStep events, from VMInit (the earliest HotSpot sends them) to
 * VMDeath. The counter is not atomic: it is meant for single-threaded programs. */
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static jlong steps;
static jvmtiEventCallbacks callbacks;
static double start_wall, start_cpu;

static double seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static void check(jvmtiError error)
{
    if (error == JVMTI_ERROR_NONE)
        return;
    fprintf(stderr, "stepcount: JVMTI error %d\n", error);
    exit(1);
}

static void JNICALL on_step(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID method,
                            jlocation at)
{
    steps++;
}

/* Counts until main is entered, then hands over to on_step. */
static void JNICALL on_early_step(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread, jmethodID method,
                                  jlocation at)
{
    if (at == 0) {
        char *name;
        check((*jvmti)->GetMethodName(jvmti, method, &name, NULL, NULL));
        if (strcmp(name, "main") == 0) {
            fprintf(stderr, "steps before main %ld\n", (long)steps);
            callbacks.SingleStep = on_step;
            check((*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks));
        }
        (*jvmti)->Deallocate(jvmti, (unsigned char *)name);
    }
    steps++;
}

static void JNICALL on_init(jvmtiEnv *jvmti, JNIEnv *jni, jthread thread)
{
    check((*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_SINGLE_STEP, NULL));
    start_wall = seconds(CLOCK_MONOTONIC);
    start_cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
}

static void JNICALL on_death(jvmtiEnv *jvmti, JNIEnv *jni)
{
    double wall = seconds(CLOCK_MONOTONIC) - start_wall,
           cpu = seconds(CLOCK_PROCESS_CPUTIME_ID) - start_cpu;
    fprintf(stderr, "steps %ld wall %.3f cpu %.3f steps/s %.0f\n", (long)steps, wall, cpu,
            steps / wall);
}

JNIEXPORT jlong JNICALL Java_Firsts_count(JNIEnv *jni, jclass type)
{
    return steps;
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)
{
    jvmtiEnv *jvmti;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK)
        return JNI_ERR;
    /* The breakpoint capability stops HotSpot from fusing pairs of bytecodes into one step. */
    jvmtiCapabilities capabilities = {.can_generate_single_step_events = 1,
                                      .can_generate_breakpoint_events = 1};
    callbacks =
        (jvmtiEventCallbacks){.SingleStep = on_early_step, .VMInit = on_init, .VMDeath = on_death};
    check((*jvmti)->AddCapabilities(jvmti, &capabilities));
    check((*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks));
    check((*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, NULL));
    check((*jvmti)->SetEventNotificationMode(jvmti, JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH, NULL));
    return JNI_OK;
}
