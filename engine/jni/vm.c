/* The JavaVM: the half of JNI that is for OS threads. Only the machine's own is ever attached. */
#include "engine/jni/table.h"
#include "engine/model/release.h"

#include <stdio.h>

enum {
    JNI_DETACHED = -2,
    JNI_WRONG_VERSION = -3,
};

bool JVM_IsSupportedJNIVersion(int32_t version)
{
    static const int32_t versions[] = {0x10001,  0x10002,  0x10004,  0x10006,  0x10008, 9 << 16,
                                       10 << 16, 19 << 16, 20 << 16, 21 << 16, 24 << 16};
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++)
        if (versions[i] == version)
            return version <= release_jni_version();
    return false;
}

static int32_t get_env(void *vm, void **env, int32_t version)
{
    int32_t status = !call_is_in_library()                ? JNI_DETACHED
                     : JVM_IsSupportedJNIVersion(version) ? JNI_OK
                                                          : JNI_WRONG_VERSION;
    *env = status == JNI_OK ? jni_env() : NULL;
    return status;
}

static int32_t attach_thread(void *vm, void **env, void *arguments)
{
    if (get_env(vm, env, release_jni_version()) == JNI_OK)
        return JNI_OK;
    dprintf(2, "jvmscope: native threads that attach to the VM are not supported\n");
    return JNI_ERROR;
}

/* A thread with Java frames can neither leave the VM nor destroy it, and others are not in it. */
static int32_t detach_thread(void *vm)
{
    return call_is_in_library() ? JNI_ERROR : JNI_OK;
}

static int32_t destroy_vm(void *vm)
{
    return JNI_ERROR;
}

void *jni_vm(void)
{
    static void *const functions[] = {NULL,          NULL,          NULL,    destroy_vm,
                                      attach_thread, detach_thread, get_env, attach_thread};
    static void *const *vm = functions;
    return &vm;
}

int32_t JNI_GetCreatedJavaVMs(void **vms, int32_t capacity, int32_t *count)
{
    if (capacity > 0)
        vms[0] = jni_vm();
    if (count)
        *count = 1;
    return JNI_OK;
}
