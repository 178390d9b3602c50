/* JNI's functions for classes, references, exceptions, monitors and direct buffers. */
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/jni/handlers.h"
#include "engine/jni/table.h"
#include "engine/loader/calls.h"
#include "engine/loader/image.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/loader/modules.h"
#include "engine/model/release.h"
#include "engine/model/roots.h"
#include "engine/model/text.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/memory.h"
#include "engine/thread/monitor.h"

#include <unistd.h>

enum {
    MAX_LOCAL_CAPACITY = 65536 /* what HotSpot promises at most; we hold any number */
};

static Slot status(bool is_ok)
{
    return int_slot(is_ok ? JNI_OK : JNI_ERROR);
}

static Slot class_reference(const Class *class)
{
    return local_new(class ? class->mirror : NULL);
}

Slot handle_nothing(const JniRequest *request)
{
    return status(true);
}

Slot handle_version(const JniRequest *request)
{
    return int_slot(release_jni_version());
}

Slot handle_define_class(const JniRequest *request)
{
    const char *name = request->operands[0].bytes;
    return class_reference(class_define(&(Definition){
        .loader = loader_of(nullable_operand(request, 1)),
        .name = name ? symbol_of(name) : NULL,
        .bytes = request->operands[2].bytes,
        .length = request->operands[2].word,
    }));
}

/* The native method's own loader; in JNI_OnLoad, that of the class that loads the library; in
 * JNI_OnUnload, when that class is gone, the system class loader. */
static Loader *calling_loader(void)
{
    const Class *owner = call_current()->frame->method->owner;
    if (owner->name != SYMBOL("jdk/internal/loader/NativeLibraries"))
        return owner->loader;
    const Object *mirror = call_static(owner->name, "getFromClass", "()Ljava/lang/Class;").ref;
    if (exception_pending())
        return NULL;
    if (mirror)
        return mirror_class(mirror)->loader;
    Slot system =
        call_static("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    return exception_pending() ? NULL : loader_of(system.ref);
}

/* Libraries rely on HotSpot's taking "Ljava/lang/String;" for a name too. */
static Symbol class_name_of(const char *name)
{
    bool is_descriptor = name[0] == 'L' && g_str_has_suffix(name, ";");
    g_autofree char *inner = is_descriptor ? g_strndup(name + 1, strlen(name) - 2) : NULL;
    return symbol_of(inner ? inner : name);
}

Slot handle_find_class(const JniRequest *request)
{
    const char *name = request->operands[0].bytes;
    if (!name || strchr(name, '.')) {
        throw_new("java/lang/NoClassDefFoundError", "%s", name ? name : "No class name given");
        return NO_VALUE;
    }
    Loader *loader = calling_loader();
    Class *class = exception_pending() ? NULL : class_load(loader, class_name_of(name));
    return class_reference(class && class_initialize(class, "jni") ? class : NULL);
}

Slot handle_superclass(const JniRequest *request)
{
    const Class *class = class_operand(request, 0);
    return class_reference(class_is_interface(class) ? NULL : class->super);
}

Slot handle_is_assignable(const JniRequest *request)
{
    return int_slot(class_is_subtype(class_operand(request, 0), class_operand(request, 1)));
}

Slot handle_object_class(const JniRequest *request)
{
    return class_reference(object_class(object_operand(request, 0)));
}

Slot handle_is_instance(const JniRequest *request)
{
    const Object *object = nullable_operand(request, 0);
    return int_slot(!object || class_is_subtype(object_class(object), class_operand(request, 1)));
}

Slot handle_module(const JniRequest *request)
{
    const Object *mirror = nullable_operand(request, 0);
    if (!mirror)
        throw_new("java/lang/NullPointerException", "class is null");
    else if (object_class(mirror) != LIBRARY_CLASS("java/lang/Class"))
        throw_new("java/lang/IllegalArgumentException", "Invalid class");
    else
        return local_new(REF(mirror, "module"));
    return NO_VALUE;
}

Slot handle_is_virtual_thread(const JniRequest *request)
{
    const Object *object = nullable_operand(request, 0);
    const Class *base =
        class_find_loaded(bootstrap_loader(), SYMBOL("java/lang/BaseVirtualThread"));
    return int_slot(object && base && class_is_subtype(object_class(object), base));
}

Slot handle_throw(const JniRequest *request)
{
    machine.thread->exception = object_operand(request, 0);
    return status(true);
}

Slot handle_throw_new(const JniRequest *request)
{
    Class *class = class_operand(request, 0);
    const char *text = request->operands[1].bytes;
    const char *descriptor = text ? "(Ljava/lang/String;)V" : "()V";
    Method *constructor = class_declared_method(class, SYMBOL("<init>"), symbol_of(descriptor));
    if (!constructor) {
        g_autofree char *name = class_dotted_name(class);
        throw_new("java/lang/NoSuchMethodError", "%s: method 'void <init>(%s)' not found", name,
                  text ? "java.lang.String" : "");
        return status(true);
    }
    Object *exception = class_initialize(class, "jni") ? object_new(class) : NULL;
    KEEP(exception);
    Object *message = exception && text ? string_new(text) : NULL;
    if (!exception_pending())
        java_call(constructor, (Slot[]){ref_slot(exception), ref_slot(message)});
    if (!exception_pending())
        machine.thread->exception = exception;
    return status(true);
}

Slot handle_exception_occurred(const JniRequest *request)
{
    return local_new(machine.thread->exception);
}

Slot handle_exception_check(const JniRequest *request)
{
    return int_slot(exception_pending());
}

Slot handle_exception_clear(const JniRequest *request)
{
    exception_take();
    return NO_VALUE;
}

Slot handle_exception_describe(const JniRequest *request)
{
    Object *exception = exception_take();
    if (exception) {
        g_autofree char *name = string_to_utf8(REF(machine.thread->object, "name"), INT32_MAX);
        vm_print(STDERR_FILENO, "Exception in thread \"%s\" ", name);
        call_virtual(exception, "printStackTrace", "()V");
        exception_take();
    }
    return NO_VALUE;
}

Slot handle_fatal_error(const JniRequest *request)
{
    call_fail_as("the native method %s in %s reported a fatal error: %s",
                 request->operands[0].bytes);
}

Slot handle_ensure_local_capacity(const JniRequest *request)
{
    return status((uint32_t)int_operand(request, 0) <= MAX_LOCAL_CAPACITY);
}

Slot handle_push_local_frame(const JniRequest *request)
{
    Slot result = handle_ensure_local_capacity(request);
    if (result.i == JNI_OK) {
        locals_push_frame();
        call_current()->pushed_frames++;
    }
    return result;
}

Slot handle_pop_local_frame(const JniRequest *request)
{
    Object *result = nullable_operand(request, 0);
    if (call_current()->pushed_frames > 0) {
        call_current()->pushed_frames--;
        locals_pop_to(locals_depth() - 1);
    }
    return local_new(result);
}

Slot handle_new_local(const JniRequest *request)
{
    return local_new(nullable_operand(request, 0));
}

Slot handle_new_global(const JniRequest *request)
{
    return global_new(nullable_operand(request, 0),
                      request->function == JNI_NewGlobalRef ? JNI_GLOBAL : JNI_WEAK);
}

Slot handle_delete_reference(const JniRequest *request)
{
    reference_delete(request->operands[0].word);
    return NO_VALUE;
}

Slot handle_is_same_object(const JniRequest *request)
{
    return int_slot(nullable_operand(request, 0) == nullable_operand(request, 1));
}

Slot handle_reference_type(const JniRequest *request)
{
    return int_slot(reference_type(request->operands[0].word));
}

static Object *lock_operand(const JniRequest *request)
{
    Object *object = nullable_operand(request, 0);
    if (!object)
        throw_new("java/lang/NullPointerException", NULL);
    return object;
}

Slot handle_monitor_enter(const JniRequest *request)
{
    Object *object = lock_operand(request);
    if (object)
        monitor_enter(object);
    return status(object);
}

Slot handle_monitor_exit(const JniRequest *request)
{
    Object *object = lock_operand(request);
    return status(object && monitor_exit(object));
}

Slot handle_new_direct_buffer(const JniRequest *request)
{
    int64_t address = request->operands[0].word, capacity = request->operands[1].word;
    if (call_current()->frame->method->owner->name ==
        SYMBOL("jdk/internal/jimage/NativeImageBuffer")) {
        /* A replay has the machine's mapping of the image, but perhaps not libjimage's. */
        address = (int64_t)image_bytes();
        memory_declare_constant(address, capacity);
    }
    const char *class_name = "java/nio/DirectByteBuffer";
    return local_new(release_has(SINCE_LONG_BUFFER_CAPACITY)
                         ? call_new(class_name, "(JJ)V", address, capacity)
                         : call_new(class_name, "(JI)V", address, (int)capacity));
}

static Object *direct_buffer_operand(const JniRequest *request)
{
    const Class *direct = LIBRARY_CLASS("sun/nio/ch/DirectBuffer");
    Object *buffer = nullable_operand(request, 0);
    return buffer && class_is_subtype(object_class(buffer), direct) ? buffer : NULL;
}

Slot handle_direct_buffer_address(const JniRequest *request)
{
    const Object *buffer = direct_buffer_operand(request);
    return long_slot(buffer ? FIELD(int64_t, buffer, "address") : 0);
}

Slot handle_direct_buffer_capacity(const JniRequest *request)
{
    const Object *buffer = direct_buffer_operand(request);
    return long_slot(buffer ? FIELD(int32_t, buffer, "capacity") : -1);
}
