#include "engine/jni/exports.h"

#include "engine/jni/call.h"
#include "engine/jni/dynamic_symbol.h"
#include "engine/record_replay/clock.h"

#include <dlfcn.h>
#include <ffi.h>
#include <stdio.h>

static uint64_t refuse(const char *feature)
{
    g_autofree char *message = g_strdup_printf("jvmscope does not support %s", feature);
    ASK(REQUEST_THROW, text_operand("java/lang/UnsatisfiedLinkError"), text_operand(message));
    return 0;
}

#define ABSENT(name)                 \
    uint64_t JVM_##name(void)        \
    {                                \
        return refuse("JVM_" #name); \
    }
#include "engine/jni/absent.def"

static void refuse_closure(ffi_cif *signature, void *result, void **arguments, void *name)
{
    *(uint64_t *)result = refuse(name);
}

/* The same as ABSENT(), while the engine runs. */
static void *absent_function_new(const char *name)
{
    static ffi_cif signature;
    ffi_prep_cif(&signature, FFI_DEFAULT_ABI, 0, &ffi_type_uint64, NULL);
    void *function = NULL;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &function);
    if (closure)
        ffi_prep_closure_loc(closure, &signature, refuse_closure, (void *)g_intern_string(name),
                             function);
    return function;
}

bool exports_add_missing(const char *complaint)
{
    /* "PATH: undefined symbol: NAME, version V", in the user's language. */
    const char *start = g_strrstr(complaint, "JVM_");
    if (!start || strchr(start, '/'))
        return false;
    g_autofree char *name =
        g_strndup(start, strspn(start, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"));
    void *function = dlsym(RTLD_DEFAULT, name) ? NULL : absent_function_new(name);
    return function && dynamic_symbol_define(name, function);
}

int jio_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    int length = vsnprintf(text, size, format, arguments);
    return (size_t)length < size ? length : -1;
}

int jio_snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

int jio_vfprintf(FILE *stream, const char *format, va_list arguments)
{
    return vfprintf(stream, format, arguments);
}

int jio_fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}

bool JVM_IsStaticallyLinked(void)
{
    return false;
}

char *JVM_NativePath(char *path)
{
    return path;
}

/* For a library's own timeouts. What it makes of them is logged with its result. */
int64_t JVM_NanoTime(void)
{
    return clock_live();
}

int64_t JVM_CurrentTimeMillis(void)
{
    return g_get_real_time() / 1000;
}

uint64_t JVM_GetTemporaryDirectory(void)
{
    return ASK(JNI_NewStringUTF, text_operand("/tmp")).bits;
}

bool JVM_IsUseContainerSupport(void)
{
    return false;
}

bool JVM_IsContainerized(void)
{
    return false;
}

/* libzip's locks. It never parks while it holds one, so one OS thread needs none. */

void *JVM_RawMonitorCreate(void)
{
    static char lock;
    return &lock;
}

int JVM_RawMonitorEnter(void *lock)
{
    return 0;
}

void JVM_RawMonitorExit(void *lock)
{
}

void JVM_RawMonitorDestroy(void *lock)
{
}

static uint64_t refuse_management(void)
{
    return refuse("this part of java.lang.management");
}

static int32_t management_version;

static int32_t get_management_version(void)
{
    return management_version;
}

/* libmanagement wants a table of functions as it loads. The beans that work do so through rows in
 * engine/natives, so all that it needs from the table is the version. */
void *JVM_GetManagement(int32_t version)
{
    enum {
        GET_VERSION = 2
    };
    static void *functions[64];
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        functions[i] = refuse_management;
    functions[GET_VERSION] = get_management_version;
    management_version = version;
    return functions;
}
