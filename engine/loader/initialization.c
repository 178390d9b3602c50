/* The procedure of JVMS 5.5. It needs no lock, as threads change only where one blocks or runs
 * bytecode. */
#include "engine/loader/internal.h"

#include "engine/heap/strings.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/memory_model/synchronization.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_threads.h"
#include "engine/thread/scheduler.h"

/* Where the first failure is kept among those of the constant pool, which has no entry 0. */
enum {
    INITIALIZER_FAILURE = 0
};

/* Those that declare default methods, each after its own superinterfaces. Initialising an interface
 * leaves its superinterfaces alone, so the walk goes on above one that is initialised. */
static bool initialize_interfaces(const Class *class, GPtrArray *visited)
{
    for (int i = 0; i < class->interface_count; i++) {
        Class *interface = class->interfaces[i];
        if (g_ptr_array_find(visited, interface, NULL))
            continue;
        g_ptr_array_add(visited, interface);
        if (!initialize_interfaces(interface, visited) ||
            (has_default_method(interface) && !class_initialize(interface, "subclass")))
            return false;
    }
    return true;
}

static bool initialize_supertypes(const Class *class)
{
    if (class_is_interface(class))
        return true;
    g_autoptr(GPtrArray) visited = g_ptr_array_new();
    return (!class->super || class_initialize(class->super, "subclass")) &&
           initialize_interfaces(class, visited);
}

/* Later uses of the class get a summary of `thrown` as their cause, with its stack trace. */
static void record_failure(Class *class, Object *thrown)
{
    KEEP(thrown);
    ALLOCATE_IN(heap.system);
    const Object *message = REF(thrown, "detailMessage");
    g_autofree char *type = class_dotted_name(object_class(thrown));
    g_autofree char *text = message ? string_to_modified_utf8(message) : NULL;
    g_autofree char *thread = string_to_modified_utf8(REF(machine.thread->object, "name"));

    Object *trace = call_virtual(thrown, "getStackTrace", "()[Ljava/lang/StackTraceElement;").ref;
    KEEP(trace);
    if (!exception_pending()) {
        throw_new("java/lang/ExceptionInInitializerError", "Exception %s%s%s [in thread \"%s\"]",
                  type, text ? ": " : "", text ? text : "", thread);
        SET_REF(machine.thread->exception, "stackTrace", trace);
        SET_REF(machine.thread->exception, "backtrace", NULL);
        failure_record(class, INITIALIZER_FAILURE);
    }
    exception_take();
}

static void fail(Class *class)
{
    Object *thrown = exception_take();
    KEEP(thrown);
    if (machine.booted)
        record_failure(class, thrown);
    if (!class_is_subtype(object_class(thrown), LIBRARY_CLASS("java/lang/Error")))
        thrown =
            call_new("java/lang/ExceptionInInitializerError", "(Ljava/lang/Throwable;)V", thrown);
    if (thrown)
        machine.thread->exception = thrown;
}

static void throw_failed_before(const Class *class)
{
    g_autofree char *name = class_dotted_name(class);
    machine.thread->exception = failure_recorded(class, INITIALIZER_FAILURE);
    throw_caused(NO_CLASS_DEF_FOUND_ERROR, "Could not initialize class %s", name);
}

static void run_initializer(Class *class, const char *cause)
{
    Method *initializer = class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V"));
    RAISE(EVENT_CLASS_INIT, .class = class, .loader = class->loader, .method = initializer,
          .cause = cause);
    if (!initializer)
        return;
    ALLOCATE_IN(*(class->is_user ? &heap.program : &heap.system));
    java_call(initializer, NULL);
}

bool class_initialize(Class *class, const char *cause)
{
    if (memory_model.is_observed)
        sync_class_used(class);
    if (class->state == CLASS_INITIALIZED)
        return true;
    Object *mirror = class->mirror;
    KEEP(mirror);
    if (!class_link(class))
        return false;
    while (class->state == CLASS_INITIALIZING && class->initializer != machine.thread) {
        machine.thread->awaited_class = class;
        thread_await(class);
        machine.thread->awaited_class = NULL;
    }
    if (memory_model.is_observed)
        sync_class_used(class);
    if (class->state == CLASS_FAILED)
        throw_failed_before(class);
    if (class->state != CLASS_PREPARED)
        return class->state != CLASS_FAILED;

    class->state = CLASS_INITIALIZING;
    class->initializer = machine.thread;
    class->init_cause = cause;
    if (initialize_supertypes(class))
        run_initializer(class, cause);
    if (exception_pending())
        fail(class);
    class->state = exception_pending() ? CLASS_FAILED : CLASS_INITIALIZED;
    class->initializer = NULL;
    if (memory_model.is_observed)
        sync_class_initialized(class);
    threads_signal(class);
    if (class->state == CLASS_INITIALIZED)
        RAISE(EVENT_CLASS_READY, .class = class, .loader = class->loader);
    return class->state == CLASS_INITIALIZED;
}
