#include "engine/natives/throwing.h"

#include "engine/model/roots.h"
#include "engine/natives/backtrace.h"

#define STACK_OVERFLOW "java/lang/StackOverflowError"
#define OUT_OF_MEMORY "java/lang/OutOfMemoryError"

/* Thrown when even the system space has no room for a new error. */
static Object **last_resort;

static int wanted_release;

int throwing_wanted_release(void)
{
    return wanted_release;
}

static void note_class_version(const char *message)
{
    static const char label[] = "(class file version ";
    const char *version = strstr(message, label);
    if (version)
        wanted_release = MAX(wanted_release, atoi(version + strlen(label)) - (JAVA_17 - 17));
}

static Object *error_new(Class *class, const char *message)
{
    ALLOCATE_IN(heap.system);
    Object *error = TRY_NULL(object_new(class));
    KEEP(error);
    if (message)
        SET_REF(error, "detailMessage", TRY_NULL(string_literal(message)));
    return backtrace_record(error);
}

bool throwing_init(void)
{
    TRY_NULL(class_initialize(class_library(STACK_OVERFLOW), "vm"));
    TRY_NULL(class_initialize(class_library(OUT_OF_MEMORY), "vm"));
    Object *error = TRY_NULL(error_new(class_library(OUT_OF_MEMORY), "System space"));
    last_resort = handle_new(error, HANDLE_STRONG);
    return true;
}

static void require_library(const char *class_name, const char *message)
{
    if (!last_resort)
        machine_fail("the JDK could not start: %s: %s", class_name, message ? message : "");
}

static void throw_without_java(const char *class_name, const char *message)
{
    static bool is_throwing;
    require_library(class_name, message);
    exception_take();
    Object *error = NULL;
    if (!is_throwing) {
        is_throwing = true;
        error = error_new(class_library(class_name), message);
        is_throwing = false;
    }
    machine.thread->exception = error ? error : *last_resort;
}

void throw_stack_overflow(void)
{
    throw_without_java(STACK_OVERFLOW, NULL);
}

void throw_out_of_memory(const char *message)
{
    throw_without_java(OUT_OF_MEMORY, message);
}

static Object *throwable_new(const char *class_name, const char *message)
{
    require_library(class_name, message);
    if (!message)
        return call_new(class_name, "()V");
    return call_new(class_name, "(Ljava/lang/String;)V", TRY_NULL(string_new(message)));
}

G_GNUC_PRINTF(3, 0)
static void throw_formatted(const char *class_name, Object *cause, const char *format, va_list list)
{
    KEEP(cause);
    g_autofree char *message = format ? g_strdup_vprintf(format, list) : NULL;
    if (message && g_str_equal(class_name, "java/lang/UnsupportedClassVersionError"))
        note_class_version(message);
    Object *throwable = throwable_new(class_name, message);
    if (!throwable)
        return;
    if (cause)
        SET_REF(throwable, "cause", cause);
    machine.thread->exception = throwable;
}

void throw_new(const char *class_name, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    exception_take();
    throw_formatted(class_name, NULL, format, list);
    va_end(list);
}

void throw_caused(const char *class_name, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    throw_formatted(class_name, exception_take(), format, list);
    va_end(list);
}
