#include "engine/jni/table.h"

#include "engine/jni/handlers.h"
#include "engine/jni/marshalling.h"
#include "engine/model/roots.h"

/* Every integer and pointer travels in a 64-bit register, so an entry that takes four such words
 * serves any JNI function that has no floating-point or variable parameters. A va_list arrives as a
 * pointer. */

#define RESULT(type, value) \
    ((union {               \
         Slot slot;         \
         type as_type;      \
     }){value}              \
         .as_type)

#define WORDS(name, type, marshaller)                                                   \
    static type enter_##name(void *env, uint64_t a, uint64_t b, uint64_t c, uint64_t d) \
    {                                                                                   \
        return RESULT(type, marshaller(JNI_##name, (uint64_t[]){a, b, c, d}));          \
    }

#define SETTER(name, type, marshaller)                                      \
    static void enter_##name(void *env, uint64_t a, uint64_t b, type value) \
    {                                                                       \
        uint64_t words[] = {a, b, 0};                                       \
        memcpy(&words[2], &value, sizeof value);                            \
        marshaller(JNI_##name, words);                                      \
    }

#define PASS_DOTS(name, type, marshaller, last, ...)                                        \
    va_list arguments;                                                                      \
    va_start(arguments, last);                                                              \
    Slot result = marshaller(JNI_##name, (uint64_t[]){__VA_ARGS__, (uintptr_t)&arguments}); \
    va_end(arguments);                                                                      \
    return RESULT(type, result);

#define DOTS_AFTER_2(name, type, marshaller)                         \
    static type enter_##name(void *env, uint64_t a, uint64_t b, ...) \
    {                                                                \
        PASS_DOTS(name, type, marshaller, b, a, b)                   \
    }

#define DOTS_AFTER_3(name, type, marshaller)                                     \
    static type enter_##name(void *env, uint64_t a, uint64_t b, uint64_t c, ...) \
    {                                                                            \
        PASS_DOTS(name, type, marshaller, c, a, b, c)                            \
    }

#define ENTRY(name, shape, type, marshaller, ...) shape(name, type, marshal_##marshaller)
JNI_FUNCTIONS(ENTRY)

#define ENTRY_ROW(name, ...) [JNI_##name] = enter_##name,
static void *const entries[JNI_FUNCTION_COUNT] = {JNI_FUNCTIONS(ENTRY_ROW)};

#define FUNCTION_ROW(name, shape, type, marshaller, handler, parameters) \
    [JNI_##name] = {#name, parameters, handle_##handler},
static const struct {
    const char *name, *parameters;
    JniHandler *handle;
} functions[JNI_FUNCTION_COUNT] = {JNI_FUNCTIONS(FUNCTION_ROW)};

void *const *jni_functions = entries;

const char *jni_function_name(uint32_t function)
{
    return functions[function].name;
}

const char *jni_parameters(uint32_t function)
{
    return functions[function].parameters;
}

const char *jni_subject(const JniRequest *request)
{
    const char *parameters = jni_parameters(request->function);
    for (int i = 0; parameters[i]; i++) {
        const JniArgument *operand = &request->operands[i];
        if (parameters[i] == 's' && operand->bytes)
            return operand->bytes;
        if (parameters[i] == 'm')
            return method_operand(request, i)->name;
        if (parameters[i] == 'f')
            return field_operand(request, i)->name;
    }
    return "";
}

static bool looks_at_exception(uint32_t function)
{
    return (function >= JNI_ExceptionOccurred && function <= JNI_ExceptionClear) ||
           function == JNI_ExceptionCheck;
}

Slot jni_handle(const JniRequest *request)
{
    JniHandler *handle = functions[request->function].handle;
    if (!exception_pending() || looks_at_exception(request->function))
        return handle(request);
    /* Libraries do carry on with an exception pending, which the machine would take for a failure.
     */
    Object *earlier = exception_take();
    KEEP(earlier);
    Slot result = handle(request);
    if (!exception_pending())
        machine.thread->exception = earlier;
    return result;
}

Slot jni_narrow(Slot value, char kind)
{
    if (kind == 'V')
        return NO_VALUE;
    return kind == 'Z' ? int_slot((uint8_t)value.bits != 0) : value_load_primitive(&value, kind);
}
